"""Resource and invoke options. Each is described once; merging, sending and reading follow that."""

# ruff: noqa: RUF009  (`_option` gives a dataclass field)

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Iterable, Mapping, Sequence, Set, ValuesView
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pulumi_like._protocol.urn import PROVIDER_PREFIX, package_of
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.annotations import Input
from pulumi_like._sdk.model.data_models import KeptByModels
from pulumi_like._sdk.model.hooks import ResourceHookBinding
from pulumi_like._sdk.model.references import is_mock, is_resource, node_of

if TYPE_CHECKING:
    from pulumi_like._sdk.model.callbacks import (
        ResourceTransform,
        ResourceTransformation,
        StateMigration,
    )
    from pulumi_like._sdk.model.resource import ProviderResource, Resource

T = TypeVar("T")


UNCHANGED: Any = ...


# This and the next are hashable so that they can be the default of a dataclass's field.
@dataclass(unsafe_hash=True)
class Alias(KeptByModels):
    """An earlier identity of a resource, so that renaming or moving it does not replace it.

    Give only the parts that have changed. The others default to the resource's current ones.

    Attributes:
        name: The earlier name.
        type_: The earlier type token.
        parent: The earlier parent, or its URN. None means that the resource had no parent.
        stack: The earlier stack's name.
        project: The earlier project's name.
    """

    name: str | None = UNCHANGED
    type_: str | None = UNCHANGED
    parent: Resource | Input[str] | None = UNCHANGED
    stack: Input[str] | None = UNCHANGED
    project: Input[str] | None = UNCHANGED


@dataclass(unsafe_hash=True)
class CustomTimeouts(KeptByModels):
    """How long each operation on a resource may take, as a duration such as "5m30s".

    None leaves the provider's default. A malformed duration fails the resource's registration.
    """

    create: str | None = None
    update: str | None = None
    delete: str | None = None
    read: str | None = None


class Kind(enum.Enum):
    """What an option holds, and so how it is merged. `options/codec.py` sends and reads each."""

    #: The registration deals with it by itself.
    UNSENT = enum.auto()
    FLAG = enum.auto()
    TEXT = enum.auto()
    TEXT_MAP = enum.auto()
    VALUE = enum.auto()
    TIMEOUTS = enum.auto()
    RESOURCE = enum.auto()
    PROVIDER = enum.auto()
    PROVIDERS = enum.auto()
    HOOKS = enum.auto()
    FUNCTIONS = enum.auto()
    PATHS = enum.auto()
    OUTPUT_NAMES = enum.auto()
    RESOURCES = enum.auto()
    DEPENDENCIES = enum.auto()
    ALIASES = enum.auto()


#: The kinds that are lists, and that merging joins.
LISTS = frozenset(
    {Kind.FUNCTIONS, Kind.PATHS, Kind.OUTPUT_NAMES, Kind.RESOURCES, Kind.DEPENDENCIES, Kind.ALIASES}
)


class Option(NamedTuple):
    """One row of the table of options: its kind, its wire fields and the engine it needs."""

    kind: Kind
    #: Its field in RegisterResourceRequest. Empty if the registration deals with it by itself.
    request: str = ""
    #: Its field in a transform's options. Empty if a transform cannot see or change it.
    transform: str = ""
    #: What the engine must support.
    feature: str = ""
    #: The first CLI version that has it, for one that is older than GetDeploymentInfo and that no
    #: feature stands for.
    since: str = ""
    #: Whether the engine copies it from a parent, before the transforms.
    inherited: bool = False


def _option(*columns: Any, **named: Any) -> Any:
    option = Option(*columns, **named)
    return dataclasses.field(default=None, metadata={"option": option})


@dataclass(eq=False, repr=False)
class ResourceOptions(KeptByModels):
    """Options that control how the engine manages a resource.

    None leaves an option unset, so that it can be inherited or merged. False is an explicit value.

    Raises:
        TypeError: `depends_on` holds a string, a number or a dictionary instead of a resource.
    """

    parent: Resource | None = _option(Kind.UNSENT)
    """The resource that this one belongs to, and inherits providers and `protect` from."""
    depends_on: Input[Sequence[Input[Resource]] | Resource] | None = _option(
        Kind.DEPENDENCIES, "dependencies", "depends_on"
    )
    """Resources to wait for, besides those whose outputs are among the inputs."""
    protect: bool | None = _option(Kind.FLAG, "protect", "protect", inherited=True)
    """Make the engine refuse to delete the resource."""
    provider: ProviderResource | None = _option(Kind.PROVIDER, "provider", "provider")
    """The provider to use instead of the inherited or default one."""
    providers: Mapping[str, ProviderResource] | Sequence[ProviderResource] | None = _option(
        Kind.PROVIDERS, "providers", "providers"
    )
    """Providers for the resource's children, as a list or by package name."""
    delete_before_replace: bool | None = _option(
        Kind.FLAG, "deleteBeforeReplace", "delete_before_replace"
    )
    """When replacing, delete the old resource before creating the new one."""
    ignore_changes: list[str] | None = _option(Kind.PATHS, "ignoreChanges", "ignore_changes")
    """Property paths whose changes cause no update, in Python names or the provider's."""
    version: str | None = _option(Kind.TEXT, "version", "version")
    """The version of the default provider to use."""
    aliases: Sequence[Input[str | Alias]] | None = _option(
        Kind.ALIASES, "aliases", "aliases", "ALIAS_SPECS"
    )
    """Earlier URNs or `Alias` objects, so that a rename or a move is not a replacement."""
    additional_secret_outputs: list[str] | None = _option(
        Kind.OUTPUT_NAMES, "additionalSecretOutputs", "additional_secret_outputs"
    )
    """Outputs to treat as secret, besides those that the provider marks."""
    id: Input[str] | None = _option(Kind.UNSENT)
    """Read the existing resource with this ID, without managing it."""
    import_: str | None = _option(Kind.TEXT, "importId", "import")
    """Import the existing resource with this ID and manage it, instead of creating one."""
    custom_timeouts: CustomTimeouts | None = _option(
        Kind.TIMEOUTS, "customTimeouts", "custom_timeouts"
    )
    """How long each operation may take."""
    transformations: list[ResourceTransformation] | None = _option(Kind.FUNCTIONS)
    """The older form of `transforms`, which sees only resources declared in this process."""
    transforms: list[ResourceTransform] | None = _option(Kind.FUNCTIONS)
    """Functions that may change the inputs and options of this resource and its descendants."""
    hooks: ResourceHookBinding | None = _option(Kind.HOOKS, "hooks", "hooks")
    """Functions for the engine to call around its operations on the resource."""
    urn: str | None = _option(Kind.UNSENT)
    """Refer to the already registered resource with this URN, instead of registering one."""
    replace_on_changes: list[str] | None = _option(
        Kind.PATHS, "replaceOnChanges", "replace_on_changes"
    )
    """Property paths whose changes cause a replacement instead of an update."""
    replacement_trigger: Input[Any] | None = _option(
        Kind.VALUE, "replacement_trigger", "replacement_trigger", "REPLACEMENT_TRIGGER"
    )
    """Replace the resource whenever this value changes."""
    plugin_download_url: str | None = _option(Kind.TEXT, "pluginDownloadURL", "plugin_download_url")
    """Where to download the default provider's plugin from."""
    retain_on_delete: bool | None = _option(
        Kind.FLAG, "retainOnDelete", "retain_on_delete", inherited=True
    )
    """On delete, remove the resource from the state but leave it in the cloud."""
    deleted_with: Resource | None = _option(
        Kind.RESOURCE, "deletedWith", "deleted_with", "DELETED_WITH", inherited=True
    )
    """Skip the provider's delete when this other resource is being deleted too."""
    replace_with: Sequence[Resource] | None = _option(
        Kind.RESOURCES, "replace_with", "replace_with", "REPLACE_WITH"
    )
    """Replace the resource whenever one of these is replaced."""
    hide_diffs: list[str] | None = _option(
        # It has no feature of its own, and REPLACE_WITH is the first that came after it.
        Kind.PATHS,
        "hideDiffs",
        "hide_diff",
        "REPLACE_WITH",
    )
    """Property paths whose changes the CLI shows without details."""
    env_var_mappings: Mapping[str, str] | None = _option(
        Kind.TEXT_MAP, "envVarMappings", since="3.220.0"
    )
    """For a provider resource: environment variables to pass to it under other names."""
    state_migrations: list[StateMigration] | None = _option(Kind.FUNCTIONS)
    """Functions that rewrite the stored state of the resource and its descendants."""

    def __post_init__(self) -> None:
        if self.depends_on is not None:
            _check_depends_on(self.depends_on)

    def merge(  # type: ignore[misc,unused-ignore]
        opts1: ResourceOptions | None, opts2: ResourceOptions | None
    ) -> ResourceOptions:
        """Return new options that combine `opts1` and `opts2`, changing neither.

        Lists and hooks are concatenated, and `providers` are merged by package. For any other
        option, `opts2` wins where it is set. Either argument may be None, and `opts1.merge(opts2)`
        works too.

        Raises:
            TypeError: An argument is neither `ResourceOptions` nor None.
        """
        merged = _merge(ResourceOptions, ResourceOptions, opts1, opts2)
        if merged.depends_on is None:
            merged.depends_on = []  # programs append to it
        return merged

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in given(self).items())
        return f"ResourceOptions({shown})"


OPTIONS: dict[str, Option] = {
    field.name: field.metadata["option"] for field in dataclasses.fields(ResourceOptions)
}


def given(options: ResourceOptions | InvokeOptions) -> dict[str, Any]:
    """The options that are set, by name."""
    return {
        name: value
        for name, value in vars(options).items()
        if value is not None and name in OPTIONS
    }


def _check_depends_on(value: object) -> None:
    for item in value if isinstance(value, list | tuple) else [value]:
        if isinstance(item, str | int | float | dict):
            raise TypeError(f"depends_on takes resources, not {type(item).__name__}")


def _merge(result: type[T], accepted: type, first: object, second: object) -> T:
    merged = result()
    values = vars(merged)
    for options in (first, second):
        if options is None:
            continue
        if not isinstance(options, accepted):
            raise TypeError(f"expected {accepted.__name__} to merge, not {type(options).__name__}")
        for name, value in vars(options).items():
            if value is not None and name in values:
                values[name] = _combined(OPTIONS[name].kind, values[name], value)
    return merged


def _combined(kind: Kind, earlier: Any, value: Any) -> object:
    """One option after a merge. It shares no collection with `value`."""
    if kind in LISTS:
        return [*(earlier or ()), *(value if is_listing(value) else [value])]
    if kind is Kind.PROVIDERS:  # by package, whatever key each had
        given = by_key(value).items()
        return (earlier or {}) | {
            k if type(k) is SentKey else check_provider(p): p for k, p in given
        }
    return ResourceHookBinding.merge(earlier, value) if kind is Kind.HOOKS else value


def is_listing(value: object) -> bool:
    """Whether a value will do where an option takes a list."""
    return type(value) is list or (
        isinstance(value, Sequence | Set | ValuesView) and not isinstance(value, str | bytes)
    )


def check_provider(value: object) -> str:
    """Return a provider resource's package name. Raise if `value` is not a provider."""
    if is_mock(value):
        return str(getattr(value, "package", ""))
    type_ = node_of(value).type if is_resource(value) else ""
    if not type_.startswith(PROVIDER_PREFIX):
        raise ProgramError(f"a provider must be a ProviderResource, not {type(value).__name__}")
    return package_of(type_)


def by_key(
    providers: Mapping[str, ProviderResource] | Iterable[ProviderResource],
) -> dict[str, ProviderResource]:
    """The option `providers` as a dictionary: a mapping keeps its keys, a list goes by package."""
    if isinstance(providers, Mapping):
        return dict(providers)
    return {check_provider(provider): provider for provider in providers}


class SentKey(str):
    """A key that came from the engine. A transform that merges options must not change it."""


@dataclass(eq=False)
class InvokeOptions(KeptByModels):
    """Options that select the provider for a function call."""

    parent: Resource | None = None
    """A resource whose providers to use, if `provider` is not set."""
    provider: ProviderResource | None = None
    """The provider to call instead of the default one."""
    version: str | None = None
    """The version of the default provider to use."""
    plugin_download_url: str | None = None
    """Where to download the default provider's plugin from."""

    def merge(  # type: ignore[misc,unused-ignore]
        opts1: InvokeOptions | None, opts2: InvokeOptions | None
    ) -> InvokeOptions:
        """Return new options in which `opts2` overrides `opts1`. Either may be None."""
        return _merge(InvokeOptions, InvokeOptions, opts1, opts2)

    @staticmethod
    def from_resource_options(opts: ResourceOptions) -> InvokeOptions:
        """Copy the parent, provider, version and download URL from a resource's options."""
        return _merge(InvokeOptions, ResourceOptions, opts, None)


@dataclass(eq=False)
class InvokeOutputOptions(InvokeOptions):
    """`InvokeOptions` for the Output form of a function, which can also wait for resources."""

    depends_on: Input[Sequence[Input[Resource]] | Resource] | None = None
    """Resources to wait for before the function is called."""

    def merge(  # type: ignore[misc,unused-ignore]
        opts1: InvokeOptions | None, opts2: InvokeOptions | None
    ) -> InvokeOutputOptions:
        """Return new options in which `opts2` overrides `opts1`. Either may be None.

        The two `depends_on` lists are concatenated.
        """
        return _merge(InvokeOutputOptions, InvokeOptions, opts1, opts2)

    @staticmethod
    def from_resource_options(opts: ResourceOptions) -> InvokeOutputOptions:
        """Copy what `InvokeOptions.from_resource_options` does, and also `depends_on`."""
        return _merge(InvokeOutputOptions, ResourceOptions, opts, None)
