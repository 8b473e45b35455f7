"""A small provider SDK, written the way generated ones are."""

import enum
from collections.abc import Mapping, Sequence

import pulumi_like as pulumi


def fields(**annotations):
    """A class body with a getter for each field. A pair gives the wire name too."""

    def getter(name, declared):
        wire, annotation = declared if isinstance(declared, tuple) else (name, declared)

        def read(self):
            return pulumi.get(self, name)

        read.__annotations__["return"] = annotation
        return property(pulumi.getter(name=wire)(read))

    return {name: getter(name, declared) for name, declared in annotations.items()}


def record(name, decorator, **annotations):
    def store(self, **values):
        for key, value in values.items():
            pulumi.set(self, key, value)

    return decorator(type(name, (), {"__init__": store, **fields(**annotations)}))


class Tier(str, enum.Enum):
    SMALL = "small"
    LARGE = "large"


Endpoint = record("Endpoint", pulumi.output_type, host_ip=("hostIP", str), port=int)
Identity = record(
    "Identity",
    pulumi.output_type,
    account_id=("accountId", str),
    zones=Sequence[str],
    region=str | None,
)
Login = record("Login", pulumi.output_type, user_name=("userName", str))

SETTABLE = {
    "multi_az": ("multiAz", bool | None),
    "password": str | None,
    "policy": str | None,
    "tags": Mapping[str, str] | None,
}
COMPUTED = {
    "arn": str,
    "port": int,
    "tier": Tier,
    "cluster_ip": ("clusterIP", str),
    "endpoints": Sequence[Endpoint],
    "primary": Endpoint | None,
}
DatabaseArgs = record("DatabaseArgs", pulumi.input_type, **SETTABLE)


@pulumi.type_token("cloud:db/database:Database")
class Database(type("Fields", (pulumi.CustomResource,), fields(**SETTABLE, **COMPUTED))):
    def __init__(self, name, opts=None, **inputs):
        props = DatabaseArgs(**dict.fromkeys(COMPUTED), **dict.fromkeys(SETTABLE) | inputs)
        super().__init__("cloud:db/database:Database", name, props, opts)

    def login(self, role):
        args = {"__self__": self, "role": role}
        return pulumi.runtime.call("cloud:db/database:Database/login", args, res=self, typ=Login)


@pulumi.type_token("cloudx:index:Cluster")
class Cluster(pulumi.ComponentResource):
    url: pulumi.Output[str]
    database: pulumi.Output[Database]

    def __init__(self, name, **inputs):
        props = {"url": None, "database": None, **inputs}
        super().__init__("cloudx:index:Cluster", name, props, remote=True)


class Databases(pulumi.runtime.ResourceModule):
    def version(self):
        return None

    def construct(self, name, typ, urn):
        return Database(name, pulumi.ResourceOptions(urn=urn))


pulumi.runtime.register_resource_module("cloud", "db/database", Databases())


def get_identity(region=None):
    args = {"region": region}
    return pulumi.runtime.invoke("cloud:index/getIdentity:getIdentity", args, typ=Identity).value


def group(name, **options):
    return pulumi.ComponentResource("my:index:Group", name, None, pulumi.ResourceOptions(**options))


def database(name="db", inputs=None, **options):
    return Database(name, pulumi.ResourceOptions(**options), **(inputs or {}))
