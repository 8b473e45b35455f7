"""The program that the suites in this folder test. It declares its resources when imported."""

import pulumi
import pulumi_command as command
import pulumi_random as random

config = pulumi.Config()


class Service(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("shop:index:Service", name, {}, opts)
        child = pulumi.ResourceOptions(parent=self)
        self.password = random.RandomPassword(name, length=config.get_int("length", 8), opts=child)
        self.start = command.local.Command(
            name, create="start", environment={"PASSWORD": self.password.result}, opts=child
        )
        self.register_outputs({})


version = command.local.run(command="version").stdout
service = Service("web")
pet = random.RandomPet("pet", prefix=version, keepers={"stack": pulumi.get_stack()})
pulumi.export("name", pet.id)
