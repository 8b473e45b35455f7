"""Provisioners that have yet to succeed for a resource that exists.

The engine calls an after-create or after-update hook once, whatever comes of it. So the names of
the provisioners that are due go into a stack output before they run, which the engine keeps if the
update fails. A later update finds them there.

A program cannot tell an update from a refresh or a destroy that runs it. So it does not try again
by itself: it declares a `Stash` with the provisioners as its before-create hooks, which the engine
calls only in an update that includes them.
"""

from __future__ import annotations

import functools
import os
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_value, encode_struct
from pulumi_like._protocol.values import unwrap
from pulumi_like._runtime.core.cell import VALUE, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.model.hooks import ResourceHook, ResourceHookBinding
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import ResourceOptions
from pulumi_like._sdk.model.references import node_of
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.resources.builtin import Stash
from pulumi_like._sdk.resources.registration import fetch
from pulumi_like._sdk.values import dependencies

#: By URN: the resource's `id` and `type`, the names of its `provisioners` that are due, whether
#: they were `declared` in its options, and a `token`. States hold it, so keep reading this form.
OUTPUT = "unfinishedProvisioners"

#: Runs a provisioner for a resource, given its URN, its ID and its outputs.
Provision = Callable[[str, str, Mapping[str, object]], Awaitable[None]]


class Unfinished:
    """A run's provisioners, and those that are due."""

    def __init__(self, run: Run) -> None:
        self.hooks: dict[str, tuple[ResourceHook, Provision]] = {}
        self._run = run
        self._stack = run.stack
        self._due: dict[str, dict[str, Any]] = {}
        #: What earlier updates left, and this one has not come to.
        self._earlier: dict[str, dict[str, Any]] = {}
        self._had_output = False
        self._failed: set[str] = set()
        self._watched: set[Node] = set()
        self._loaded = Job(run.jobs, self._load(), "", NOWHERE)

    def _load(self) -> Steps[None]:
        # A component library has no stack outputs, and `set_mocks` no state.
        if self._stack.root is not None and not self._run.settings.lenient:
            outputs = (yield from fetch(self._run, self._stack.root))[VALUE].outputs
            if OUTPUT in outputs:
                self._earlier, self._had_output = unwrap(decode_value(outputs[OUTPUT])), True

    async def attempt(self, name: str, event: str, urn: str, id_: str, outputs: Any) -> None:
        """Run a provisioner for the engine. Those after it are due too, as a failure skips them."""
        if urn not in self._due:
            node = self._run.nodes.get(urn)
            names = [each for each in self._bound(node, event) if each in self.hooks]
            before = self._earlier.pop(urn, None)
            owed = before["provisioners"] if before and event == "after_update" else []
            self._due[urn] = {
                "id": id_,
                "type": node.type if node else "",
                "provisioners": list(dict.fromkeys([*owed, *(names if name in names else [name])])),
                "declared": name in names,
                "token": os.urandom(4).hex(),
            }
            await self._run.waits.wait(Job(self._run.jobs, self._save(), "", NOWHERE))
        await self._provision(name, urn, id_, outputs)

    async def _provision(self, name: str, urn: str, id_: str, outputs: Any, *_: object) -> None:
        hook, provision = self.hooks[name]
        is_over = bool(hook.opts and hook.opts.ignore_errors)
        try:
            await provision(urn, id_, outputs)
            is_over = True
        finally:
            if not is_over:
                self._failed.add(urn)
            elif name in (names := self._due.get(urn, {}).get("provisioners", ())):
                names.remove(name)
                if not names:
                    del self._due[urn]
                await self._run.waits.wait(Job(self._run.jobs, self._save(), "", NOWHERE))

    def _bound(self, node: Node | None, *events: str) -> list[str]:
        binding = node.options.get("hooks") if node else None
        hooks = (hook for event in events for hook in getattr(binding, event, None) or ())
        return [hook.name for hook in hooks if isinstance(hook, ResourceHook)]

    def _save(self) -> Steps[None]:
        """After a failure the engine adds this to the old outputs; after a success the exports."""
        if self._stack.root is None or self._stack.exports_sent:
            return
        self._stack.exports.pop(OUTPUT, None)
        if self._due and not self._run.settings.dry_run:
            self._stack.exports[OUTPUT] = self._due, NOWHERE
        request = pb.RegisterResourceOutputsRequest(urn=self._stack.root.urn)
        everything = self._earlier | self._due
        if everything or self._had_output:
            encode_struct({OUTPUT: everything}, request.outputs)
        yield from self._run.engine.ask("RegisterResourceOutputs", request)

    def watch(self) -> Steps[None]:
        """Before a resource with a provisioner is registered: prepare to finish what was left."""
        yield self._loaded
        for node in list(self._run.nodes.values()) if self._earlier else ():
            bound = self._bound(node, "after_create", "after_update")
            is_meant = node.urn in self._earlier or not self.hooks.keys().isdisjoint(bound)
            if is_meant and node not in self._watched:
                self._watched.add(node)
                retry = Job(
                    self._run.jobs, self._retry(node, node.state), "{}", node.site, node, True
                )
                if not node.is_group:
                    _put_in_front(node, retry)
                retry.start()

    def _retry(self, node: Node, registered: Cell) -> Steps[Result]:
        result = yield registered
        if node.is_group:
            yield from dependencies.wait_for([node])
        for urn, entry in list(self._earlier.items()):  # an alias may have changed the URN
            has_its_id = node.id and (node.type, node.id) == (entry["type"], entry["id"])
            if urn == node.urn or has_its_id:
                self._due.setdefault(node.urn, self._earlier.pop(urn))
        if (due := self._due.get(node.urn)) is None or node.urn in self._failed:
            return result
        state = ((yield from fetch(self._run, node)) if node.is_group else result)[VALUE]
        outputs = {key: decode_value(value) for key, value in state.outputs.items()}
        bound = self._bound(node, "after_create", "after_update")
        wanted = self.hooks.keys() & bound if due["declared"] else self.hooks
        due["provisioners"] = [name for name in due["provisioners"] if name in wanted]
        hooks: list[Any] = [
            ResourceHook(
                f"{name}-{due['token']}",
                functools.partial(self._provision, name, node.urn, node.id or "", outputs),
                self.hooks[name][0].opts,
            )
            for name in due["provisioners"]
        ]
        is_done = not hooks
        if hooks and not node.failure:
            options = ResourceOptions(hooks=ResourceHookBinding(before_create=hooks))
            stash = node_of(Stash(f"provision-{node.name}-{due['token']}", options, node.urn))
            yield stash.registered
            is_done = bool(stash.id)  # also if an earlier update made it, and then failed
        if is_done:
            self._due.pop(node.urn, None)
        yield from self._save()
        return result


def _put_in_front(node: Node, retry: Job) -> None:
    """Whatever depends on the resource waits for its provisioners, as it did the first time."""
    registered, node.registered, node.state = node.registered, retry, retry
    for waiter in [each for each in registered.waiters or () if isinstance(each, Job)]:
        registered.waiters.remove(waiter)  # type: ignore[union-attr]
        waiter.waiting_on = retry
        retry.add_waiter(waiter)
