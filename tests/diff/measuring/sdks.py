"""The resource types of a provider's Python SDK and their inputs, read from its source.

Importing every module of four SDKs would take minutes and gigabytes.
"""

import functools
import importlib.util
import re
from dataclasses import dataclass
from pathlib import Path

_CLASS = re.compile(r"^@pulumi\.input_type\nclass (\w+):\n(.*?)(?=^\S|\Z)", re.M | re.S)
_GETTER = re.compile(
    r'@pulumi\.getter(?:\(name="([^"]+)"\))?\n(?: +@.*\n)* +def (\w+)\(self\) -> (.*):'
)
_TOKEN = re.compile(r'^@pulumi\.type_token\("([^"]+)"\)\nclass (\w+)\(pulumi\.CustomResource', re.M)


@dataclass
class Inputs:
    """An input type."""

    #: The annotations by wire name.
    fields: dict
    folder: Path

    def inside(self, wire):
        """The input type that a field holds, unless it may also hold text or a map."""
        annotation = self.fields[wire]
        names = set(re.findall(r"'(\w+Args)'", annotation))
        if len(names) != 1 or "Mapping[" in annotation or "_builtins.str" in annotation:
            return None
        return _classes(self.folder / "_inputs.py").get(names.pop())

    def holds_objects(self, wire):
        return "Args'" in self.fields[wire] and "_builtins.str" not in self.fields[wire]


def _parsed(text, folder):
    return {
        name: Inputs({wire or own: kind for wire, own, kind in _GETTER.findall(body)}, folder)
        for name, body in _CLASS.findall(text)
    }


@functools.cache
def _classes(file):
    return _parsed(file.read_text(encoding="utf-8"), file.parent) if file.exists() else {}


def resources(package):
    """Gives each type's token, its inputs and its module's file."""
    spec = importlib.util.find_spec("pulumi_" + package.replace("-", "_"))
    for file in sorted(Path(spec.origin).parent.rglob("[!_]*.py")):
        if file.stem.startswith("get_") or file.stem == "outputs":
            continue
        text = file.read_text(encoding="utf-8")
        if found := _TOKEN.search(text):
            classes = _parsed(text, file.parent)
            name = next(
                each for each in (f"{found[2]}InitArgs", f"{found[2]}Args") if each in classes
            )
            yield found[1], classes[name], file
