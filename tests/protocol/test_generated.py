"""Our `.proto` files and the code generated from them, with the official package as the oracle."""

import importlib
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from pulumi_like._protocol import codec, pb, pb_analyzer, pb_language, pb_provider
from tests.support.needs import require_package

ROOT = Path(__file__).parents[2]
OFFICIAL_FILES = (
    "alias analyzer callback engine errors language plugin provider resource source codegen.hcl"
)


def declarations(modules, kind):
    found = {}
    for module in modules:
        for value in vars(module).values():
            descriptor = getattr(value, "DESCRIPTOR", None)
            if type(descriptor).__name__ == kind:
                found[descriptor.name] = descriptor
    return found


def shape(field):
    """What of a field shows on the wire or in Python."""
    named = field.message_type or field.enum_type
    oneof = field.containing_oneof
    repeated = field.is_repeated if hasattr(field, "is_repeated") else field.label == 3
    return (
        field.name,
        field.type,
        repeated,
        field.has_presence,
        named and named.name,
        oneof and oneof.name,
    )


def facts(descriptor, prefix=""):
    name = prefix + descriptor.name
    if hasattr(descriptor, "values"):
        return {(name, value.number): value.name for value in descriptor.values}
    found = {(name, field.number): shape(field) for field in descriptor.fields}
    for nested in [*descriptor.nested_types, *descriptor.enum_types]:
        found |= facts(nested, f"{name}.")
    return found


def all_facts(modules):
    named = declarations(modules, "Descriptor") | declarations(modules, "EnumDescriptor")
    return {key: fact for descriptor in named.values() for key, fact in facts(descriptor).items()}


@pytest.fixture(scope="module")
def official():
    require_package("pulumi")
    return [
        importlib.import_module(f"pulumi.runtime.proto.{name}_pb2")
        for name in OFFICIAL_FILES.split()
    ]


def test_generated_code_is_current():
    require_package("grpc_tools")
    files = runpy.run_path(str(ROOT / "proto" / "generate.py"))["generate"]()
    on_disk = {path for made in files for path in made.parent.glob("*.py*")}
    assert on_disk == set(files)
    stale = [path.name for path, text in files.items() if path.read_text() != text]
    assert not stale, "run: python proto/generate.py"


def test_every_official_field_and_enum_value_is_declared_alike(official):
    ours, theirs = all_facts([pb, pb_analyzer, pb_language, pb_provider]), all_facts(official)
    assert len(theirs) > 500
    assert {key: ours.get(key) for key in theirs} == theirs


def test_every_official_method_has_the_same_path_and_messages(official):
    ours = pb.SERVICES | pb_analyzer.SERVICES | pb_language.SERVICES | pb_provider.SERVICES
    theirs = {k: v for file in official for k, v in file.DESCRIPTOR.services_by_name.items()}
    for name, methods in ours.items():
        for expected in theirs[name].methods:
            method = methods[expected.name]
            assert method.path == f"/{theirs[name].full_name}/{expected.name}"
            assert method.request.DESCRIPTOR.full_name == expected.input_type.full_name
            assert method.response.DESCRIPTOR.full_name == expected.output_type.full_name
            assert method.streaming == expected.server_streaming


@pytest.mark.parametrize("order", ["ours, theirs", "theirs, ours"])
def test_both_packages_read_each_others_messages_in_one_process(official, order):
    modules = {"ours": "pulumi_like._protocol.pb", "theirs": "pulumi.runtime.proto.resource_pb2"}
    imports = ", ".join(f"{modules[name]} as {name}" for name in order.split(", "))
    script = f"""import {imports}
sent = ours.RegisterResourceRequest(name="a")
sent.object.fields["k"].string_value = "v"
got = theirs.RegisterResourceRequest.FromString(sent.SerializeToString())
print(got.name, got.object["k"], type(got) is type(sent))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "a v False\n"


def test_a_value_may_nest_deeper_than_protobufs_default_limit():
    value = "leaf"
    for _ in range(300):
        value = {"in": value}
    struct = pb.Struct()
    codec.encode_struct(value, struct)
    assert codec.decode_struct(pb.Struct.FromString(struct.SerializeToString())) == value
