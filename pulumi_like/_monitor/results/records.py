"""What a finished run says about one resource, call or message. Values are decoded when read."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from pulumi_like import _system
from pulumi_like._monitor.engine.cloud import FunctionRequest, Kind, Registration, Status
from pulumi_like._monitor.engine.providers import provider_urn
from pulumi_like._monitor.engine.transforms import property_dependencies
from pulumi_like._monitor.results.forms import DeclaredClasses
from pulumi_like._monitor.results.properties import (
    SHOWN_SECRETS,
    Items,
    Properties,
    freeze,
    suggest,
)
from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import UNKNOWN_STRING, decode_struct
from pulumi_like._protocol.masking import leaves_of
from pulumi_like._protocol.urn import STACK_TYPE
from pulumi_like._protocol.values import UNKNOWN, Unknown
from pulumi_like._rules.transform import explain as sdk_changes
from pulumi_like._rules.views.data import ResourceData, options_in
from pulumi_like._rules.views.props import Reader
from pulumi_like._rules.views.resource import ResourceView, option_of, props_of
from pulumi_like._runtime.site import USERS, owner_of
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import OPTIONS
from pulumi_like._sdk.model.options import Kind as OptionKind
from pulumi_like._sdk.model.resource import CustomResource, ProviderResource
from pulumi_like._sdk.model.shapes import ANY, Shape
from pulumi_like._sdk.resources.component import ComponentResource
from pulumi_like._sdk.values.names import Keys
from pulumi_like._sdk.values.sdk_lookup import look_up_shape

#: The kinds of option that a record shows as an empty map when they are not set.
_MAPS = (OptionKind.TIMEOUTS, OptionKind.HOOKS, OptionKind.TEXT_MAP)


class Log(NamedTuple):
    """A message that the CLI would have shown. `Stack.logs` lists them."""

    severity: str
    """"debug", "info", "warning" or "error"."""
    message: str
    """The text, with secrets masked."""
    urn: str = ""
    """The URN of the resource that the message is about, or "" for none."""


class Change(NamedTuple):
    """One edit that a transform made to a resource. `Resource.changes` lists them."""

    transform: str
    """The transform's name."""
    source: str
    """Where the transform is defined, as `file:line`."""
    kind: str
    """"property" or "option"."""
    path: str
    """A property's path in the provider's names, such as `tags.team`, or an option's name."""
    before: Any
    """The old value as JSON data with secrets masked, or None if it was not set."""
    after: Any
    """The new value in the same form, or None if it was removed."""


@dataclass(eq=False)
class Index:
    """What the records of one run share."""

    declared: DeclaredClasses
    root_directory: str
    changes: Mapping[str, list[sdk_changes.ExplainedEdit]]
    resources: dict[str, Resource] = field(default_factory=dict)
    #: Entered to load more of a provider SDK after the run, which must not meet another `pulumi`.
    importing: Callable[[], AbstractContextManager[object]] = nullcontext

    def some(self, urns: Iterable[str]) -> list[Resource]:
        return Items(self.resources[urn] for urn in sorted(set(urns)) if urn in self.resources)

    def provider(self, reference: str) -> Resource | None:
        return self.resources.get(provider_urn(reference))

    def relative(self, path: str) -> str:
        """A path from the project's folder, if it lies there or beside it, the same anywhere."""
        path, above = path.replace("/", os.sep), os.path.dirname(self.root_directory) + os.sep
        if path.startswith(above) and len(above) > 3 and owner_of(path) == USERS:
            path = os.path.relpath(path, self.root_directory)
        return path.removeprefix(self.root_directory + os.sep).replace(os.sep, "/")

    def source(self, position: pb.SourcePosition) -> str:
        if not position.uri:
            return ""
        path = os.path.normpath(_system.path_of(position.uri))
        return f"{self.relative(path)}:{position.line}"


class _Explaining:
    """Answers a wrong attribute with the ones that exist."""

    if not TYPE_CHECKING:  # or every misspelt name would pass a type checker

        def __getattr__(self, name: str) -> NoReturn:
            if name.startswith("_"):
                raise AttributeError(name)
            raise AttributeError(f"{type(self).__name__} has no {name!r}. {self._advice(name)}")

    def _advice(self, name: str) -> str:
        return suggest(name, (each for each in dir(self) if not each.startswith("_")))


class Frozen(_Explaining):
    def __deepcopy__(self, memo: object) -> Frozen:
        return self

    def __copy__(self) -> Frozen:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a run's records cannot be pickled; their inputs and snapshots can")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("the result of a run cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("the result of a run cannot be changed")


@dataclass(frozen=True, repr=False)
class Options(_Explaining):
    """A resource's options after inheritance and transforms, named as in `ResourceOptions`.

    What is not set is None or empty. Other resources appear as their records.
    """

    parent: Resource | None
    provider: Resource | None
    """The explicit provider, or None if the resource uses a default one."""
    providers: Mapping[str, Resource | None]
    depends_on: list[Resource]
    protect: bool | None
    retain_on_delete: bool | None
    delete_before_replace: bool | None
    deleted_with: Resource | None
    replace_with: list[Resource]
    replace_on_changes: list[str]
    replacement_trigger: Any
    ignore_changes: list[str]
    hide_diffs: list[str]
    additional_secret_outputs: list[str]
    aliases: list[Any]
    """Each alias as a URN, or as a dictionary of the parts that differ."""
    import_: str | None
    custom_timeouts: Mapping[str, str]
    """Durations by operation, such as `create`."""
    hooks: Mapping[str, list[str]]
    """The names of the hooks by event, such as `before_create`."""
    env_var_mappings: Mapping[str, str]
    version: str | None
    plugin_download_url: str | None

    def given(self) -> dict[str, Any]:
        """Return the options that are set, by name."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return {key: value for key, value in values.items() if value not in (None, [], {})}

    def __repr__(self) -> str:
        shown = {
            k: "..." if k == "replacement_trigger" else repr(v) for k, v in self.given().items()
        }
        return f"Options({', '.join(f'{key}={text}' for key, text in shown.items())})"


class _Registered(ResourceData):
    """A resource as the embedded monitor has it, decoded only as far as a test reads it."""

    def __init__(self, registration: Registration, index: Index) -> None:
        super().__init__(
            registration.urn, registration.type, registration.name, registration.custom
        )
        self._registration, self._index = registration, index
        base = CustomResource if self.custom else ComponentResource
        self.cls = index.declared.class_of(self.urn) or (
            ProviderResource if registration.kind == "provider" else base
        )

    @cached_property
    def shape(self) -> Shape:  # type: ignore[override]
        node = self._index.declared.nodes.get(self.urn)
        with self._index.importing():
            return look_up_shape(node or Node(None, self.type, self.name, self.urn, True)) or ANY

    @cached_property
    def inputs(self) -> Mapping[str, Any]:  # type: ignore[override]
        return self._registration.inputs

    @cached_property
    def options(self) -> Mapping[str, Any]:  # type: ignore[override]
        return options_in(self._registration.request)


class _TestReader(Reader):
    """Shows an unknown value as `UNKNOWN`."""

    def _note_secret(self, plain: object, value: object, in_secret: bool) -> None:
        SHOWN_SECRETS.update(leaf for leaf in leaves_of(value) if not isinstance(leaf, bytes))


class Resource(Frozen, ResourceView):
    """The read-only record of one resource in a test's `Stack`, after all transforms."""

    _registration: Registration
    _index: Index

    def __init__(self, registration: Registration, index: Index) -> None:
        self.__dict__.update(_registration=registration, _index=index)

    def __repr__(self) -> str:
        return f"<{self.type} {self.name!r}>"

    def _advice(self, name: str) -> str:
        for table in ("inputs", "outputs"):
            if getattr(self, table)._has(name):
                return f"Write {table}[{name!r}]."
        if name in Options.__annotations__:
            return f"Write opts.{name}."
        return super()._advice(name)

    @property
    def urn(self) -> str:
        """The resource's URN."""
        return self._registration.urn

    @property
    def type(self) -> str:
        """The type token, such as `aws:s3/bucket:Bucket`."""
        return self._registration.type

    @property
    def name(self) -> str:
        """The name that the program gave the resource."""
        return self._registration.name

    @property
    def kind(self) -> Kind:
        """One of "custom", "component", "remote", "provider" and "read"."""
        return self._registration.kind

    @property
    def status(self) -> Status:
        """ "ok", or after a failed run possibly "failed", "skipped" or "pending"."""
        return self._registration.status

    @property
    def id(self) -> str | Unknown | None:
        """The resource's ID. It is None for a component, and `UNKNOWN` in a preview."""
        if not self._registration.custom:
            return None
        return UNKNOWN if self._registration.id in ("", UNKNOWN_STRING) else self._registration.id

    @cached_property
    def _data(self) -> ResourceData:
        return _Registered(self._registration, self._index)

    def _input_shape(self) -> Shape:
        return self._data.shape

    def _wire_keys(self, path: str) -> Keys:
        with self._index.importing():
            return super()._wire_keys(path)

    @property
    def custom(self) -> bool:
        """False for a component."""
        return self._registration.custom

    @cached_property
    def props(self) -> Any:
        """The inputs as a check reads them: under Python names, which are also attributes."""
        with self._index.importing():
            return props_of(self._data, _TestReader(None))

    @cached_property
    def inputs(self) -> Properties:
        """The inputs under their wire names, as the last transform left them."""
        return Properties(self._registration.inputs, self._index.declared.inputs(self.urn))

    @cached_property
    def outputs(self) -> Properties:
        """What the provider returned, or for a component what it gave to `register_outputs`."""
        outputs = self._registration.outputs
        plain = {} if outputs is None else decode_struct(outputs)
        if self.kind == "component":
            return Properties(plain)
        return Properties(plain, self._index.declared.outputs(self.urn))

    @property
    def parent(self) -> Resource | None:
        """The parent, or None for a resource directly under the stack."""
        parent = self._index.resources.get(self._registration.request.parent)
        return None if parent is None or parent.type == STACK_TYPE else parent

    @cached_property
    def children(self) -> list[Resource]:
        """The resources whose parent this is."""
        return Items(self._index.resources[child.urn] for child in self._registration.children)

    @property
    def provider(self) -> Resource | None:
        """The provider that manages it, which may be a default one."""
        return self._index.provider(self._registration.provider)

    @cached_property
    def dependencies(self) -> list[Resource]:
        """The resources that this one depends on, by `depends_on` or its inputs, sorted by URN."""
        return self._index.some(self._registration.request.dependencies)

    @cached_property
    def property_dependencies(self) -> Properties:
        """For each input, the resources that its value comes from."""
        by_key = property_dependencies(self._registration.request)
        found = {key: self._index.some(by_key.get(key, ())) for key in self.inputs}
        return Properties(found, self._index.declared.inputs(self.urn))

    @property
    def source(self) -> str:
        """The line that declares it, as `file:line`."""
        return self._index.source(self._registration.request.sourcePosition)

    @cached_property
    def changes(self) -> list[Change]:
        """The edits that transforms made to the resource, in order."""
        relative = self._index.relative
        return Items(
            Change(c.transform, f"{relative(c.file)}:{c.line}", c.kind, c.path, c.before, c.after)
            for c in self._index.changes.get(self.urn, ())
        )

    @cached_property
    def opts(self) -> Options:
        """The options, after inheritance and transforms."""
        names, view = [each.name for each in fields(Options)], self._index.resources.get
        values = {name: option_of(self._data, name, view, freeze) for name in names}
        values |= {n: Properties({}) for n in names if OPTIONS[n].kind in _MAPS and not values[n]}
        if values["provider"] and values["provider"]._registration.is_default_provider:
            values["provider"] = None
        values.update(parent=self.parent, depends_on=self.dependencies)
        return Options(**values)


class Invoke(Frozen):
    """One call of a provider's function, stream or method, after the invoke transforms."""

    _request: FunctionRequest
    _index: Index

    def __init__(self, request: FunctionRequest, index: Index) -> None:
        self.__dict__.update(_request=request, _index=index)

    def __repr__(self) -> str:
        return f"<{self.kind} {self.token} {self.args!r}>"

    @property
    def kind(self) -> str:
        """One of "invoke", "stream" and "method"."""
        return self._request.kind

    @property
    def token(self) -> str:
        """The token of the function or method."""
        return self._request.token

    @cached_property
    def args(self) -> Properties:
        """The arguments, as the last invoke transform left them."""
        return Properties(self._request.args)

    @cached_property
    def results(self) -> list[Properties]:
        """Each item of a stream, or else the one result. Empty if the call gave none."""
        form = self._index.declared.result(self.token)
        return Items(self._request.results, form)

    @property
    def result(self) -> Properties | None:
        """The result, or a stream's last item. None if the call gave none."""
        return self.results[-1] if self.results else None

    @property
    def mocked(self) -> bool:
        """False if nothing mocked the call, so that its result is only placeholders."""
        return self._request.mocked

    @property
    def provider(self) -> Resource | None:
        """The provider that was asked, which may be a default one."""
        return self._index.provider(self._request.provider)

    @property
    def resource(self) -> Resource | None:
        """The resource whose method was called, or None for a function."""
        receiver = self._request.receiver
        return self._index.resources[receiver.urn] if receiver else None

    @property
    def source(self) -> str:
        """The line that made the call, as `file:line`."""
        return self._index.source(self._request.source)
