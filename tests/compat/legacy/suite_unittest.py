"""Mocks set once at import time, as in Pulumi's testing guide."""

import asyncio
import unittest

import pulumi


class MyMocks(pulumi.runtime.Mocks):
    def new_resource(self, args):
        outputs = args.inputs
        if args.typ == "random:index/randomPassword:RandomPassword":
            outputs = {**outputs, "result": "hunter2", "bcrypt_hash": "snake_case is accepted"}
        return [args.name + "_id", outputs]

    def call(self, args):
        return {"stdout": "v1"} if args.token == "command:local:run" else {}


asyncio.set_event_loop(asyncio.new_event_loop())  # the official SDK needs this on Python 3.14
pulumi.runtime.set_config("project:length", "12")
pulumi.runtime.set_mocks(MyMocks(), preview=False)

import infra  # noqa: E402


class Resources(unittest.TestCase):
    @pulumi.runtime.test
    def test_inputs_come_back_as_outputs(self):
        def check(args):
            self.assertEqual(args, ["pet_id", "v1", {"stack": "stack"}, 12])

        pet = infra.pet
        return pulumi.Output.all(
            pet.id, pet.prefix, pet.keepers, infra.service.password.length
        ).apply(check)

    @pulumi.runtime.test
    def test_mocked_outputs_flow_into_other_resources(self):
        return infra.service.start.environment.apply(
            lambda environment: self.assertEqual(environment, {"PASSWORD": "hunter2"})
        )

    @pulumi.runtime.test
    def test_a_mock_may_use_python_names(self):
        return infra.service.password.bcrypt_hash.apply(lambda text: self.assertIn("snake", text))

    @pulumi.runtime.test
    def test_urns(self):
        prefix = "urn:pulumi:stack::project::"
        expected = [
            prefix + "pulumi:pulumi:Stack$shop:index:Service::web",
            prefix + "shop:index:Service$command:local:Command::web",
        ]
        urns = pulumi.Output.all(infra.service.urn, infra.service.start.urn)
        return urns.apply(lambda found: self.assertEqual(found, expected))

    @pulumi.runtime.test
    async def test_a_coroutine(self):
        self.assertEqual(await infra.pet.prefix.future(), "v1")

    def test_a_failed_check_fails_the_test_and_only_that_one(self):
        for body in (
            lambda: infra.pet.id.apply(lambda _: self.fail("returned")),
            lambda: [infra.pet.id.apply(lambda _: self.fail("not returned"))].clear(),
            lambda: self.fail("raised"),
        ):
            with self.assertRaisesRegex(AssertionError, "returned|raised"):
                pulumi.runtime.test(body)()
            pulumi.runtime.test(lambda: infra.pet.id)()

    def test_without_the_decorator(self):
        self.assertIsInstance(infra.Service("web").password.result, pulumi.Output)
