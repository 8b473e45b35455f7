"""Deep values, long chains, and many runs in one process."""

import gc
import time
import weakref

import pytest

import pulumi_like as pulumi
from pulumi_like import Output
from pulumi_like._protocol.values import Secret
from tests.sdk.harness import error_of, run, thing, value_of


def nested(levels, innermost):
    for _ in range(levels):
        innermost = {"k": innermost}
    return innermost


def test_a_deep_value_goes_out_comes_back_and_is_exported():
    def make():
        sent = thing("a", {"value": nested(390, Output.secret(1))})
        return Output.json_dumps(thing("b", {"value": sent.value}).value)

    assert value_of(make) == Secret('{"k": ' * 390 + "1" + "}" * 390)


@pytest.mark.parametrize(
    "use", [Output.from_input, lambda v: thing("a", {"v": v}), lambda v: pulumi.export("v", v)]
)
def test_a_value_beyond_the_limit_is_refused(use):
    assert "more than 400 levels" in error_of(lambda: use(nested(2000, 1)))


def test_a_failure_at_the_start_of_a_long_chain_is_reported_once_and_briefly():
    def program():
        output = thing("a").id.apply(lambda _: 1 / 0)
        for _ in range(5000):
            output = output.apply(str)
        thing("b", {"value": output})

    error = error_of(program)
    assert "ZeroDivisionError" in error
    assert len(error.splitlines()) < 10


def test_a_finished_run_keeps_none_of_its_resources_alive():
    declared = []

    def program():
        pulumi.register_stack_transform(lambda args: None)
        resource = thing("a", {"key": Output.secret("k")})
        declared.append(weakref.ref(resource))
        pulumi.export("it", resource.key.apply(lambda _: pulumi.runtime.invoke("acme:a:get", {})))

    for _ in range(3):
        run(program)
    for _ in range(50):  # the watchdog's thread lets go of a run at its next round
        gc.collect()
        if not any(reference() for reference in declared):
            break
        time.sleep(0.1)
    assert [reference() for reference in declared] == [None] * 3


@pytest.mark.parametrize("form", ["official", "selecting"])
def test_what_a_transform_was_shown_is_freed_without_the_collector(form):
    shown, alive = [], []

    def program():
        def look(resource):
            shown.append(weakref.ref(resource.opts))

        if form == "official":
            pulumi.register_stack_transform(look)
        else:
            pulumi.transform("*")(look)
        first = thing("a")
        thing("b", {"after": first.id}).id.apply(lambda _: alive.append(shown[0]() is not None))

    gc.disable()
    try:
        run(program)
    finally:
        gc.enable()
    assert alive == [False]
