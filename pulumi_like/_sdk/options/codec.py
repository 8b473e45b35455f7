"""The kinds of resource option: how each is put on the wire, and read back."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_value, encode_value
from pulumi_like._protocol.features import upgrade_advice
from pulumi_like._runtime.core.cell import VALUE
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.errors import EngineError, ProgramError
from pulumi_like._sdk.model import output_text, references, secrecy
from pulumi_like._sdk.model.hooks import ResourceHookBinding
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import (
    OPTIONS,
    UNCHANGED,
    Alias,
    CustomTimeouts,
    Kind,
    SentKey,
    by_key,
    check_provider,
    is_listing,
)
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.run import Run, find_run
from pulumi_like._sdk.model.shapes import ANY, Record, record_of
from pulumi_like._sdk.values import dependencies
from pulumi_like._sdk.values.names import parse_path, wire_path
from pulumi_like._sdk.values.serialize import Serializer

if TYPE_CHECKING:
    from pulumi_like._sdk.model.resource import Resource


class OptionError(ProgramError):
    """A bad option value. The message is the rest of a sentence that starts "the option X"."""


def _wrong(wanted: str, value: object) -> OptionError:
    return OptionError(f"takes {wanted}, not {type(value).__name__}")


def _text(value: object) -> Steps[str]:
    if type(value) is not str:
        value, known, secret, _ = yield from flatten(value)
        if not known or secret:
            raise OptionError("must be known in a preview, and cannot be secret")
        if not isinstance(value, str):
            raise _wrong("a string", value)
    if found := output_text.find(value, find_run()):
        raise OptionError(found[1])
    return value


def _items(value: object) -> Steps[list[object]]:
    if type(value) is not list:
        value = (yield from flatten(value))[VALUE]
        if not is_listing(value):
            raise _wrong("a list", value)
    return list(value)


class Codec:
    """How one kind of option is encoded and decoded.

    The base class itself is the kind of options, such as `parent`, that are never encoded because
    the registration handles them.
    """

    #: What a transform sees when the option is not set.
    empty: Callable[[], object] = type(None)

    def encode(self, run: Run, node: Node, value: object) -> Steps[object]:
        """Return the value for the option's field in the protobuf message."""
        raise NotImplementedError

    def decode(self, run: Run, wire: Any) -> object:
        """Convert the message's field back to the value that a program would give."""
        return wire


class Flag(Codec):
    def encode(self, run: Run, node: Node, value: object) -> Steps[bool | None]:
        if type(value) is not bool:
            value, known, _, _ = yield from flatten(value)
            if not known:
                raise OptionError("must be known in a preview")
            if value is not None and not isinstance(value, int):
                raise _wrong("True or False", value)
        return None if value is None else bool(value)


class Text(Codec):
    def encode(self, run: Run, node: Node, value: object) -> Steps[str]:
        text, reads = (yield from _text(value)), secrecy.READS.get()
        if reads and reads.has_read and run.secrets.exposed.are_in(text):
            raise OptionError("cannot be secret")
        return text


class TextMap(Codec):
    def encode(self, run: Run, node: Node, value: object) -> Steps[dict[str, str]]:
        if not isinstance(value, Mapping):
            raise _wrong("a dictionary", value)
        encoded = {}
        for key in value:
            encoded[(yield from _text(key))] = yield from _text(value[key])
        return encoded


class Many(Codec):
    """A list."""

    empty = list

    def decode(self, run: Run, wire: Iterable[Any]) -> Sequence[object]:
        return list(wire)


class Names(Many):
    """Property paths, in which a Python name at any depth stands for its wire name."""

    def encode(self, run: Run, node: Node, value: object) -> Steps[list[str]]:
        paths = []
        if run.settings.lenient and isinstance(value, str):
            value = list(value)
        for item in (yield from _items(value)):
            paths.append(self._wire_path(node, (yield from _text(item))))
        return paths

    def _wire_path(self, node: Node, path: str) -> str:
        shape = node.input_shape or ANY
        try:
            keys = parse_path(path)
        except ProgramError:
            return path  # for the engine to judge
        if isinstance(shape, Record) and keys[0] not in shape.fields:
            outputs = record_of(type(node.resource))
            shape = outputs if keys[0] in outputs.fields else shape
        return wire_path(path, shape, strict=False)


class OutputNames(Names):
    """Names of outputs. The engine passes over a path, so one stands for all of its output."""

    def encode(self, run: Run, node: Node, value: object) -> Steps[list[str]]:
        names = []
        for path in (yield from super().encode(run, node, value)):
            first = re.match(r"[^.\[]*", path)
            if first and first[0] not in ("", path):
                names.append(first[0])
                if isinstance(node.input_shape, Record):
                    continue  # or else the path may be an output's whole name
            names.append(path)
        return names


class OneResource(Codec):
    def encode(self, run: Run, node: Node, value: object) -> Steps[str]:
        if not references.is_resource(value):
            value = (yield from flatten(value))[VALUE]
        if not (references.is_resource(value) or references.is_mock(value)):
            raise _wrong("a resource", value)
        other = references.node_of(value)
        yield other.registered
        return other.urn

    def decode(self, run: Run, wire: str) -> Resource:
        return references.resource_of(references.node_for(run, wire))


class ManyResources(Many):
    def encode(self, run: Run, node: Node, value: object) -> Steps[list[str]]:
        urns = []
        for item in (yield from _items(value)):
            urns.append((yield from OneResource().encode(run, node, item)))
        return urns

    def decode(self, run: Run, wire: Iterable[str]) -> list[Resource]:
        return [references.resource_of(references.node_for(run, urn)) for urn in wire]


class Dependencies(ManyResources):
    def encode(self, run: Run, node: Node, value: object) -> Steps[list[str]]:
        nodes = yield from dependencies.named_by(value)
        return (yield from dependencies.wait_for(nodes, node))


class OneProvider(Codec):
    def encode(self, run: Run, node: Node, value: Any) -> Steps[str]:
        check_provider(value)
        return references.provider_reference(value)

    def decode(self, run: Run, wire: str) -> Resource:
        return references.provider_for(run, wire)


class ProvidersByPackage(Codec):
    empty = dict

    def encode(self, run: Run, node: Node, value: Any) -> Steps[dict[str, str]]:
        encoded = {}
        for package, provider in by_key(value).items():
            encoded[package] = yield from OneProvider().encode(run, node, provider)
        return encoded

    def decode(self, run: Run, wire: Mapping[str, str]) -> dict[str, Resource]:
        return {SentKey(key): references.provider_for(run, wire[key]) for key in sorted(wire)}


class Aliases(Many):
    def encode(self, run: Run, node: Node, value: object) -> Steps[list[pb.Alias]]:
        aliases = []
        for item in (yield from _items(value)):
            alias, known, _, _ = yield from flatten(item)
            if isinstance(alias, Alias):
                aliases.append(pb.Alias(spec=(yield from self._spec(alias))))
            elif known and alias is not None:
                aliases.append(pb.Alias(urn=(yield from _text(alias))))
        return aliases

    def _spec(self, alias: Alias) -> Steps[pb.Alias.Spec]:
        spec = pb.Alias.Spec()
        for name in ("name", "type_", "stack", "project"):
            if (given := getattr(alias, name)) not in (None, ...):
                setattr(spec, name.rstrip("_"), (yield from _text(given)))
        parent = alias.parent
        if parent is None:
            spec.noParent = True
        else:
            parent = getattr(parent, "urn", None) if references.is_resource(parent) else parent
            spec.parentUrn = "" if parent is ... else (yield from _text(parent))
        return spec

    def decode(self, run: Run, wire: Iterable[pb.Alias]) -> list[Alias | str]:
        def read(spec: pb.Alias.Spec) -> Alias:
            parent = None if spec.noParent else spec.parentUrn or UNCHANGED
            fields = (spec.name, spec.type, spec.stack, spec.project)
            name, type_, stack, project = (field or UNCHANGED for field in fields)
            return Alias(name, type_, parent, stack, project)

        return [read(alias.spec) if alias.HasField("spec") else alias.urn for alias in wire]


_OPERATIONS = ("create", "update", "delete", "read")
_DURATION = r"[-+]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|ms|s|m|h))+)"


class Timeouts(Codec):
    def encode(self, run: Run, node: Node, value: object) -> Steps[dict[str, str]]:
        if not isinstance(value, CustomTimeouts | Mapping):
            raise _wrong("a CustomTimeouts", value)
        encoded = {}
        for operation, given in (value if isinstance(value, Mapping) else vars(value)).items():
            if operation not in _OPERATIONS:
                raise OptionError(f"has no {operation!r}, only {', '.join(_OPERATIONS)}")
            if given is not None:
                duration = encoded[operation] = yield from _text(given)
                if duration and not re.fullmatch(_DURATION, duration):
                    raise OptionError(f'has {duration!r} for {operation}; write it like "5m30s"')
        return encoded

    def decode(self, run: Run, wire: pb.RegisterResourceRequest.CustomTimeouts) -> CustomTimeouts:
        return CustomTimeouts(*(getattr(wire, operation) or None for operation in _OPERATIONS))


class AnyValue(Codec):
    def encode(self, run: Run, node: Node, value: object) -> Steps[pb.Value | None]:
        serializer = Serializer(run, node.site, "option", node).add({"replacement_trigger": value})
        yield from serializer.finish()
        if not serializer.values:
            return None
        plain, reads = serializer.values["replacement_trigger"], secrecy.READS.get()
        plain = secrecy.hidden(run, plain) if reads and reads.has_read else plain
        encode_value(plain, encoded := pb.Value())
        return encoded

    def decode(self, run: Run, wire: pb.Value) -> object:
        return run.pipeline.show(decode_value(wire))


class HookNames(Codec):
    def encode(self, run: Run, node: Node, value: object) -> Steps[dict[str, list[str]]]:
        return run.pipeline.hooks.encode(value, node)

    def decode(
        self, run: Run, wire: pb.RegisterResourceRequest.ResourceHooksBinding
    ) -> ResourceHookBinding:
        return run.pipeline.hooks.decode(wire)


CODECS: dict[Kind, Codec] = {
    Kind.UNSENT: Codec(),
    Kind.FLAG: Flag(),
    Kind.TEXT: Text(),
    Kind.TEXT_MAP: TextMap(),
    Kind.VALUE: AnyValue(),
    Kind.TIMEOUTS: Timeouts(),
    Kind.RESOURCE: OneResource(),
    Kind.PROVIDER: OneProvider(),
    Kind.PROVIDERS: ProvidersByPackage(),
    Kind.HOOKS: HookNames(),
    Kind.FUNCTIONS: Many(),
    Kind.PATHS: Names(),
    Kind.OUTPUT_NAMES: OutputNames(),
    Kind.RESOURCES: ManyResources(),
    Kind.DEPENDENCIES: Dependencies(),
    Kind.ALIASES: Aliases(),
}


def encode_option(run: Run, node: Node, name: str, value: object) -> Steps[Any]:
    """An option's value on the wire. One that the engine would drop is an error."""
    option = OPTIONS[name]
    try:
        wire = yield from CODECS[option.kind].encode(run, node, value)
    except OptionError as error:
        raise ProgramError(f"the option {name} {error}") from None
    if option.feature and wire:
        run.engine.require(option.feature, f"the option {name}")
    if option.since and wire and not run.engine.has_deployment_info:
        request = pb.RequirePulumiVersionRequest(pulumi_version_range=f">={option.since}")
        try:
            yield from run.engine.ask("RequirePulumiVersion", request)
        except (ProgramError, EngineError):  # too old, or too old to be asked
            raise ProgramError(upgrade_advice(f"the option {name}")) from None
    return wire
