"""Registers hooks with the engine, and answers its calls of them."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._rules.transform.submissions import Submissions
from pulumi_like._rules.views.engine_outputs import show
from pulumi_like._runtime import problems
from pulumi_like._runtime.core.cell import NOTHING, VALUE, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.rpc.calls import Call
from pulumi_like._runtime.site import definition_of
from pulumi_like._sdk.model.hooks import (
    EVENTS,
    ErrorHook,
    ErrorHookArgs,
    Hook,
    ResourceHook,
    ResourceHookArgs,
    ResourceHookBinding,
    ResourceHookOptions,
)
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.run import Run


class Hooks:
    """A run's hooks, by name."""

    def __init__(self, run: Run, submissions: Submissions) -> None:
        self._submissions = submissions
        self._run = run
        self._registered: dict[str, tuple[Hook, Cell]] = {}

    def register(self, hook: Hook) -> Cell:
        if hook.name not in self._registered:
            job = Job(self._run.jobs, self._announce(hook), f"the hook {hook.name!r}", hook._site)
            job.required = True
            self._registered[hook.name] = hook, job.start()
        first, cell = self._registered[hook.name]
        if first is not hook:
            raise ProgramError(f"there is already a hook named {hook.name!r}; choose another name")
        return cell

    def known(self) -> list[Hook]:
        return [hook for hook, _ in tuple(self._registered.values())]

    def _announce(self, hook: Hook) -> Steps[None]:
        run = self._run
        yield run.engine.connected
        handler = lambda request: self._handle(hook, request)  # noqa: E731
        if isinstance(hook, ResourceHook):
            run.engine.require("RESOURCE_HOOKS", "resource hooks")
            callback = yield from run.engine.callbacks.add("hook", pb.ResourceHookRequest, handler)
            options = dataclasses.asdict(hook.opts or ResourceHookOptions())
            request = pb.RegisterResourceHookRequest(name=hook.name, callback=callback, **options)
            yield from run.engine.ask("RegisterResourceHook", request)
        else:
            run.engine.require("ERROR_HOOKS", "error hooks")
            callback = yield from run.engine.callbacks.add("hook", pb.ErrorHookRequest, handler)
            yield from run.engine.ask(
                "RegisterErrorHook", pb.RegisterErrorHookRequest(name=hook.name, callback=callback)
            )
        run.report.has_hooks = True

    def _handle(
        self, hook: Hook, request: pb.ResourceHookRequest | pb.ErrorHookRequest
    ) -> tuple[Job, Call | None]:
        run = self._run
        states = {
            field.name: decode_struct(value)
            for field, value in request.ListFields()
            if isinstance(value, pb.Struct)
        }
        job = Job(
            run.jobs, self._call(hook, request, states), f"the hook {hook.name!r}", hook._site
        )
        pending = self._submissions.registering.get(request.urn)
        return job, pending.call if pending else None

    def _call(
        self,
        hook: Hook,
        request: pb.ResourceHookRequest | pb.ErrorHookRequest,
        states: Mapping[str, object],
    ) -> Steps[Result]:
        run = self._run
        fields: dict[str, Any] = {
            "urn": request.urn,
            "id": request.id,
            "name": request.name,
            "type": request.type,
        }
        fields |= show(run, states)
        response: pb.ResourceHookResponse | pb.ErrorHookResponse
        args: ResourceHookArgs | ErrorHookArgs
        if isinstance(request, pb.ResourceHookRequest):
            args = ResourceHookArgs(**fields)
            response = pb.ResourceHookResponse()
        else:
            fields |= {"failed_operation": request.failed_operation, "errors": list(request.errors)}
            args, response = ErrorHookArgs(**fields), pb.ErrorHookResponse()
        vars(args)["_plain"] = states
        try:
            answer = (yield from flatten(hook.callback(args)))[VALUE]
        except Exception as error:
            # Whether this fails the deployment is the engine's decision, and its to report.
            site = definition_of(hook.callback)
            response.error = problems.explain(error, "", site, run.secrets, run.settings.debug)
        else:
            if isinstance(response, pb.ErrorHookResponse):
                response.retry = bool(answer)
        return response.SerializeToString(), True, False, ()

    def encode(self, binding: object, node: Node) -> Steps[dict[str, list[str]]]:
        """Register a binding's hooks, and return their names by event."""
        if not isinstance(binding, ResourceHookBinding):
            raise ProgramError(f"hooks takes a ResourceHookBinding, not {type(binding).__name__}")
        names: dict[str, list[str]] = {}
        for event in EVENTS:
            for index, given in enumerate(getattr(binding, event) or ()):
                hook = self._named(given, event, f"{node.type}_{node.name}_{event}_{index}")
                yield self.register(hook)
                yield from flatten(hook._ready)
                names.setdefault(event, []).append(hook.name)
        return names

    def _named(self, hook: object, event: str, name: str) -> Hook:
        wanted = ErrorHook if event == "on_error" else ResourceHook
        if isinstance(hook, wanted):
            return hook
        if isinstance(hook, Hook) or event.endswith(("delete", "error")) or not callable(hook):
            raise ProgramError(f"hooks.{event} takes {wanted.__name__} objects, which have a name")
        while name in self._registered:  # resources under different parents may share a name
            name += "_"
        return ResourceHook(name, hook)

    def decode(self, names: pb.RegisterResourceRequest.ResourceHooksBinding) -> ResourceHookBinding:
        """The binding for a message of names, some of which another process may have registered."""
        events = {
            event: [self._known_as(name, event) for name in getattr(names, event)] or None
            for event in EVENTS
        }
        return ResourceHookBinding(**events)  # type: ignore[arg-type]

    def _known_as(self, name: str, event: str) -> Hook:
        if name not in self._registered:
            hook: Any = object.__new__(ErrorHook if event == "on_error" else ResourceHook)
            hook.name, hook.opts = name, None
            self._registered[name] = hook, Cell(NOTHING)
        return self._registered[name][0]
