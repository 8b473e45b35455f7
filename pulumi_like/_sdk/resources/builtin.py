"""The resources that the engine provides by itself."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

from pulumi_like._protocol.urn import STACK_REFERENCE
from pulumi_like._protocol.values import UNKNOWN, Secret
from pulumi_like._runtime.core.cell import VALUE, Result, union
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.annotations import Input
from pulumi_like._sdk.model.decorators import input_type, type_token
from pulumi_like._sdk.model.options import ResourceOptions
from pulumi_like._sdk.model.output import Output, output_of
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.references import node_of
from pulumi_like._sdk.model.resource import CustomResource
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.values.deserialize import Deserializer
from pulumi_like._sdk.values.resource_outputs import plain_field

if TYPE_CHECKING:
    from pulumi_like._protocol import pb


@dataclass(repr=False)
class StackReferenceOutputDetails:
    """One output of another stack, as a plain value.

    Attributes:
        value: The value if it is not secret, otherwise None.
        secret_value: The value if it is secret, otherwise None.
    """

    value: Any | None = None
    secret_value: Any | None = None


class StackReference(CustomResource):
    """Reads the outputs of another stack.

    Args:
        name: The name of this resource. It is also the other stack's name, unless `stack_name` is
            given.
        stack_name: The other stack's name, as `<organization>/<project>/<stack>`.
        opts: Options for this resource.
    """

    name: Output[str]
    """The other stack's name."""
    outputs: Output[dict[str, Any]]
    """All outputs of the other stack. The whole map is secret if any of them is."""
    secret_output_names: Output[list[str]]
    """The names of the outputs that are secret."""

    def __init__(
        self, name: str, stack_name: str | None = None, opts: ResourceOptions | None = None
    ) -> None:
        target = stack_name or name
        shared = current_run("Declaring a resource").stack.referenced.get(name)
        if shared is not None and target == name and opts is None:  # `reference` has declared it
            vars(self).update(vars(shared.resource))
            return
        props = {"name": target, "outputs": None, "secret_output_names": None}
        opts = ResourceOptions.merge(opts, ResourceOptions(id=target))
        super().__init__(STACK_REFERENCE, name, props, opts)
        self._decoded: tuple[Any, Any] | None = None

    def translate_output_property(self, prop: str) -> str:
        """Return the attribute name for the engine's property `prop`."""
        return "secret_output_names" if prop == "secretOutputNames" else prop

    def get_output(self, name: Input[str]) -> Output[Any]:
        """Return the other stack's output `name`, as an Output of None if there is none.

        The result is secret only if that one output, or `name` itself, is secret.
        """
        return self._output(name, required=False)

    def require_output(self, name: Input[str]) -> Output[Any]:
        """Like `get_output`, but the Output fails with `KeyError` if there is no such output."""
        return self._output(name, required=True)

    async def get_output_details(self, name: str) -> StackReferenceOutputDetails:
        """Wait for the other stack's output `name`, and return it as a plain value.

        Use this where an Output will not do, for example to decide which resources to declare.
        """
        output = self.get_output(name)
        if await output.is_secret():
            return StackReferenceOutputDetails(secret_value=await output.future())
        return StackReferenceOutputDetails(value=await output.future())

    def _output(self, name: Input[str], required: bool) -> Output[Any]:
        run, node = current_run(), node_of(self)

        def steps() -> Steps[Result]:
            key, known, secret, sources = yield from flatten(name)
            state, sources = (yield node.state)[VALUE], union(node.alone, sources)
            outputs, secret_names = self._decoded = self._decoded or stack_outputs(state.outputs)
            if not known or outputs is UNKNOWN or (outputs is None and state.incomplete):
                return UNKNOWN, False, secret, sources
            outputs = run.improviser.opened(outputs) if run.improviser and outputs else outputs
            if required and key not in (outputs or ()):
                has = ", ".join(outputs or ()) or "none"
                raise KeyError(f"the stack {node.id} has no output {key!r}; it has {has}")
            receiver = Deserializer(run)
            receiver.secret = secret or key in secret_names
            value = (outputs or {}).get(key)
            if receiver.secret:
                run.secrets.add(value)
            value, known, secret, _ = receiver.result(value)
            return value, known, secret, sources

        return output_of(Job(run.jobs, steps(), "an output of {}", caller(), node).start())


def stack_outputs(fields: Mapping[str, pb.Value]) -> tuple[Any, Any]:
    """A stack's outputs, and the names of the secret ones."""
    outputs = plain_field(fields, "outputs")
    names = plain_field(fields, "secretOutputNames")
    if type(outputs) is Secret:
        outputs = outputs.value
        names = outputs if names is None else names
    return outputs, names if type(names) in (list, dict) else ()


@input_type
class StashArgs:
    """The arguments of a `Stash`.

    Attributes:
        input: The value to store.
    """

    input: Input[Any]

    if TYPE_CHECKING:

        def __init__(self, input: Input[Any]) -> None: ...


@type_token("pulumi:index:Stash")
class Stash(CustomResource):
    """A built-in resource that stores a value in the stack's state. It needs no provider.

    Call it as `Stash(name, input=value, opts=...)` or `Stash(name, StashArgs(value), opts)`.

    Raises:
        TypeError: No input was given.
    """

    input: Output[Any]
    """The value that the program passed most recently."""
    output: Output[Any]
    """The value of `input` when the stash was created. Later updates leave it unchanged."""

    @overload
    def __init__(
        self, resource_name: str, opts: ResourceOptions | None = None, input: Input[Any] = None
    ) -> None: ...
    @overload
    def __init__(
        self, resource_name: str, args: StashArgs, opts: ResourceOptions | None = None
    ) -> None: ...
    def __init__(self, resource_name: str, *args: Any, **kwargs: Any) -> None:
        typed = isinstance(args[0] if args else kwargs.get("args"), StashArgs)
        opts, value = (_from_args if typed else _from_keywords)(*args, **kwargs)
        super().__init__(
            "pulumi:index:Stash", resource_name, {"input": value, "output": None}, opts
        )


def _from_args(
    args: StashArgs, opts: ResourceOptions | None = None
) -> tuple[ResourceOptions | None, object]:
    return opts, args.input


def _from_keywords(
    opts: ResourceOptions | None = None, input: object = None
) -> tuple[ResourceOptions | None, object]:
    if input is None and not (opts and opts.urn):
        raise TypeError("a Stash needs an input")
    return opts, input
