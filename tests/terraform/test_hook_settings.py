"""A hook's settings and mistakes in them, on the embedded monitor."""

import asyncio

import pytest

import pulumi_like as pulumi
from pulumi_like import terraform, testing
from tests.terraform.plugins.provisioners import Chore, announce


def thing(*hooks, name="it", **inputs):
    options = pulumi.ResourceOptions(hooks=pulumi.ResourceHookBinding(after_create=list(hooks)))
    return pulumi.CustomResource("test:index:Thing", name, inputs, options)


def logged(program):
    return [log.message for log in testing.run(program).logs]


def test_one_hook_serves_many_resources_and_may_be_async():
    async def greet(whom: str):
        await asyncio.sleep(0)
        yield f"hello\n{whom}"

    def program():
        hook = terraform.ProvisionerHook("greet", greet, {"whom": lambda self: self.whom})
        for name in "ab":
            thing(hook, name=name, whom=name)

    assert sorted(logged(program)) == ["(greet) a", "(greet) b", "(greet) hello", "(greet) hello"]


def test_the_whole_configuration_may_be_a_secret_output():
    def program():
        config = pulumi.Output.secret({"message": "hunter2"})
        thing(terraform.ProvisionerHook("say", announce, config))

    assert logged(program) == ["(say) [secret]"]


def test_a_preview_validates_and_does_not_provision():
    def program():
        thing(terraform.ProvisionerHook("chore", Chore, {"task": "dated"}))

    (log,) = testing.run(program, preview=True).logs
    assert "(chore) this task is going away" in log.message


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"config": "echo hello"}, "config must be a mapping, not str"),
        ({"config": lambda self: None}, "message: is required"),
        (
            {"config": {"message": "x"}, "connection": {"host": []}},
            r'connection\["host"\]: must be',
        ),
        ({"config": lambda self: {"message": undefined}}, "undefined"),  # noqa: F821
        ({"on_failure": "ignore"}, "must be 'fail' or 'continue'"),
        ({"cwd": "."}, "are for plugins"),
    ],
)
def test_a_mistake_fails_the_preview(arguments, message):
    with pytest.raises(Exception, match=message):
        testing.run(
            lambda: thing(terraform.ProvisionerHook("h", announce, **arguments)), preview=True
        )


def test_waiting_for_the_hooked_resource_s_own_output_is_reported_as_a_cycle():
    def program():
        hook = terraform.ProvisionerHook("say", announce, lambda _: {"message": it.id})
        it = thing(hook)

    with pytest.raises(Exception, match=r"(?s)waits for.*the provisioner 'say'|'say'.*waits for"):
        testing.run(program)
