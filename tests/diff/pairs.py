"""Seeded pairs of programs on the echo provider: a random one, and the same after random edits."""

import copy
import random
import re
from dataclasses import dataclass, field

#: The echo provider replaces a resource whose `key` changes.
SCHEMA = {
    "name": "echo",
    "resources": {
        f"echo:index:{name}": {"inputProperties": {"key": {"willReplaceOnChanges": True}}}
        for name in ("Thing", "Other")
    },
}
TYPES = {
    "custom": ["echo:index:Thing", "echo:index:Other"],
    "component": ["my:index:Group", "my:index:Team", "echo:index:Thing"],
    "provider": ["pulumi:providers:echo"],
}
PATTERNS = [
    *("value", "key", "tags", "tags.a", 'tags["b.c"]', "tags.*", "*", "rules", "rules[0]"),
    *("rules[*].port", "rules[1].port", "rules[*]"),
]
#: What the cloud has before the first deployment, to be read or imported.
EXISTING = [f"there{number}" for number in range(40)]
HEAD = """\
import pulumi
from pulumi import Alias, Output, ResourceOptions

class Thing(pulumi.CustomResource):
    value: Output[object]

def custom(type_, name, inputs, **options):
    return Thing(type_, name, inputs, ResourceOptions(**options))

def component(type_, name, inputs, **options):
    return pulumi.ComponentResource(type_, name, inputs, ResourceOptions(**options))

def provider(type_, name, inputs, **options):
    return pulumi.ProviderResource("echo", name, inputs, ResourceOptions(**options))

"""


class Code(str):
    def __repr__(self):
        return str(self)


@dataclass
class Resource:
    variable: Code
    kind: str
    type: str
    name: str
    parent: "Resource | None" = None
    inputs: dict = field(default_factory=dict)
    options: dict = field(default_factory=dict)
    secrets: set = field(default_factory=set)

    @property
    def qualified_type(self):
        return f"{self.parent.qualified_type}${self.type}" if self.parent else self.type

    @property
    def urn(self):
        return f"urn:pulumi:dev::proj::{self.qualified_type}::{self.name}"

    def line(self):
        options = self.options | ({"parent": self.parent.variable} if self.parent else {})
        hidden = self.secrets & self.inputs.keys()
        inputs = {
            k: Code(f"Output.secret({v!r})") if k in hidden else v for k, v in self.inputs.items()
        }
        arguments = f"{self.type!r}, {self.name!r}, {inputs!r}, **{options!r}"
        return f"{self.variable} = {self.kind}({arguments})\n"


class Pair:
    def __init__(self, seed):
        self._rng = rng = random.Random(seed)
        self._count = 0
        self._free = EXISTING[:]
        self._resources = []
        for _ in range(rng.randint(5, 10)):
            self._add()
        for each in self._resources:
            if "import_" in each.options:  # the engine refuses to import what it must then replace
                each.inputs.pop("key", None)
                each.options.pop("replace_on_changes", None)
        self.before = self._source()
        self._old = {each.variable: each for each in copy.deepcopy(self._resources)}
        edits = [self._rename, self._reparent, self._retype, self._input, self._input, self._option]
        edits += [self._secrecy, self._rekind, rng.choice([self._import, self._read])]
        edited = rng.sample(self._resources, rng.randint(2, 5))
        for resource in edited:
            for edit in rng.sample(edits, rng.randint(1, 3)):
                edit(resource)
        for resource in edited:
            self._alias(resource)
        for change in rng.sample([self._add, self._remove, self._remove], rng.randint(0, 2)):
            change()
        self.after = self._source()

    def _source(self):
        return HEAD + "".join(each.line() for each in self._resources)

    def _earlier(self, resource, *kinds):
        before = self._resources[: self._resources.index(resource)]
        return [each for each in before if each.kind in kinds]

    def _name(self, parent):
        self._count += 1
        after_parent = parent and self._rng.random() < 0.5
        return f"{parent.name}-c{self._count}" if after_parent else f"r{self._count}x"

    def _add(self):
        rng = self._rng
        kind = rng.choice(["custom"] * 7 + ["component"] * 3 + ["provider"])
        resource = Resource(Code(f"v{self._count}"), kind, rng.choice(TYPES[kind]), "")
        self._resources.append(resource)
        self._reparent(resource)
        resource.name = self._name(resource.parent)
        for _ in range(rng.randint(0, 5)):
            self._input(resource)
        for _ in range(rng.randint(0, 2)):
            self._option(resource)
        rng.choice([*[self._secrecy] * 2, self._import, self._read, *[id] * 6])(resource)
        providers = self._earlier(resource, "provider")
        if kind == "custom" and providers and rng.random() < 0.5:
            resource.options["provider"] = rng.choice(providers).variable

    def _remove(self):
        source = self._source()
        unused = [r for r in self._resources if len(re.findall(rf"\b{r.variable}\b", source)) == 1]
        self._resources.remove(self._rng.choice(unused))

    def _rename(self, resource):
        old, resource.name = resource.name, self._name(None)
        for child in self._resources:
            if child.name.startswith(f"{old}-") and self._rng.random() < 0.9:
                child.name = resource.name + child.name.removeprefix(old)

    def _reparent(self, resource):
        parents = self._earlier(resource, "component") * 3 + self._earlier(resource, "custom")
        if resource.kind != "provider":
            resource.parent = self._rng.choice([None, None, *parents])
        # A child would take over a custom parent's provider, and only that can say what follows.
        if resource.parent and any("provider" in each.options for each in self._line(resource)):
            resource.parent = None

    def _line(self, resource):
        while resource := resource.parent:
            yield resource

    def _retype(self, resource):
        resource.type = self._rng.choice(TYPES[resource.kind])

    def _rekind(self, resource):
        """A component becomes a resource of the provider, or the reverse. Its URN stays."""
        uses = re.findall(rf"(?<!'parent': )\b{resource.variable}\b", self._source())
        if resource.kind == "provider" or len(uses) > 1:
            return
        if resource.kind == "custom" or resource.type in TYPES["custom"]:
            resource.kind = "custom" if resource.kind == "component" else "component"
            resource.options = {k: v for k, v in resource.options.items() if k == "protect"}

    def _import(self, resource):
        if resource.kind == "custom" and "id" not in resource.options:
            resource.options["import_"] = self._rng.choice([self._free.pop(), self._id(resource)])

    def _read(self, resource):
        """It is only read, by its own ID or by another, or else no longer."""
        if resource.kind == "custom" and not resource.options.pop("id", None):
            resource.options = {"id": self._rng.choice([self._free.pop(), self._id(resource)])}

    def _id(self, resource):
        """The ID that the first deployment gave a resource, or else one that is free."""
        old = getattr(self, "_old", {}).get(resource.variable)
        if old is None or old.kind != "custom":
            return self._free.pop()
        made = "-".join(filter(None, [old.name, "id", old.inputs.get("key")]))
        return old.options.get("id") or old.options.get("import_") or made

    def _secrecy(self, resource):
        """A whole input becomes secret, or stops being so."""
        keys = [key for key in ("value", "tags", "rules") if key in resource.inputs]
        resource.secrets ^= set(self._rng.sample(keys, min(len(keys), 1)))

    def _value(self, resource):
        values = [1, 1.5, True, "a", "b", "", None, [], {}, Code("Output.secret('a')")]
        for other in self._earlier(resource, "custom")[-3:]:
            v = other.variable
            values += map(Code, [f"{v}.id", f"{v}.id", f"Output.concat('x/', {v}.id)", v])
        return self._rng.choice(values)

    def _input(self, resource):
        rng = self._rng
        if resource.kind == "provider":
            return
        keys = rng.sample(["a", "b.c", "d"], rng.randint(0, 3))
        makers = {
            "value": lambda: self._value(resource),
            "key": lambda: rng.choice(["k", "l"]),
            "tags": lambda: {key: self._value(resource) for key in keys},
            "rules": lambda: [{"port": rng.randint(1, 2), "n": 1} for _ in keys],
        }
        key = rng.choice([*makers, "value", "tags"])
        if key in resource.inputs and rng.random() < 0.2:
            del resource.inputs[key]
        else:
            resource.inputs[key] = makers[key]()

    def _option(self, resource):
        rng = self._rng
        if "id" in resource.options:
            return
        makers = {"protect": lambda: rng.random() < 0.4, "retain_on_delete": lambda: True}
        others = [each.variable for each in self._earlier(resource, "custom")]
        if resource.kind == "custom":
            makers["ignore_changes"] = lambda: rng.sample(PATTERNS, rng.randint(1, 2))
            makers["replace_on_changes"] = lambda: rng.sample(PATTERNS, rng.randint(1, 2))
            makers["replacement_trigger"] = lambda: rng.choice([1, 2, "t", [1], None])
            makers["delete_before_replace"] = lambda: True
        if resource.kind == "custom" and others:
            makers["replace_with"] = lambda: [rng.choice(others)]
            makers["deleted_with"] = lambda: rng.choice(others)
            makers["depends_on"] = lambda: [rng.choice(others)]
        weighted = [*makers, *[key for key in makers if "_changes" in key] * 2, *resource.options]
        if (key := rng.choice(weighted)) in makers:
            resource.options[key] = makers[key]()

    def _alias(self, resource):
        """None, the right one in any of its forms, or one that has lost or changed a part."""
        rng, old = self._rng, self._old[resource.variable]
        if "id" in resource.options:
            return
        parent = old.parent and old.parent.urn
        if old.parent and rng.random() < 0.4:
            parent = old.parent.variable  # which may have moved itself
        parts = {"name": old.name, "type_": old.type, "parent": parent}
        unchanged = {"name": resource.name, "type_": resource.type}
        parts = {k: v for k, v in parts.items() if v != unchanged.get(k, ...) or rng.random() < 0.3}
        if (old.parent and old.parent.variable) == (resource.parent and resource.parent.variable):
            parts.pop(rng.choice(["parent", "parent", ""]), None)
        mistake = rng.choice([*[""] * 6, "absent", "lost", "name", "stack", "another"])
        if mistake == "lost" and parts:
            del parts[rng.choice([*parts])]
        elif mistake in ("name", "stack"):
            parts[mistake] = "wrong"
        aliases = [Code(f"Alias(**{parts!r})")]
        if mistake == "another":
            aliases = [
                rng.choice([each for each in self._old.values() if each.kind == old.kind]).urn
            ]
        elif not mistake and rng.random() < 0.25:
            aliases = [old.urn]
        if rng.random() < 0.2:
            aliases.insert(0, Code("Alias(name='older')"))
        if mistake != "absent":
            resource.options["aliases"] = aliases
