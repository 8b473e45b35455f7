"""A stack's outputs as one class, which the stack exports and others read."""

from __future__ import annotations

import contextvars
import threading
from collections.abc import Mapping
from typing import Any, TypeVar

from pulumi_like._fields.errors import Issue, Path
from pulumi_like._fields.types import Type
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.paths import format_path
from pulumi_like._protocol.values import UNKNOWN, Secret, contains_secret
from pulumi_like._runtime.core.cell import VALUE, Cell
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output import Output, output_of
from pulumi_like._sdk.model.references import node_of
from pulumi_like._sdk.model.run import Run, current_run
from pulumi_like._sdk.model.stack import export
from pulumi_like._sdk.resources.builtin import StackReference, stack_outputs
from pulumi_like._sdk.running.context import SCOPE
from pulumi_like._sdk.values import models
from pulumi_like._sdk.values.serialize import Serializer

T = TypeVar("T")

_ONE_AT_A_TIME = threading.RLock()


def export_all(outputs: object, /, **fields: object) -> None:
    """Export each field of a dataclass or a pydantic object, under its Python name.

        export_all(Network(vpc_id=vpc.id, subnet_ids=[each.id for each in subnets]))

    Other stacks get the object back from `reference`. Any field may be given Outputs. Once they
    have their values, the run fails if one does not fit its field's type, or if a secret is in a
    field that is no `Output`.

    Args:
        outputs: The object. Or its class, where that would refuse an Output for a plain field, as
            pydantic and type checkers do.
        **fields: With a class, the values of its fields.

    Raises:
        TypeError: `outputs` is neither a dataclass nor a pydantic model, or has no such field.
    """
    run, site = current_run("export_all()"), caller()
    type_ = models.type_of(outputs if isinstance(outputs, type) else type(outputs), "export_all()")
    if isinstance(outputs, type):
        for name in fields.keys() - type_.fields.keys():
            raise TypeError(f"{outputs.__name__} has no field {name!r}")
        fields = {
            n: f.default() for n, f in type_.fields.items() if f.default and n not in fields
        } | fields
    elif fields:
        raise TypeError("export_all() takes an object, or a class and its fields")
    else:
        fields = {name: getattr(outputs, name) for name in type_.fields}
    for name, value in fields.items():
        export(name, value)

    def verify() -> Steps[None]:
        serializer = Serializer(run, site, "export").add(fields)
        yield from serializer.finish()
        checker = _Checker(lambda value, secret: Output.from_input(None))
        checker.load(type_, serializer.values, ())
        if checker.issues:
            raise _misfit("the exports", type_, checker.issues)

    Job(run.jobs, verify(), "", site, required=True).start()


class _Checker(models.Loader):
    def construct(
        self, type_: Type, arguments: dict[str, object], keys: Mapping[str, str], path: Path
    ) -> object:
        return object()  # the class's own code could not cope with unknown values


def _misfit(subject: str, type_: Type, issues: list[Issue]) -> ProgramError:
    lines = "".join(f"\n  {format_path(path)} {message}".rstrip() for path, message in issues)
    return ProgramError(f"{subject} do not fit {type_.python.__name__}:{lines}")


def reference(cls: type[T], stack: str) -> T:
    """Wait for another stack's outputs, and return them as an instance of a class.

        network = reference(Network, "acme/network/prod")
        for subnet in network.subnet_ids: ...

    A field typed `Output[T]` gets an Output, which is secret if the stack's output is. Other fields
    get plain values. Outputs that the class has no field for are left out.

    Args:
        cls: A dataclass or a pydantic model, usually the one that the stack gives to `export_all`.
        stack: The stack's name, as `<organization>/<project>/<stack>`. However often it is
            referenced, the program has one `StackReference` of that name, with no parent.

    Raises:
        RunError: An output is missing or of another type, or a secret one has a plain field.
    """
    type_, run = models.type_of(cls, "reference()"), current_run("reference()", needs_engine=True)
    with _ONE_AT_A_TIME:
        node = contextvars.copy_context().run(_stack_reference, run, stack)
    state = run.waits.block(node.state)[VALUE]
    outputs, secret_names = stack_outputs(state.outputs)
    if outputs is UNKNOWN or (outputs is None and state.incomplete):
        if plain := [name for name, field in type_.fields.items() if not field.type.eventual]:
            mock = ", ".join(f"{name}: ..." for name in type_.fields)
            raise ProgramError(
                f"the outputs of the stack {stack!r} are unknown, and {cls.__name__} needs plain "
                f"values for {', '.join(plain)}. In a test or an offline preview, mock them as "
                f'stack_references: {{"{stack}": {{{mock}}}}}'
            )
        outputs = dict.fromkeys(type_.fields, UNKNOWN)
    elif run.improviser and outputs and (opened := run.improviser.opened(outputs)) is not outputs:
        outputs = {name: _fitted(field.type, opened[name]) for name, field in type_.fields.items()}
    given = {
        name: Secret(value) if name in secret_names and not contains_secret(value) else value
        for name, value in (outputs or {}).items()
    }

    def make_output(value: object, secret: bool) -> Output[Any]:
        if secret:
            run.secrets.add(value)
        return output_of(Cell((value, value is not UNKNOWN, secret, node.alone)))

    loader = models.Loader(make_output)
    loaded: T = loader.load(type_, given, ())
    if loader.issues:
        raise _misfit(f"the outputs of the stack {stack!r}", type_, loader.issues)
    return loaded


def _fitted(type_: Type, made_up: Any, above: tuple[object, ...] = ()) -> object:
    """A made-up output, which can pass for anything, as a plain value of a type."""
    if type_.eventual or type_.kind == "union":
        return _fitted(type_.members[0], made_up, above)
    if type_.kind == "object":
        fields = (
            each for each in type_.fields.values() if each.required or type_.python not in above
        )
        return {f.name: _fitted(f.type, made_up[f.name], (*above, type_.python)) for f in fields}
    if type_.kind in ("list", "set", "map"):
        keys = () if type_.element.python in above else made_up
        items = {str(key): _fitted(type_.element, made_up[key], above) for key in keys}
        return items if type_.kind == "map" else list(items.values())
    if type_.choices or type_.kind == "boolean":
        choices = type_.choices or (False, True)
        return choices[int(made_up) % len(choices)]
    return int(made_up) if type_.kind in ("integer", "number") else str(made_up)


def _stack_reference(run: Run, stack: str) -> Node:
    """In no scope, so that it does not matter who asks first."""
    SCOPE.set(None)
    if not isinstance(stack, str):
        raise TypeError(f"a stack's name must be a string, not {type(stack).__name__}")
    urn = urns.build(run.settings.stack, run.settings.project, "", urns.STACK_REFERENCE, stack)
    if (node := run.nodes.get(urn)) is None or node.options.get("id") != stack:
        node = run.stack.referenced[stack] = node_of(StackReference(stack))
    return node
