"""However Outputs are combined, secrecy, unknownness and dependencies are never dropped.

Random expressions are evaluated twice: by the SDK, as far as the request for a resource that takes
the result, and by a model that is a few lines long.
"""

import asyncio
import json
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

import pulumi_like as pulumi
from pulumi_like import Output
from pulumi_like._protocol.values import contains_secret, contains_unknown, unwrap
from tests.runtime.harness import Thing, execute


class Model(NamedTuple):
    text: str
    known: bool = True
    secret: bool = False
    sources: frozenset = frozenset()

    def __add__(self, other):
        return Model(
            self.text + other.text,
            self.known and other.known,
            self.secret or other.secret,
            self.sources | other.sources,
        )


def leaves():
    """In a preview, where an ID is unknown."""
    public, private = Thing("public", "p"), Thing("private", Output.secret("s"))
    return {
        "constant": (Output.from_input("c"), Model("c")),
        "secret": (Output.secret("x"), Model("x", secret=True)),
        "output": (public.value, Model("p", sources=frozenset({"public"}))),
        "secret output": (private.value, Model("s", True, True, frozenset({"private"}))),
        "unknown": (Thing("new").id, Model("", False, False, frozenset({"new"}))),
    }


async def later(value):
    await asyncio.sleep(0)
    return value


def deferred(output):
    result, resolve = pulumi.deferred_output()
    resolve(output)
    return result


def through_an_invoke(output):
    return pulumi.runtime.invoke_output("test:index:echo", {"value": output})["value"]


SAME = {
    "apply": lambda a: a.apply(lambda text: text),
    "async apply": lambda a: a.apply(later),
    "awaitable": lambda a: Output.from_input(later(a)),
    "index": lambda a: Output.from_input([{"key": a}])[0]["key"],
    "attribute": lambda a: Output.all(key=a).key,
    "JSON": lambda a: Output.json_loads(Output.json_dumps({"key": [a]}))["key"][0],
    "recover": lambda a: a.recover(lambda _: "never"),
    "deferred": deferred,
}
JOINED = {
    "concat": Output.concat,
    "format": lambda a, b: Output.format("{}{b}", a, b=b),
    "all": lambda a, b: Output.all(a, b).apply("".join),
    "nested": lambda a, b: Output.from_input({"k": (a, [b])}).apply(
        lambda got: got["k"][0] + got["k"][1][0]
    ),
    "dumps": lambda a, b: Output.json_dumps([a, b]).apply(lambda text: "".join(json.loads(text))),
}
expressions = st.recursive(
    st.sampled_from(["constant", "secret", "output", "secret output", "unknown"]),
    lambda inner: (
        st.tuples(st.sampled_from([*SAME, "secret", "unsecret", "invoke"]), inner)
        | st.tuples(st.sampled_from([*JOINED, "chain"]), inner, inner)
    ),
    max_leaves=6,
)


def evaluate(expression, known):
    """The Output of an expression, and what the model says of it."""
    if isinstance(expression, str):
        return known[expression]
    operation, *operands = expression
    (a, first), *rest = (evaluate(operand, known) for operand in operands)
    if operation in SAME:
        return SAME[operation](a), first
    if operation == "invoke":  # it does not run before the resources behind its arguments exist
        return through_an_invoke(a), first._replace(known=first.known and not first.sources)
    if operation in ("secret", "unsecret"):
        return getattr(Output, operation)(a), first._replace(secret=operation == "secret")
    ((b, second),) = rest
    if operation in JOINED:
        return JOINED[operation](a, b), first + second
    # An apply that does not run cannot know what it would have returned.
    return a.apply(lambda text: Output.concat(text, b)), first + second if first.known else first


@settings(max_examples=200)
@given(expressions)
def test_the_request_carries_what_the_model_says(expression):
    models = []

    def program():
        output, model = evaluate(expression, leaves())
        models.append(model)
        Thing("sink", output)

    ran = execute(program, dry_run=True).succeeded()
    value, request = ran.values["sink"], ran.registered["sink"]
    sources = frozenset(urn.rpartition("::")[2] for urn in request.dependencies)
    known = not contains_unknown(value)
    (model,) = models
    assert (known, contains_secret(value), sources) == model[1:]
    assert set(request.propertyDependencies["value"].urns) == set(request.dependencies)
    assert not known or unwrap(value) == model.text
