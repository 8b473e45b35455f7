"""Turn the `.proto` files beside this script into Python modules and their stubs.

    python proto/generate.py

protoc's own modules put their messages in protobuf's default pool, where they would clash with
those of the official `pulumi` package. So protoc supplies only the descriptors and the stubs, and
the modules written here load the descriptors through `pulumi_like._protocol.pool`.
"""

from __future__ import annotations

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet

PROTO = Path(__file__).resolve().parent
ROOT = PROTO.parent

#: The package that receives the code for each folder of `.proto` files.
TARGETS = {
    "pulumi": "pulumi_like/_protocol/generated",
    "terraform": "pulumi_like/terraform/_generated",
}

HEADER = "# Written by proto/generate.py. Do not edit.\n"
STUB_HEADER = f"{HEADER}# mypy: ignore-errors\n"
BYTES_PER_LINE = 64


def generate() -> dict[Path, str]:
    """The text of every generated file, by its path."""
    files: dict[Path, str] = {}
    for folder, package in TARGETS.items():
        if sources := sorted((PROTO / folder).glob("*.proto")):
            files |= {ROOT / package / name: text for name, text in _package(sources).items()}
    return files


def _package(sources: list[Path]) -> dict[str, str]:
    files = {"__init__.py": HEADER}
    with tempfile.TemporaryDirectory() as scratch:
        descriptors = Path(scratch, "descriptors")
        options = [f"--pyi_out={scratch}", f"--descriptor_set_out={descriptors}"]
        options += ["--include_imports", f"--proto_path={sources[0].parent}"]
        subprocess.run([sys.executable, "-m", "grpc_tools.protoc", *options, *sources], check=True)
        for file in FileDescriptorSet.FromString(descriptors.read_bytes()).file:
            name = _module_name(file.name)
            files[f"{name}.py"] = _module(file)
            files[f"{name}.pyi"] = _stub(file, Path(scratch, f"{name}_pb2.pyi"))
    return files


def _module_name(proto_path: str) -> str:
    return Path(proto_path).stem


def _names(file: FileDescriptorProto) -> list[str]:
    names = [message.name for message in file.message_type]
    for enum in file.enum_type:
        names += [enum.name, *(value.name for value in enum.value)]
    return names


def _module(file: FileDescriptorProto) -> str:
    file.ClearField("options")  # they only concern other languages
    data = file.SerializeToString(deterministic=True)
    lines = [HEADER, "from pulumi_like._protocol.pool import load as _load"]
    lines += [f"from . import {_module_name(path)} as _" for path in file.dependency]
    lines += ["", "DESCRIPTOR = _load(", "    globals(),"]
    lines += [f"    {data[i : i + BYTES_PER_LINE]!r}" for i in range(0, len(data), BYTES_PER_LINE)]
    return "\n".join([*lines, ")", _exports(file)])


def _exports(file: FileDescriptorProto) -> str:
    return "".join(["__all__ = [\n", *(f'    "{name}",\n' for name in _names(file)), "]\n"])


def _stub(file: FileDescriptorProto, protoc_stub: Path) -> str:
    if file.package == "google.protobuf":
        # Our copies are other classes at run time, but have the same types.
        names = ", ".join(["DESCRIPTOR as DESCRIPTOR", *_names(file)])
        text = f"from google.protobuf.{_module_name(file.name)}_pb2 import {names}\n"
    else:
        text = re.sub(
            r"(?m)^import (\w+)_pb2 as ", r"from . import \1 as ", protoc_stub.read_text()
        )
    return f"{STUB_HEADER}{text}\n{_exports(file)}"


def main() -> None:
    files = generate()
    for folder in {path.parent for path in files}:
        folder.mkdir(exist_ok=True)
        for stale in set(folder.glob("*.py*")) - set(files):
            stale.unlink()
    for path, text in files.items():
        if not path.exists() or path.read_text() != text:
            path.write_text(text)


if __name__ == "__main__":
    main()
