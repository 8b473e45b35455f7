"""The resources that the engine shows a pack, as the evaluation of checks wants them.

The engine tells a pack less than a program knows. To read what is missing is an error, because an
empty value in its place would let a check pass for the wrong reason.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from pulumi_like._protocol import pb_analyzer as pb
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._protocol.urn import PROVIDER_PREFIX, STACK_TYPE
from pulumi_like._protocol.values import UNKNOWN
from pulumi_like._rules.views.data import ResourceData, class_for
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.resource import CustomResource
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import Shape
from pulumi_like._sdk.values.sdk_lookup import input_shape

#: The options that the engine shows a pack just as the program set them.
SHOWN_OPTIONS = (
    "protect",
    "ignore_changes",
    "delete_before_replace",
    "additional_secret_outputs",
    "provider",
)

Message = pb.AnalyzeRequest | pb.AnalyzerResource


def is_engines_own(message: Message) -> bool:
    """Whether it is the root, to which no rule applies, as in a program."""
    return message.type == STACK_TYPE


def is_default_provider(message: Message) -> bool:
    """The engine calls its providers `default`, or `default_` and a version."""
    is_provider = message.type.startswith(PROVIDER_PREFIX) and not message.options.parent
    return is_provider and message.name.partition("_")[0] == "default"


def untold(name: str) -> ProgramError:
    """The error for reading an option that is not among `SHOWN_OPTIONS`."""
    return ProgramError(
        f"a policy pack cannot read the option {name}; the engine shows it only parent, "
        f"{', '.join(SHOWN_OPTIONS)}"
    )


class Catalog:
    """What the pack has learnt of types, and of the resources that the engine has shown it."""

    def __init__(self, run: Run, is_of_a_state: bool) -> None:
        self._run = run
        #: `pulumi policy analyze` shows a saved state, which lacks `delete_before_replace`.
        self.is_of_a_state = is_of_a_state
        self._types: dict[tuple[str, bool], tuple[type, Shape, bool]] = {}
        #: Each resource's request to Analyze. It is kept serialized, to save memory.
        self._analyzed: dict[str, bytes] = {}
        self._declared_providers: set[str] = set()

    def remember(self, request: pb.AnalyzeRequest) -> None:
        """Keep a resource for the checks of its descendants, and for stack checks."""
        if request.type.startswith(PROVIDER_PREFIX):
            if is_default_provider(request):
                return
            self._declared_providers.add(request.urn)
        self._analyzed[request.urn] = request.SerializeToString()

    def request_for(self, urn: str) -> pb.AnalyzeRequest | None:
        """What Analyze was told of a resource. It never hears of one that is only read."""
        data = self._analyzed.get(urn)
        return None if data is None else pb.AnalyzeRequest.FromString(data)

    def has_seen(self, urn: str) -> bool:
        return urn in self._analyzed

    def find(self, urn: str) -> AnalyzedResource | None:
        request = self.request_for(urn)
        return None if request is None else AnalyzedResource(self, request)

    def describe(self, message: Message) -> tuple[type, Shape, bool]:
        """A resource's class, its inputs' shape and whether it is custom, as far as SDKs tell."""
        # The engine does not say what is a component, but it gives a component no provider.
        key = message.type, message.HasField("provider")
        if key not in self._types:
            node = Node(None, message.type, message.name, message.urn, custom=key[1])
            shape, cls = input_shape(self._run, node), class_for(node)
            self._types[key] = cls, shape, issubclass(cls, CustomResource)
        return self._types[key]

    def is_custom(self, message: Message) -> bool:
        return self.describe(message)[2]

    def shown_options(self, message: Message) -> dict[str, Any]:
        """Those of `SHOWN_OPTIONS` that are set. A default provider counts as none."""
        sent, provider = message.options, message.provider
        is_declared = provider.urn in self._declared_providers
        options = {
            "protect": sent.protect,
            "ignore_changes": list(sent.ignoreChanges),
            "additional_secret_outputs": list(sent.additionalSecretOutputs),
            "provider": provider.urn if is_declared else "",
        }
        options = {name: value for name, value in options.items() if value}
        if sent.deleteBeforeReplaceDefined:
            options["delete_before_replace"] = sent.deleteBeforeReplace
        return options


class _ShownOptions(Mapping[str, Any]):
    """A resource's options, of which only `SHOWN_OPTIONS` can be read."""

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values

    def __getitem__(self, name: str) -> Any:
        if name not in SHOWN_OPTIONS:
            raise untold(name)
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class AnalyzedResource(ResourceData):
    """A resource before it is created or changed, decoded only as far as a check reads it."""

    def __init__(self, catalog: Catalog, message: Message) -> None:
        self.cls, self.shape, is_custom = catalog.describe(message)
        super().__init__(message.urn, message.type, message.name, is_custom)
        self._catalog = catalog
        self._message = message
        self.parent = message.options.parent
        self.is_default_provider = is_default_provider(message)

    @cached_property
    def inputs(self) -> Mapping[str, Any]:  # type: ignore[override]
        return decode_struct(self._message.properties)

    @cached_property
    def options(self) -> Mapping[str, Any]:  # type: ignore[override]
        unsaved = {"delete_before_replace": UNKNOWN} if self._catalog.is_of_a_state else {}
        return _ShownOptions(self._catalog.shown_options(self._message) | unsaved)

    @property
    def dependencies(self) -> Sequence[str]:  # type: ignore[override]
        raise ProgramError("a policy pack is told of dependencies only in a check_stack")

    property_dependencies = dependencies  # type: ignore[assignment]


class DeployedResource(AnalyzedResource):
    """A resource at the end of the deployment, for stack checks."""

    _message: pb.AnalyzerResource

    def __init__(self, catalog: Catalog, message: pb.AnalyzerResource, preview: bool) -> None:
        super().__init__(catalog, message)
        self.parent = message.parent
        self.managed = catalog.has_seen(message.urn)
        self.outputs_incomplete = preview and self.custom

    @cached_property
    def inputs(self) -> Mapping[str, Any]:  # type: ignore[override]
        if (request := self._request) is None:
            raise ProgramError(f"the engine does not show a policy pack the inputs of {self}")
        return decode_struct(request.properties)

    def repeats(self, key: str) -> bool:
        """Whether an output is just what the input of its name was. This decodes nothing."""
        request, outputs = self._request, self._message.properties.fields
        return request is not None and request.properties.fields.get(key) == outputs.get(key)

    @cached_property
    def _request(self) -> pb.AnalyzeRequest | None:
        return self._catalog.request_for(self.urn)

    @cached_property
    def outputs(self) -> Mapping[str, Any]:  # type: ignore[override]
        return decode_struct(self._message.properties)

    @property
    def id(self) -> Any:
        """The engine leaves it out. No schema may give an output this name for anything else."""
        id_ = self.outputs.get("id") if self.custom else None
        if id_ or not self.custom:
            return id_
        if self.outputs_incomplete:
            return UNKNOWN
        raise ProgramError(
            f"the engine does not show a policy pack the ID of {self}; follow "
            "property_dependencies, or compare an output"
        )

    @property
    def dependencies(self) -> Sequence[str]:  # type: ignore[override]
        return self._message.dependencies

    @property
    def property_dependencies(self) -> Mapping[str, Sequence[str]]:  # type: ignore[override]
        return {name: each.urns for name, each in self._message.propertyDependencies.items()}
