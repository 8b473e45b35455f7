"""Habits of real programs that lean on details of the official SDK."""

# ruff: noqa: F403, F405

import asyncio
import builtins
import copy
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Mapping, Optional, Sequence

import pulumi
import pulumi_aws as aws
import pulumi_random as random
from pulumi import *
from pulumi import log, runtime
from pulumi.asset import *
from pulumi.output import Input, Inputs, Output
from pulumi.resource import ResourceOptions


@dataclass
class SpokeArgs:
    cidr: str
    hub_id: pulumi.Input[str]
    zones: Optional[Sequence[Input[str]]] = None
    _cache: Optional[str] = None


class Spoke(pulumi.ComponentResource):
    vpc_id: Output[str]

    def __init__(self, name: str, args: SpokeArgs, opts: Optional[ResourceOptions] = None):
        super().__init__("shop:network:Spoke", name, vars(args), opts)
        self.args, self.name = args, name
        self.vpc = aws.ec2.Vpc(name, cidr_block=args.cidr, opts=ResourceOptions(parent=self))
        self.vpc_id = self.vpc.id
        subnets = aws.ec2.get_subnets_output(
            filters=[aws.ec2.GetSubnetsFilterArgs(name="vpc-id", values=[self.vpc.id])],
            opts=pulumi.InvokeOptions(parent=self),
        )
        subnets.ids.apply(self._add_routes)
        self.register_outputs({"vpc": self.vpc, "ids": subnets.ids})

    def _add_routes(self, ids):
        for index, id_ in enumerate(ids):
            aws.ec2.Route(
                f"{self._name}-{index}",
                aws.ec2.RouteArgs(route_table_id=id_, transit_gateway_id=self.args.hub_id),
                ResourceOptions(parent=self, delete_before_replace=True),
            )


@pulumi.input_type
class LetterArgs:
    queue_name: Input[str] = pulumi.property("queueName")


@pulumi.input_type
class QueueArgs:
    def __init__(self, *, queue_name: Input[str], dead_letter: Optional[Input[LetterArgs]] = None):
        pulumi.set(self, "queue_name", queue_name)
        if dead_letter is not None:
            pulumi.set(self, "dead_letter", dead_letter)

    @builtins.property
    @pulumi.getter(name="queueName")
    def queue_name(self) -> Input[str]: ...

    @builtins.property
    @pulumi.getter(name="deadLetter")
    def dead_letter(self) -> Optional[Input[LetterArgs]]: ...


@pulumi.output_type
class Wide:
    snake_case: Sequence[Optional[int]] = pulumi.property("snakeCase")


class Queue(pulumi.CustomResource):
    """Written by hand, with outputs that only annotations declare."""

    size: Output[int]
    wide: Output[Wide] = pulumi.property("wide")

    def __init__(self, name, args, opts=None):
        args = copy.copy(args)
        vars(args).update(size=None, wide=None)
        super().__init__("test:index:Thing", name, args, opts)


class Renaming(pulumi.CustomResource):
    def __init__(self, name, props: Inputs):
        super().__init__("test:index:Thing", name, {"wide": None, **props})

    def translate_input_property(self, prop):
        return {"first_name": "firstName"}.get(prop, prop)

    def translate_output_property(self, prop):
        return {"firstName": "first_name", "snakeCase": "snake_case"}.get(prop, prop)


class Wrapper(pulumi.ComponentResource):
    """Passes on the options it was given, and never registers outputs."""

    def __init__(self, name, opts):
        super().__init__("shop:index:Wrapper", name, None, opts)
        inner = copy.copy(opts)
        inner.parent = self
        inner.depends_on = [*inner.depends_on, hub]
        self.pet = random.RandomPet(name, opts=inner)


class TaggedBucket(aws.s3.Bucket):
    def __init__(self, name, **kwargs):
        super().__init__(name, tags={"made_by": type(self).__name__}, **kwargs)
        self.label = name


hub = aws.ec2transitgateway.TransitGateway("hub")
spoke = Spoke("spoke", SpokeArgs("10.1.0.0/16", hub.id))
queue = Queue("queue", QueueArgs(queue_name=hub.id, dead_letter={"queue_name": "dead"}))
renaming = Renaming("renaming", {"first_name": "a", "nested": [{"first_name": hub.id}]})
wrapper = Wrapper("wrapper", ResourceOptions(depends_on=[queue], ignore_changes=["keepers"]))
bucket = TaggedBucket("tagged", opts=ResourceOptions(retain_on_delete=True))

tags: Mapping[str, Any] = {"Project": get_project(), "Stack": get_stack()}
stack = StackReference(f"{get_organization()}/network/{get_stack()}")
table = aws.dynamodb.Table(
    resource_name="votes",
    attributes=[aws.dynamodb.TableAttributeArgs(name="Id", type="S")],
    read_capacity=1.0,
    tags=Output.all(stack.get_output("vpcId"), bucket.tags).apply(
        lambda both: {**tags, "Vpc": both[0], **both[1]}
    ),
)
aws.ecs.TaskDefinition(
    "task",
    family="app",
    cpu="256",
    container_definitions=Output.all(table=table.name, size=queue.size, pet=wrapper.pet.id).apply(
        lambda got: json.dumps([{"environment": [{"name": k, "value": v} for k, v in got.items()]}])
    ),
    volumes=stack.require_output("subnet_ids").apply(lambda ids: [{"name": i} for i in ids]),
)
aws.lb.Listener(
    "web",
    load_balancer_arn=Output.concat(bucket.arn, "/", bucket.id),
    default_actions=[
        table.arn.apply(
            lambda arn: aws.lb.ListenerDefaultActionArgs(type="forward", target_group_arn=arn)
        )
    ],
)
aws.ec2.SecurityGroup("empty", ingress=[], egress=None, tags={}, revoke_rules_on_delete=False)

policy = aws.iam.get_policy_document(statements=[{"resources": [bucket.arn]}])
aws.iam.Policy("blocking", policy=policy.json, path=hub.urn.apply(lambda _: None))
merged = ResourceOptions.merge(ResourceOptions(providers={"europe": aws.Provider("europe")}), None)
merged.depends_on.append(hub)
aws.sqs.Queue("by-package", opts=merged)

with ThreadPoolExecutor(2) as pool:
    names = list(pool.map(str.lower, ["A", "B"]))
pets = {name: random.RandomPet(name) for name in names}


async def describe():
    details = await stack.get_output_details("key")
    return [details.value, Output.secret(details.secret_value), await hub.urn.future()]


if not runtime.is_dry_run():
    bucket.id.apply(lambda id_: log.info(f"made {id_}", resource=bucket))
runtime.set_config("shop:late", "set by the program")

export("late", Config().require("late"))
export("details", describe())
export("task", asyncio.ensure_future(asyncio.sleep(0, "slept")))
export("pets", {name: pet.id for name, pet in pets.items()})
export("queue", [queue.size.apply(repr), queue.wide.snake_case, queue.wide])
export("renaming", [renaming.first_name, renaming.wide])
export("spoke", [spoke.vpc_id, spoke.cidr, spoke.args])
export("subclass", [bucket.label, bucket._name, bucket._type, bucket.tags["made_by"]])
export(
    "isinstance",
    [isinstance(hub.id, Output), isinstance(hub, Resource), isinstance(StringAsset(""), Asset)],
)
export("last", Output.from_input(names)[-1])
