"""Default options for a block of code. Only a program that uses them imports this module.

The context variable `SCOPE` holds the innermost `Frame`, so applies, tasks and threads keep the
frames under which they were started. Rules and the engine's other callbacks start with none.
"""

from __future__ import annotations

import copy
import functools
import itertools
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypedDict

from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.urn import PROVIDER_PREFIX
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import (
    OPTIONS,
    ResourceOptions,
    by_key,
    check_provider,
    given,
)
from pulumi_like._sdk.model.references import NODE, is_resource, node_of, provider_among
from pulumi_like._sdk.model.run import Run, current_run
from pulumi_like._sdk.running.context import SCOPE

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from pulumi_like._sdk.model import callbacks
    from pulumi_like._sdk.model.annotations import Input
    from pulumi_like._sdk.model.hooks import ResourceHookBinding
    from pulumi_like._sdk.model.options import Alias, CustomTimeouts
    from pulumi_like._sdk.model.resource import ProviderResource, Resource

#: What reaches a resource through its ancestors, which took the default or overrode it. The engine
#: hands down the second set, and so not past a resource that is only read.
_FROM_ANCESTORS = {"providers", "protect", "transformations"}
_FROM_MANAGED_ANCESTORS = {
    "retain_on_delete",
    "deleted_with",
    "aliases",
    "transforms",
    "state_migrations",
}
_REFUSED = {
    **dict.fromkeys(("id", "import_", "urn"), "it names one resource, so pass it to that one"),
    **dict.fromkeys(
        ("version", "plugin_download_url"),
        "a provider's SDK sets it on every resource. Give it to a provider, and that to scope()",
    ),
}


class ScopeOptions(TypedDict, total=False):
    parent: Resource | None
    depends_on: Input[Sequence[Input[Resource]] | Resource] | None
    protect: bool | None
    provider: ProviderResource | None
    providers: Mapping[str, ProviderResource] | Sequence[ProviderResource] | None
    delete_before_replace: bool | None
    ignore_changes: list[str] | None
    aliases: Sequence[Input[str | Alias]] | None
    additional_secret_outputs: list[str] | None
    custom_timeouts: CustomTimeouts | None
    transformations: list[callbacks.ResourceTransformation] | None
    transforms: list[callbacks.ResourceTransform] | None
    hooks: ResourceHookBinding | None
    replace_on_changes: list[str] | None
    replacement_trigger: Input[Any] | None
    retain_on_delete: bool | None
    deleted_with: Resource | None
    replace_with: Sequence[Resource] | None
    hide_diffs: list[str] | None
    env_var_mappings: Mapping[str, str] | None
    state_migrations: list[callbacks.StateMigration] | None


class Frame:
    """One `with scope(...)` block, or one call of a component's constructor or method."""

    def __init__(
        self, run: Run, options: dict[str, Any], source: object, building: object = None
    ) -> None:
        outer = SCOPE.get()
        self.run = run
        #: Outermost first. A test's run that starts inside another run's scope is not in it.
        self.frames: tuple[Frame, ...] = (
            *(outer.frames if outer and outer.run is run else ()),
            self,
        )
        self.outer = outer
        #: Has `parent` if the frame decides it. None then means no parent.
        self.options = options
        self.source = source
        #: The component whose code this is, or for a class method its class.
        self.building = building
        #: The resources that were declared under it.
        self.members: set[Node] = set()

    def parent_for(self, subject: Resource | None) -> Resource | None:
        """The default parent of a resource, or with None of a call."""
        for frame in reversed(self.frames):
            if "parent" in frame.options and (subject is None or not _is(subject, frame.building)):
                parent: Resource | None = frame.options["parent"]
                # What precedes `super().__init__`, such as the component's provider, is no child.
                if parent is None or frame.building is None or NODE in vars(parent):
                    return parent
        return None

    def _defaults(self, parent: object) -> ResourceOptions:
        line, node = [], node_of(parent) if is_resource(parent) else None
        while node is not None:
            line.append(node)
            node = node.parent
        managed = list(itertools.takewhile(lambda each: "id" not in each.options, line))
        merged = ResourceOptions()
        for frame in self.frames:
            left_out = {"parent"}
            if not frame.members.isdisjoint(line):
                left_out |= _FROM_ANCESTORS
            if not frame.members.isdisjoint(managed):
                left_out |= _FROM_MANAGED_ANCESTORS
            if options := {k: v for k, v in frame.options.items() if k not in left_out}:
                merged = ResourceOptions.merge(merged, ResourceOptions(**options))
        return merged

    def for_resource(self, node: Node, opts: ResourceOptions | None) -> ResourceOptions:
        """The options of a resource that is being declared, over the defaults."""
        own = given(opts) if opts is not None else {}
        parent = own["parent"] if "parent" in own else self.parent_for(node.resource)
        defaults = self._defaults(parent)
        if not node.type.startswith(PROVIDER_PREFIX):
            defaults.env_var_mappings = None
        merged = copy.copy(opts) or ResourceOptions()
        if given(defaults):
            merged.providers = None  # Merging would ignore `provider`, and the keys of a mapping.
            merged = ResourceOptions.merge(defaults, merged)
            listed = by_key(own.get("providers", ()))
            chosen = [each for each in (own.get("provider"), *listed.values()) if each is not None]
            packages = set(map(check_provider, chosen))
            others = by_key(defaults.providers or ()).items()
            merged.providers = {k: each for k, each in others if k not in packages} | listed or None
        merged.parent = parent
        for frame in self.frames:
            if frame.building is None:
                frame.members.add(node)
        return merged

    def for_call(self, options: dict[str, Any]) -> tuple[dict[str, ProviderResource], object]:
        """Give a call's options their parent. Returns the default providers and dependencies."""
        if "parent" not in options and (parent := self.parent_for(None)) is not None:
            options["parent"] = parent
        defaults = self._defaults(options.get("parent"))
        return by_key(defaults.providers or ()), defaults.depends_on

    def is_inside(self, owner: object) -> bool:
        """Whether the code is that of a component, or of a class of them."""
        innermost = next((f for f in reversed(self.frames) if f.building is not None), None)
        return innermost is not None and _is(innermost.building, owner)

    def enter(self) -> None:
        _follow_thread_pools()
        SCOPE.set(self)

    def leave(self) -> None:
        _follow_thread_pools()
        SCOPE.set(self.outer)


def _is(component: object, owner: object) -> bool:
    return component is owner or owner in type(component).__mro__


class scope:
    """Give default options to all that a `with` block declares, reads and invokes.

        with scope(providers=[europe], protect=True):
            jobs = aws.sqs.Queue("jobs")
            zones = aws.get_availability_zones()

    The applies, tasks and threads that start in the block keep the defaults. Scopes nest. A
    resource's own options win, and lists such as `depends_on` are joined, as in
    `ResourceOptions.merge`. A provider serves only its own package.

    Args:
        opts: The defaults as one object.
        **options: The defaults by their names in `ResourceOptions`. `parent=None` means no parent,
            even inside a `Component`.

    Raises:
        TypeError: An option is unknown, or is `id`, `import_`, `urn`, `version` or
            `plugin_download_url`, which cannot be defaults.
    """

    def __init__(
        self, opts: ResourceOptions | None = None, /, **options: Unpack[ScopeOptions]
    ) -> None:
        for name in options.keys() - OPTIONS.keys():
            raise TypeError(f"scope() has no option {name!r}{suggestion(name, OPTIONS)}")
        own = ResourceOptions(**options)
        defaults = self._options = given(ResourceOptions.merge(opts, own))
        for name in _REFUSED.keys() & defaults.keys():
            raise TypeError(f"scope() cannot take {name}: {_REFUSED[name]}")
        for each in filter(None, (opts, own)):
            for provider in (listed := by_key(each.providers or ())).values():
                provider_among(listed, check_provider(provider))  # refuses a wrong key
        if (provider := defaults.pop("provider", None)) is not None:
            defaults["providers"] = defaults.get("providers", {}) | by_key([provider])
        if "parent" in options:
            defaults["parent"] = options["parent"]
        if (parent := defaults.get("parent")) is not None:
            node_of(parent)  # explains what is no resource

    def __enter__(self) -> None:
        Frame(current_run("scope()"), self._options, self).enter()

    def __exit__(self, *_: object) -> None:
        frame = SCOPE.get()
        if frame is not None and frame.source is self:
            frame.leave()
        elif _[0] is not GeneratorExit:  # a collected generator closes in anybody's context
            raise ProgramError(
                "this scope ends while another one is open, or in another task or thread than the "
                "one that entered it. Do not `yield` inside its block."
            )


def _follow_thread_pools() -> None:
    """A call in a `ThreadPool` gets its caller's frames, not those under which the pool was made.

    An executor's calls have their caller's whole context already.
    """
    pool = getattr(sys.modules.get("multiprocessing.pool"), "ThreadPool", None)
    if pool is not None and "apply_async" not in vars(pool):
        for name in ("apply_async", "_map_async", "imap", "imap_unordered"):
            setattr(pool, name, _passing_frames(getattr(pool, name)))


def _passing_frames(method: Callable[..., object]) -> Callable[..., object]:
    @functools.wraps(method)
    def submit(pool: object, func: Callable[..., object], *args: object, **kw: object) -> object:
        frame = SCOPE.get()

        @functools.wraps(func)
        def call(*args: object, **kw: object) -> object:
            SCOPE.set(frame)
            return func(*args, **kw)

        return method(pool, call, *args, **kw)

    return submit
