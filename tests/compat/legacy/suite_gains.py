"""What tests written for the official mocks gain on pulumi_like. These fail on the official SDK."""

import asyncio
import threading
import time

import pulumi
import pytest
from pulumi.runtime import set_mocks
from suite_pytest import Recorder, value

# A library may do this when it is imported, before any mocks are set.
IMPORTED_WITH = pulumi.get_stack(), pulumi.Config().get("absent", "default")


@pytest.fixture
def mocks():
    set_mocks(recorder := Recorder())
    return recorder


def thing(name, opts=None, **props):
    return pulumi.CustomResource("shop:index:Thing", name, props, opts)


def stamp(label):
    def transform(args):
        order = [*args.props.get("order", []), label]
        return pulumi.ResourceTransformResult({**args.props, "order": order}, args.opts)

    return transform


def test_settings_have_defaults_before_any_mocks():
    assert IMPORTED_WITH == ("stack", "default")


@pytest.mark.parametrize("repeat", range(2))
def test_transforms_run_in_the_engine_s_order_and_do_not_leak(mocks, repeat):
    pulumi.runtime.register_resource_transform(stamp("stack"))
    options = pulumi.ResourceOptions(transforms=[stamp("parent")])
    group = pulumi.ComponentResource("shop:index:Group", "group", {}, options)
    child = thing("child", pulumi.ResourceOptions(group, transforms=[stamp("own")]), order=[])
    assert value(child.order) == ["own", "parent", "stack"]
    assert mocks.resources["child"].inputs == {"order": ["own", "parent", "stack"]}


def test_a_transform_may_invoke_and_invoke_transforms_run(mocks):
    mocks.answer = {"region": "east"}

    def locate(args):
        args.props["region"] = pulumi.runtime.invoke("shop:index:where", {}).value["region"]

    pulumi.runtime.register_invoke_transform(
        lambda args: pulumi.InvokeTransformResult({"added": True}, args.opts)
    )
    pulumi.runtime.register_resource_transform(locate)
    assert value(thing("a", region=None).region) == "east"
    assert mocks.called.args == {"added": True}


def test_a_transform_that_raises_fails_the_test_with_its_own_exception(mocks):
    options = pulumi.ResourceOptions(transforms=[lambda args: 1 / 0])
    with pytest.raises(ZeroDivisionError):
        pulumi.runtime.test(lambda: thing("a", options).id)()
    pulumi.runtime.test(lambda: thing("b"))()
    assert list(mocks.resources) == ["b"]


def test_a_resource_method_is_answered_by_call(mocks):
    mocks.answer = {"text": "described"}
    resource = thing("a")
    result = pulumi.runtime.call("shop:index:Thing/describe", {"__self__": resource}, resource)
    assert value(result) == {"text": "described"}


def test_a_stall_fails_one_test_instead_of_hanging(mocks):
    never, _ = pulumi.deferred_output()
    with pytest.raises(Exception, match="nothing can make progress"):
        pulumi.runtime.test(lambda: thing("stuck", size=never).id)()
    assert value(thing("next").id) == "next-id"


def test_a_deferred_output_may_be_resolved_after_a_blocking_call(mocks):
    later, resolve = pulumi.deferred_output()
    waiting = thing("waiting", size=later)
    pulumi.runtime.invoke("shop:index:where", {})
    resolve(pulumi.Output.from_input(3))
    assert value(waiting.size) == 3


def test_outputs_outlive_their_mocks(mocks):
    earlier = thing("earlier", size=1)
    set_mocks(second := Recorder())
    assert value(thing("later", size=earlier.size).size) == 1
    assert (list(mocks.resources), list(second.resources)) == (["earlier"], ["later"])


def test_mocks_may_be_set_inside_a_decorated_test():
    mocks = Recorder()

    @pulumi.runtime.test
    def body():
        set_mocks(mocks, stack="inner")
        thing(pulumi.get_stack())

    body()
    assert list(mocks.resources) == ["inner"]


def test_any_event_loop_or_thread_may_wait_for_outputs(mocks):
    async def main(name):
        slow = asyncio.ensure_future(asyncio.sleep(0.01, name))
        assert await thing(name, size=slow).size.future() == name
        thing(f"{name}-unawaited")
        await asyncio.sleep(0)
        return f"{name}-unawaited" in mocks.resources

    results = [asyncio.run(main("first"))]
    thread = threading.Thread(target=lambda: results.append(asyncio.run(main("second"))))
    thread.start()
    thread.join()
    assert results == [True, True]
    assert value(thing("after").id) == "after-id"


def test_blocking_on_a_future_of_the_loop_that_is_held_up_is_an_error(mocks):
    async def main():
        pulumi.runtime.invoke("shop:index:where", {"a": asyncio.ensure_future(asyncio.sleep(1))})

    with pytest.raises(Exception, match="nothing can make progress"):
        asyncio.run(main())


def test_a_failure_that_no_test_waited_for_is_logged_when_mocks_change(mocks, caplog):
    thing("a").id.apply(lambda _: 1 / 0)
    set_mocks(mocks)
    pulumi.runtime.test(lambda: None)()
    assert "ZeroDivisionError" in caplog.text


def test_a_test_leaves_a_failing_apply_behind():
    set_mocks(Recorder())
    thing("a").id.apply(lambda _: 1 / 0)


def test_the_next_test_does_not_answer_for_it():
    pulumi.runtime.sync_await._sync_await(pulumi.runtime.stack.wait_for_rpcs())
    pulumi.runtime.test(lambda: thing("b").id)()


def test_resources_that_no_test_waited_for_never_reach_the_next_mocks():
    class Slow(Recorder):
        def new_resource(self, args):
            time.sleep(0.11)
            return super().new_resource(args)

    set_mocks(slow := Slow())
    thing("second", after=thing("first").id)
    set_mocks(later := Recorder())
    value(thing("third").id)
    assert (list(slow.resources), list(later.resources)) == (["first", "second"], ["third"])


def test_python_names_work_at_any_depth_of_a_result(mocks):
    @pulumi.output_type
    class Record:
        record_name: str = pulumi.property("recordName")

    @pulumi.output_type
    class Result:
        first_record: Record = pulumi.property("firstRecord")

    mocks.answer = {"first_record": {"record_name": "x"}}
    result = pulumi.runtime.invoke("shop:index:find", {}, typ=Result).value
    assert result.first_record.record_name == "x"
