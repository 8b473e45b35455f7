"""Component libraries, run for real on the embedded monitor."""

import enum
from dataclasses import dataclass, field
from typing import TypedDict

import pytest

import pulumi_like as pulumi
from pulumi_like import Input, Output, ResourceOptions, provider, testing


class Tier(enum.Enum):
    FREE = "free"
    PAID = "paid"


class Rule(TypedDict):
    from_port: int
    cidr_block: Input[str]


@dataclass
class Address:
    host_name: Input[str]
    port: int


@dataclass
class ServiceArgs:
    image_name: Input[str]
    replicas: int = 1
    tier: Tier = Tier.FREE
    rules: list[Rule] = field(default_factory=list)
    labels: Input[dict[str, str]] | None = None
    password: Input[str] | None = provider.field(default=None, secret=True)  # noqa: RUF009


received = []


class Service(pulumi.ComponentResource):
    public_address: Output[Address]

    def __init__(self, name: str, args: ServiceArgs, opts: ResourceOptions | None = None):
        super().__init__("lib:index:Service", name, None, opts)
        received.append(args)
        if args.replicas < 0:
            raise pulumi.InputPropertyError("replicas", "cannot be negative")
        inputs = {"image": args.image_name, "rules": args.rules, "password": args.password}
        self._pod = pulumi.CustomResource(
            "k:index:Pod", name, {**inputs, "ip": None}, ResourceOptions(parent=self)
        )
        self.public_address = Output.from_input(Address(self._pod.ip, 80))

    @provider.method
    def url_for(self, path: Input[str], scheme: str = "https") -> Output[str]:
        return Output.format("{}://{}{}", scheme, self._pod.ip, path)

    @provider.method
    def add_sidecar(self, name: str) -> Output[Address]:
        pod = pulumi.CustomResource("k:index:Pod", name, {"ip": None}, ResourceOptions(parent=self))
        return pod.ip.apply(lambda ip: Address(ip, 81))


class Monitor(pulumi.ComponentResource):
    target: Output[str]

    def __init__(self, name: str, service: Service, opts: ResourceOptions | None = None):
        super().__init__("lib:index:Monitor", name, None, opts)
        self.target = service.public_address["hostName"]


class Forgetful(pulumi.ComponentResource):
    promised: Output[str]

    def __init__(self, name: str, opts: ResourceOptions | None = None):
        super().__init__("lib:index:Forgetful", name, None, opts)


class Careless(pulumi.ComponentResource):
    address: Output[Address]

    def __init__(self, name: str, opts: ResourceOptions | None = None):
        super().__init__("lib:index:Careless", name)
        self.address = Output.secret({"host_name": "db", "port": "80", "prot": 80})


class Tagging(pulumi.ComponentResource):
    """Its transform is called for children that the program adds after Construct has returned."""

    group: Output[pulumi.ComponentResource]

    def __init__(self, name: str, label: str, opts: ResourceOptions | None = None):
        def tag(args):
            if args.custom:
                args.props["label"] = label
                pulumi.ComponentResource("lib:index:Receipt", f"for-{args.name}")

        super().__init__("lib:index:Tagging", name, None, opts)
        tagged = ResourceOptions(parent=self, transforms=[tag])
        self.group = Output.from_input(
            pulumi.ComponentResource("lib:index:Group", name, None, tagged)
        )


library = provider.Provider("lib", components=[Service, Monitor, Forgetful, Careless, Tagging])


def remote(type_, name, opts=None, **inputs):
    return pulumi.ComponentResource(f"lib:index:{type_}", name, inputs, opts, remote=True)


def run(program, **options):
    received.clear()
    pods = {"k:index:Pod": lambda pod: {"ip": f"ip-of-{pod.name}"}}
    return testing.run(program, providers=[library], outputs=pods, **options)


def test_plain_arguments_arrive_as_the_declared_types_with_defaults():
    rules = [{"fromPort": 22, "cidrBlock": "::/0"}]
    labels = {"keepMy_Case": "x"}
    run(lambda: remote("Service", "s", imageName="web", tier="paid", rules=rules, labels=labels))
    assert received == [
        ServiceArgs("web", 1, Tier.PAID, [{"from_port": 22, "cidr_block": "::/0"}], labels)
    ]


def test_secrecy_and_dependencies_cross_in_both_directions():
    def program():
        net = pulumi.CustomResource("k:index:Net", "net")
        rules = [{"fromPort": 22, "cidrBlock": Output.secret(net.id)}]
        service = remote(
            "Service", "s", imageName="a", rules=rules, password="x", publicAddress=None
        )
        pulumi.CustomResource("k:index:Dns", "dns", {"to": service.publicAddress})

    stack = run(program)
    pod = stack.one("k:index:Pod")
    assert received[0].rules[0]["from_port"] == 22
    assert isinstance(received[0].rules[0]["cidr_block"], Output)
    assert pod.inputs.is_secret("rules")
    assert pod.inputs.is_secret("password")
    assert not pod.inputs.is_secret("image")
    assert [each.name for each in pod.dependencies] == ["net"]
    dns = stack.one("k:index:Dns")
    assert dns.inputs["to"] == {"hostName": "ip-of-s", "port": 80}
    assert pod in dns.dependencies


def test_an_unknown_argument_is_an_output_in_a_preview():
    def program():
        remote("Service", "s", imageName=pulumi.CustomResource("k:index:Image", "image").id)

    assert run(program, preview=True).one("k:index:Pod").inputs["image"] == testing.UNKNOWN


def test_an_output_for_a_plain_annotation_is_pointed_out():
    def program():
        later = pulumi.CustomResource("k:index:Net", "net").id
        rules = [{"fromPort": Output.secret(22), "cidrBlock": later}]
        labels, replicas = {"a": later}, Output.from_input(2)
        remote("Service", "s", imageName=later, rules=rules, labels=labels, replicas=replicas)

    [warning] = run(program).warnings
    assert "the input rules[0].from_port is secret or comes from a resource" in warning


def test_dropped_options_and_outputs_that_belie_their_types_are_pointed_out():
    options, unknown, mistyped = run(lambda: remote("Careless", "c")).warnings
    assert "Careless does not pass its options on" in options
    assert "the output address.prot: is not a known field; did you mean 'port'?" in unknown
    assert "the output address.port: must be a whole number, not a string" in mistyped


def test_the_callers_options_reach_the_component_and_its_children():
    def program():
        cluster = pulumi.ProviderResource("k", "cluster")
        group = pulumi.ComponentResource("my:index:Group", "group")
        options = ResourceOptions(parent=group, protect=True, providers=[cluster])
        remote("Service", "s", options, imageName="web")

    pod = run(program).one("k:index:Pod")
    assert (pod.parent.name, pod.parent.parent.name) == ("s", "group")
    assert pod.opts.protect
    assert pod.opts.provider.name == "cluster"


def test_methods_run_on_the_object_that_was_constructed():
    def program():
        for name in "ab":
            service = remote("Service", name, imageName="web")
            for method, args in (("urlFor", {"path": "/x"}), ("addSidecar", {"name": name * 2})):
                token = f"lib:index:Service/{method}"
                result = pulumi.runtime.call(token, {"__self__": service, **args}, service)
                pulumi.export(f"{name}.{method}", result)

    stack = run(program)
    assert stack.outputs["a.urlFor"] == {"result": "https://ip-of-a/x"}
    assert stack.outputs["b.urlFor"] == {"result": "https://ip-of-b/x"}
    assert stack.outputs["b.addSidecar"] == {"hostName": "ip-of-bb", "port": 81}


def test_a_component_can_be_the_argument_of_another():
    def program():
        service = remote("Service", "s", imageName="web")
        pulumi.export("target", remote("Monitor", "m", service=service, target=None).target)

    assert run(program).outputs["target"] == "ip-of-s"


def test_each_components_transform_outlives_its_construct_call():
    def add_pod(urn):
        name = urn.rpartition("::")[2]
        group = pulumi.ComponentResource("lib:index:Group", name, None, ResourceOptions(urn=urn))
        pulumi.CustomResource("k:index:Pod", name, {}, ResourceOptions(parent=group))

    def program():
        for label in "abc":
            remote("Tagging", label, label=label, group=None).group.apply(add_pod)

    stack = run(program)
    assert {pod.name: pod.inputs["label"] for pod in stack.all("k:index:Pod")} == dict(
        zip("abc", "abc", strict=True)
    )
    assert len(stack.all("lib:index:Receipt")) == 3


@pytest.mark.parametrize(
    ("type_", "inputs", "message"),
    [
        ("Service", {}, "imageName: is required"),
        ("Service", {"imageName": "a", "replicas": "2"}, "replicas: must be a whole number, not a"),
        ("Service", {"imageName": "a", "tier": "gold"}, "tier: must be one of 'free', 'paid'"),
        ("Service", {"imageName": "a", "replica": 2}, "did you mean 'replicas'"),
        ("Service", {"imageName": "a", "rules": [{"fromPort": 1}]}, r"rules\[0\].cidrBlock: is"),
        ("Service", {"imageName": "a", "replicas": -1}, "replicas: cannot be negative"),
        ("Servce", {}, "did you mean 'lib:index:Service'"),
        ("Forgetful", {}, "declares the output 'promised', but its constructor did not set it"),
    ],
)
def test_a_component_that_cannot_be_built_says_why(type_, inputs, message):
    with pytest.raises(testing.ProviderError, match=message):
        run(lambda: remote(type_, "s", **inputs))


def test_a_library_folder_runs_apart_from_the_programs_modules(tmp_path):
    files = {
        "app/Pulumi.yaml": "name: app\nruntime: pylike",
        "app/names.py": "NAME = 'from-program'",
        "app/__main__.py": (
            "import names, pulumi\n"
            "pulumi.ComponentResource('lib:index:Box', names.NAME, remote=True)"
        ),
        "lib/names.py": "NAME = 'from-library'",
        "lib/__main__.py": (
            "import names, pulumi\n"
            "from pulumi_like import provider\n"
            "class Box(pulumi.ComponentResource):\n"
            "    def __init__(self, name, opts=None):\n"
            "        super().__init__('lib:index:Box', name, None, opts)\n"
            "        pulumi.CustomResource('k:index:Pod', f'{name} {names.NAME}')\n"
            "if __name__ == '__main__':\n"
            "    provider.serve(provider.Provider('lib', components=[Box]))"
        ),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    stack = testing.run(tmp_path / "app", providers=[tmp_path / "lib"])
    assert stack.one("k:index:Pod").name == "from-program from-library"


def test_a_mock_answers_for_a_child_that_the_program_has_referred_to_beforehand():
    def program():
        from pulumi.resource import DependencyResource

        DependencyResource("urn:pulumi:dev::project::lib:index:Service$k:index:Pod::s")
        service = remote("Service", "s", imageName="web", publicAddress=None)
        pulumi.export("address", service.publicAddress)

    assert run(program).outputs["address"]["hostName"] == "ip-of-s"


def test_a_component_that_would_lose_its_provider_or_protection_is_refused():
    with pytest.raises(testing.ProviderError, match="Careless does not pass its options on"):
        run(lambda: remote("Careless", "c", ResourceOptions(protect=True)))
