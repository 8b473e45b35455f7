"""Resource and invoke options. Each is described once; merging, sending and reading follow that."""

# ruff: noqa: RUF009  (`_option` gives a dataclass field)

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pulumi_like._protocol import pb
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.core.node import Node
from pulumi_like._runtime.errors import EngineError, ProgramError
from pulumi_like._runtime.features import upgrade_advice
from pulumi_like._runtime.run import Run
from pulumi_like._sdk.model.annotations import Input
from pulumi_like._sdk.model.data_models import KeptByModels
from pulumi_like._sdk.options import codec as kinds
from pulumi_like._sdk.options.codec import Alias, CustomTimeouts

if TYPE_CHECKING:
    from pulumi_like._sdk.hooks import ResourceHookBinding
    from pulumi_like._sdk.resources.declaration import ResourceTransformation
    from pulumi_like._sdk.resources.resource import ProviderResource, Resource
    from pulumi_like._sdk.transform.migrations import StateMigration
    from pulumi_like._sdk.transform.resources import ResourceTransform

T = TypeVar("T")


class Option(NamedTuple):
    """One row of the table of options: its kind, its wire fields and the engine it needs."""

    kind: kinds.Kind
    #: Its field in RegisterResourceRequest. Empty if the registration deals with it by itself.
    request: str = ""
    #: Its field in a transform's options. Empty if a transform cannot see or change it.
    transform: str = ""
    #: What the engine must support.
    feature: str = ""
    #: The first CLI version that has it, for one that is older than GetDeploymentInfo and that no
    #: feature stands for.
    since: str = ""

    def encode(self, run: Run, node: Node, name: str, value: object) -> Steps[Any]:
        try:
            wire = yield from self.kind.encode(run, node, value)
        except kinds.OptionError as error:
            raise ProgramError(f"the option {name} {error}") from None
        if self.feature and wire:
            run.require(self.feature, f"the option {name}")
        if self.since and wire and not run.has_deployment_info:
            request = pb.RequirePulumiVersionRequest(pulumi_version_range=f">={self.since}")
            try:
                yield from run.ask("RequirePulumiVersion", request)
            except (ProgramError, EngineError):  # too old, or too old to be asked
                raise ProgramError(upgrade_advice(f"the option {name}")) from None
        return wire


def _option(
    kind: kinds.Kind, request: str = "", transform: str = "", feature: str = "", since: str = ""
) -> Any:
    option = Option(kind, request, transform, feature, since)
    return dataclasses.field(default=None, metadata={"option": option})


@dataclass(eq=False, repr=False)
class ResourceOptions(KeptByModels):
    """Options that control how the engine manages a resource.

    None leaves an option unset, so that it can be inherited or merged. False is an explicit value.

    Raises:
        TypeError: `depends_on` holds a string, a number or a dictionary instead of a resource.
    """

    parent: Resource | None = _option(kinds.Kind())
    """The resource that this one belongs to, and inherits providers and `protect` from."""
    depends_on: Input[Sequence[Input[Resource]] | Resource] | None = _option(
        kinds.Dependencies(), "dependencies", "depends_on"
    )
    """Resources to wait for, besides those whose outputs are among the inputs."""
    protect: bool | None = _option(kinds.Flag(), "protect", "protect")
    """Make the engine refuse to delete the resource."""
    provider: ProviderResource | None = _option(kinds.OneProvider(), "provider", "provider")
    """The provider to use instead of the inherited or default one."""
    providers: Mapping[str, ProviderResource] | Sequence[ProviderResource] | None = _option(
        kinds.ProvidersByPackage(), "providers", "providers"
    )
    """Providers for the resource's children, as a list or by package name."""
    delete_before_replace: bool | None = _option(
        kinds.Flag(), "deleteBeforeReplace", "delete_before_replace"
    )
    """When replacing, delete the old resource before creating the new one."""
    ignore_changes: list[str] | None = _option(kinds.Names(), "ignoreChanges", "ignore_changes")
    """Property paths whose changes cause no update, in Python names or the provider's."""
    version: str | None = _option(kinds.Text(), "version", "version")
    """The version of the default provider to use."""
    aliases: Sequence[Input[str | Alias]] | None = _option(
        kinds.Aliases(), "aliases", "aliases", "ALIAS_SPECS"
    )
    """Earlier URNs or `Alias` objects, so that a rename or a move is not a replacement."""
    additional_secret_outputs: list[str] | None = _option(
        kinds.OutputNames(), "additionalSecretOutputs", "additional_secret_outputs"
    )
    """Outputs to treat as secret, besides those that the provider marks."""
    id: Input[str] | None = _option(kinds.Kind())
    """Read the existing resource with this ID, without managing it."""
    import_: str | None = _option(kinds.Text(), "importId", "import")
    """Import the existing resource with this ID and manage it, instead of creating one."""
    custom_timeouts: CustomTimeouts | None = _option(
        kinds.Timeouts(), "customTimeouts", "custom_timeouts"
    )
    """How long each operation may take."""
    transformations: list[ResourceTransformation] | None = _option(kinds.Many())
    """The older form of `transforms`, which sees only resources declared in this process."""
    transforms: list[ResourceTransform] | None = _option(kinds.Many())
    """Functions that may change the inputs and options of this resource and its descendants."""
    hooks: ResourceHookBinding | None = _option(kinds.HookNames(), "hooks", "hooks")
    """Functions for the engine to call around its operations on the resource."""
    urn: str | None = _option(kinds.Kind())
    """Refer to the already registered resource with this URN, instead of registering one."""
    replace_on_changes: list[str] | None = _option(
        kinds.Names(), "replaceOnChanges", "replace_on_changes"
    )
    """Property paths whose changes cause a replacement instead of an update."""
    replacement_trigger: Input[Any] | None = _option(
        kinds.AnyValue(), "replacement_trigger", "replacement_trigger", "REPLACEMENT_TRIGGER"
    )
    """Replace the resource whenever this value changes."""
    plugin_download_url: str | None = _option(
        kinds.Text(), "pluginDownloadURL", "plugin_download_url"
    )
    """Where to download the default provider's plugin from."""
    retain_on_delete: bool | None = _option(kinds.Flag(), "retainOnDelete", "retain_on_delete")
    """On delete, remove the resource from the state but leave it in the cloud."""
    deleted_with: Resource | None = _option(
        kinds.OneResource(), "deletedWith", "deleted_with", "DELETED_WITH"
    )
    """Skip the provider's delete when this other resource is being deleted too."""
    replace_with: Sequence[Resource] | None = _option(
        kinds.ManyResources(), "replace_with", "replace_with", "REPLACE_WITH"
    )
    """Replace the resource whenever one of these is replaced."""
    hide_diffs: list[str] | None = _option(
        # It has no feature of its own, and REPLACE_WITH is the first that came after it.
        kinds.Names(),
        "hideDiffs",
        "hide_diff",
        "REPLACE_WITH",
    )
    """Property paths whose changes the CLI shows without details."""
    env_var_mappings: Mapping[str, str] | None = _option(
        kinds.TextMap(), "envVarMappings", since="3.220.0"
    )
    """For a provider resource: environment variables to pass to it under other names."""
    state_migrations: list[StateMigration] | None = _option(kinds.Many())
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
                kind, earlier = OPTIONS[name].kind, values[name]
                values[name] = (
                    kind.normalise(value) if earlier is None else kind.merge(earlier, value)
                )
    return merged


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
