"""The tables of Azure Native and Kubernetes, whose providers replace by fixed lists."""

import ast
import functools
import itertools
import re
from importlib.metadata import version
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


def _folded(name):
    """Pulumi takes a field's name on the wire or its name in clients, and recases it."""
    return name.replace("_", "").lower()


def _models(folder):
    """By class of one of Azure's own packages, each field that a request may have: its classes,
    and whether an update may change it. What is below `properties` counts as a field too."""
    models = {}
    tree = ast.parse(next(folder.rglob("models/_models.py")).read_bytes())
    for cls in (each for each in tree.body if isinstance(each, ast.ClassDef)):
        fields = models[cls.name] = {}
        for base in cls.bases:
            fields |= models.get(ast.unparse(base), {})
        for each in (f for f in cls.body if isinstance(f, ast.AnnAssign) and f.value):
            given = {k.arg: k.value for k in getattr(each.value, "keywords", ())}
            seen = ast.unparse(given["visibility"]) if "visibility" in given else "create update"
            wire = given["name"].value if "name" in given else each.target.id
            if "create" in seen or "update" in seen:
                inner = re.findall(r"_models\.(\w+)", ast.unparse(each.annotation))
                fields[_folded(wire)] = fields[_folded(each.target.id)] = inner, "update" in seen
        for base in cls.bases if cls.keywords else ():  # one of several kinds of an object
            models.setdefault(f"kinds of {ast.unparse(base)}", {}).update(fields)
    return models


def _fields(models, names):
    fields = {}
    for each in (models.get(key, {}) for name in names for key in (name, f"kinds of {name}")):
        inner = (models.get(name, {}) for name in each.get("properties", [()])[0])
        for key, (classes, is_free) in itertools.chain(each.items(), *(f.items() for f in inner)):
            others, was_free = fields.get(key, ([], True))
            fields[key] = [*others, *classes], is_free and was_free
    return fields


def _is_free(models, field, seen):
    classes, is_free = field
    new = set(classes) - seen
    seen |= new
    return is_free and all(_is_free(models, each, seen) for each in _fields(models, new).values())


def _body(models, wires):
    """The fields of the classes that have most of a resource's inputs. No file says which it is."""
    counts = {name: len(wires & _fields(models, [name]).keys()) for name in models}
    most = max(counts.values(), default=0)
    best = [name for name, count in counts.items() if count == most > len(wires) * 0.7]
    return _fields(models, best)


def _azure_node(inputs, properties, fields, known, depth):
    """The provider looks for marks in the first two levels. Later versions may look deeper.

    An input is changed in place only if a current source says so, and none says otherwise.
    """
    schema, is_current, models, named = known
    node = {"": "uuu", "*": "???"}
    for wire in inputs.fields:
        spec, inner, field = (
            properties.get(wire, {}),
            inputs.inside(wire),
            fields.get(_folded(wire)),
        )
        if wire in named or spec.get(_MARK):
            is_sure = wire in named or is_current or (field and not field[1])
            node[wire] = "rdd" if depth < 2 and is_sure else "ddd"
        elif field or (spec and is_current):
            is_marked = _has_marks(spec, schema, named, set())
            is_marked |= bool(field) and not _is_free(models, field, set())
            if inner and (depth == 0 or (is_marked and depth < 4)) and (not field or field[1]):
                described = next(_objects_in(spec, schema), {})
                below = _fields(models, field[0] if field else ())
                node[wire] = _azure_node(inner, described, below, known, depth + 1)
            else:
                node[wire] = "ddd" if is_marked else "uuu"
    return node


def _is_as_in(described, text):
    """Whether a resource's API version is the last that an old schema knew, and so its own."""
    uses = re.search(r"Uses Azure REST API version (\S+)\. In version 2.* version \1\.", text)
    versions = re.findall(r"/v(\d{8}\w*):", str(described.get("aliases")))
    return bool(uses and versions) and uses[1].replace("-", "") == max(versions)


def _address(file):
    """The inputs that are part of a resource's path: those that its `get` function takes too."""
    getter = file.with_name(f"get_{file.name}")
    text = getter.read_text(encoding="utf-8") if getter.exists() else ""
    return set(re.findall(r"__args__\['(\w+)'\]", text))


def azure_native(schema, packages, facts):
    """`schema` is what `pulumi package get-schema azure-native` prints. If it is not of the SDK's
    version, Azure's `azure-mgmt-*` packages in the folder `packages` make up for that."""
    lines, read = {}, functools.cache(_models)
    for token, inputs, file in sdks.resources("azure-native"):
        short, text = token.partition(":")[2], file.read_text(encoding="utf-8")
        aliases = re.findall(r'Alias\(type_="([^"]+)"', text)
        described = next(filter(None, map(schema["resources"].get, (token, *aliases))), {})
        is_current = schema["version"] == version("pulumi-azure-native") or _is_as_in(
            described, text
        )
        module, address = file.parent.name, _address(file) & inputs.fields.keys()
        folder = packages / "azure/mgmt" / facts["packages"].get(module, module)
        models = read(folder) if folder.exists() else {}
        known = schema, is_current, models, facts["replaces"].get(short, "").split()
        fields = _body(models, set(map(_folded, inputs.fields.keys() - address)))
        properties = described.get("inputProperties", {})
        node = lines[token] = _azure_node(inputs, properties, fields, known, 0)
        # Azure demands it of what is directly in a group, and tags that it updates stay so.
        is_tracked = len(address) <= 2 and "location" in inputs.fields
        if "tags" in inputs.fields and (is_tracked or "tags" in properties):
            node.setdefault("tags", "uuu")
        node |= dict.fromkeys(sorted(address), "rdd")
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
