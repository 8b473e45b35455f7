"""The programs that are measured. Both SDKs run this very file."""

import hashlib
import importlib
import io
import tarfile
import threading
import time

import pulumi
from values import TAGS, values


def thing(index, extra=None, **options):
    inputs = values(index) | (extra or {})
    return pulumi.CustomResource(
        "bench:index:Thing", f"r{index}", inputs, pulumi.ResourceOptions(**options)
    )


def add_transforms():
    def tagger(key):
        def tag(args):
            inputs = args.props.get("input", args.props)
            inputs["tags"] = {**inputs["tags"], key: "yes"}
            return pulumi.ResourceTransformResult(args.props, args.opts)

        return tag

    for key in TAGS:
        pulumi.runtime.register_resource_transform(tagger(key))


def flat(count):
    return [thing(index) for index in range(count)]


def after_secrets(count):
    """`flat`, in a run that has had 100 secrets in the clear, and so searches every input."""
    for number in range(100):
        pulumi.Output.secret(hashlib.sha256(b"%d" % number).hexdigest()[:24]).apply(lambda _: None)
    flat(count)


def stashes(count):
    for index in range(count):
        pulumi.Stash(f"r{index}", input=values(index))


def chain(count):
    previous = None
    for index in range(count):
        previous = thing(index, {"after": previous and previous.id})


def dependants(count):
    """One component of ten resources, on which all the others depend."""
    group = pulumi.ComponentResource("bench:index:Group", "group")
    for index in range(count):
        thing(index, parent=group) if index < 10 else thing(index, depends_on=[group])


def _report_since(start):
    """Export the CPU seconds since `start`, once the value that it is applied to is there."""
    return lambda _: time.process_time() - start


def applies(count):
    source, start = thing(0).id, time.process_time()
    for _ in range(100):
        last = source
        for _ in range(count // 100):
            last = last.apply(lambda value: value)
    pulumi.export("seconds", last.apply(_report_since(start)))


def locks(count):
    lock, start = threading.Lock(), time.process_time()
    for _ in range(count):
        with lock:
            pass
    pulumi.export("seconds", time.process_time() - start)


def gather(count):
    source = thing(0).id
    outputs = [source.apply(lambda _, index=index: index) for index in range(count)]

    def timed(_):
        start = time.process_time()
        return pulumi.Output.all(*outputs).apply(_report_since(start))

    pulumi.export("seconds", outputs[-1].apply(timed))


def tar_files(count):
    """Each archive is 5 MB of garbage in a reference cycle, which only the collector frees."""
    content = bytes(5_000_000)
    for index in range(count):
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w") as archive:
            member = archive.gettarinfo(__file__)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
        thing(index, {"size": buffer.tell()})


def __getattr__(name):
    """`stack_aws` is the program in `stacks/aws.py`."""
    if not name.startswith("stack_"):
        raise AttributeError(name)
    return lambda _: importlib.import_module(f"stacks.{name.removeprefix('stack_')}")


def aws(count):
    from pulumi_aws import ec2

    for index in range(count + 1):
        rules = [
            ec2.SecurityGroupIngressArgs(
                protocol="tcp", from_port=port, to_port=port, cidr_blocks=["10.0.0.0/16"]
            )
            for port in (80, 443)
        ]
        ec2.SecurityGroup(
            f"r{index}",
            vpc_id="vpc-1",
            description=f"group {index}",
            ingress=rules,
            egress=[{"protocol": "-1", "from_port": 0, "to_port": 0, "cidr_blocks": ["0.0.0.0/0"]}],
            tags={"team": "payments", "env": "prod"},
        )


def kubernetes(count):
    from pulumi_kubernetes.apps.v1 import Deployment

    for index in range(count + 1):
        labels = {"app": f"web-{index}"}
        container = {
            "name": "web",
            "image": "nginx:1.27",
            "ports": [{"container_port": 80}],
            "env": [{"name": "MODE", "value": "prod"}],
            "resources": {"limits": {"cpu": "500m", "memory": "256Mi"}},
        }
        template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
        Deployment(
            f"r{index}",
            metadata={"labels": labels},
            spec={"replicas": 2, "selector": {"match_labels": labels}, "template": template},
        )
