"""The tables of Azure Native and Kubernetes, whose providers replace by fixed lists."""

import itertools
import re
from urllib.parse import unquote

from tests.diff.measuring import sdks

_MARK = "willReplaceOnChanges"


def _objects_in(spec, schema):
    """The properties of each object type that a property may hold."""
    for inner in (spec.get("items"), spec.get("additionalProperties"), *spec.get("oneOf", ())):
        yield from _objects_in(inner, schema) if inner else ()
    token = unquote(spec.get("$ref", "").partition("#/types/")[2])
    if properties := schema["types"].get(token, {}).get("properties"):
        yield properties


def _has_marks(spec, schema, named, seen):
    for properties in _objects_in(spec, schema):
        if id(properties) not in seen:
            seen.add(id(properties))
            for name, each in properties.items():
                if name in named or each.get(_MARK) or _has_marks(each, schema, named, seen):
                    return True
    return False


def _azure_node(inputs, properties, schema, named, depth):
    """The provider looks for marks in the first two levels. Later versions may look deeper."""
    node = {"": "uuu", "*": "???"}
    for wire in inputs.fields:
        spec, inner = properties.get(wire), inputs.inside(wire)
        if wire in named or (spec and spec.get(_MARK)):
            node[wire] = "rdd" if depth < 2 else "ddd"
        elif spec is not None:
            is_marked = _has_marks(spec, schema, named, set())
            if inner and (depth == 0 or (is_marked and depth < 4)):
                described = next(_objects_in(spec, schema), {})
                node[wire] = _azure_node(inner, described, schema, named, depth + 1)
            else:
                node[wire] = "ddd" if is_marked else "uuu"
    return node


def _address(file):
    """The inputs that are part of a resource's path: those that its `get` function takes too."""
    getter = file.with_name(f"get_{file.name}")
    text = getter.read_text(encoding="utf-8") if getter.exists() else ""
    return set(re.findall(r"__args__\['(\w+)'\]", text))


def azure_native(schema, facts):
    """`schema` is what `pulumi package get-schema azure-native` prints."""
    lines = {}
    for token, inputs, file in sdks.resources("azure-native"):
        short = token.partition(":")[2]
        aliases = re.findall(r'Alias\(type_="([^"]+)"', file.read_text(encoding="utf-8"))
        known = (schema["resources"].get(each) for each in (token, *aliases))
        properties = next(filter(None, known), {}).get("inputProperties", {})
        named = facts["replaces"].get(short, "").split()
        node = lines[token] = _azure_node(inputs, properties, schema, named, 0)
        node |= dict.fromkeys(sorted(_address(file) & inputs.fields.keys()), "rdd")
        node |= dict.fromkeys(facts["in place"].get(short, "").split(), "uuu")
        if node.get("location") == "uuu":  # Azure moves nothing, so the mark is only missing
            node["location"] = "ddd"
    return lines


def _expanded(text):
    """The paths in a text such as `spec.{a,b} type`."""
    for word in text.split():
        yield from itertools.product(*(step.strip("{}").split(",") for step in word.split(".")))


def _set(node, path, value):
    for name in path[:-1]:
        node = node.setdefault(name, {"": "uuu", "*": "uuu"})
    node[path[-1]] = value


def _kubernetes_object():
    metadata = {"": "uuu", "*": "uuu", "name": "rrr", "namespace": "rdd", "generateName": "ddd"}
    return {"": "uuu", "*": "uuu", "kind": "rrr", "metadata": metadata}


def kubernetes(facts):
    lines = {"*": _kubernetes_object()}
    for kinds, text in facts["replaces"].items():
        for kind, path in itertools.product(kinds.split(), _expanded(text)):
            # What is added or removed may be what the cluster had chosen.
            _set(lines.setdefault(f"kubernetes:{kind}", _kubernetes_object()), path, "rdd")
    for kind, (setting, *names) in facts["unless"].items():
        test = ["setting", [setting, [True]], ["beside", ["immutable", [True]], "r", "u"], "r"]
        node = lines.setdefault(f"kubernetes:{kind}", _kubernetes_object())
        node |= {name: {"": "ddd", "?": test} for name in names}
    return lines
