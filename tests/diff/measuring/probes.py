"""Asks a Terraform provider which changes of a resource type's inputs replace the resource.

A probe has the provider plan the creation of one configuration, takes that as the state, and has
it plan the way to another. Many inputs change in one probe, and a group is split only where the
provider refuses it or does not say which input was to blame.

Each input gets three letters, for a change, for being added and for being removed:
`u` in place, `r` replaces, `d` depends on the values, `?` no answer.
"""

import re
import time
from dataclasses import dataclass, field

import msgpack

from pulumi_like import terraform
from pulumi_like.terraform._generated import tfplugin5 as pb
from pulumi_like.terraform._model.types import Collection, Object

#: WAF's and QuickSight's types have up to hundreds of thousands of inputs. The outer ones count.
MOST_INPUTS = 700
#: The same, for the types of the services that take a second or more to plan.
FEW_INPUTS = 40
_SLOW = ("aws_arcregion", "aws_bedrock", "aws_lexv2", "aws_quicksight", "aws_wafv2")

#: Forms of text, tried until the provider accepts one. A digit fills the gap.
FORMS = (
    "value{}",
    "arn:aws:iam::123456789012:role/value{}",
    '{{"Version":"2012-10-17","Statement":[{{"Action":"s3:Get{}","Effect":"Allow"}}]}}',
    "10.{}.0.0/16",
    "10.0.0.{}",
    "2030-01-0{}T00:00:00Z",
    "{}h",
    "{}",
    "{}.0",
    "00000000-0000-0000-0000-00000000000{}",
    "https://localhost/{}",
    "us-east-{}",
    "12345678901{}",
)
_CHOICES = re.compile(r"(?:one of:?|Valid Values:|valid values:) \[(.+?)\]", re.DOTALL)
_AZURE_ID = re.compile(r"> (/subscriptions/\S+)")
_NOT_ABOUT_A_VALUE = re.compile(
    r"Conflicting|Combination|combination|Missing|Too many|Insufficient"
)
_NOT_INPUTS = {("id",), ("tags_all",), ("timeouts",)}


@dataclass(eq=False)
class Input:
    path: tuple
    #: "string", "number", "bool", or "object" for a block.
    type: str
    #: What holds its values: "list", "set", "map", or "" if it is one value.
    holder: str = ""
    required: bool = False
    computed: bool = False
    settable: bool = True
    is_block: bool = False
    is_repeated: bool = False
    in_set: bool = False
    members: dict = field(default_factory=dict)
    #: Two values. The first is the greater.
    values: tuple = ()


def _attribute(path, type_, in_set, **fields):
    holder = type_.kind if isinstance(type_, Collection) else ""
    inner = type_.element if holder else type_
    if isinstance(inner, Object) and holder != "map":
        inside = in_set or holder == "set"
        members = {k: _attribute((*path, k), t, inside) for k, t in inner.attributes.items()}
        fields |= {"members": members, "is_repeated": bool(holder)}
        return Input(path, "object", holder, in_set=in_set, **fields)
    values = {"string": ("value2", "value1"), "number": (2, 1), "bool": (True, False)}
    if not isinstance(inner, str) or inner not in values:
        return Input(path, "", settable=False)
    return Input(path, inner, holder, in_set=in_set, values=values[inner], **fields)


def _members(block, path=(), in_set=False):
    members = {}
    for name, each in block.attributes.items():
        settable = (each.required or each.optional) and (*path, name) not in _NOT_INPUTS
        flags = {"required": each.required, "computed": each.computed, "settable": settable}
        members[name] = _attribute((*path, name), each.type, in_set, **flags)
    for name, each in block.blocks.items():
        holder = each.nesting if each.nesting in ("list", "set") else ""
        inner = _members(each.block, (*path, name), in_set or holder == "set")
        members[name] = Input((*path, name), "object", holder, each.min_items > 0, in_set=in_set)
        members[name].members, members[name].is_block = inner, True
        members[name].is_repeated = bool(holder) and each.max_items != 1
        members[name].settable = (*path, name) not in _NOT_INPUTS
    return members


class Refused(Exception):
    pass


class Provider:
    """A running provider. A made-up value may crash it, and then it is started again."""

    def __init__(self, program, environment, settings):
        self._start = lambda: terraform.launch(program, env=environment, on_warning=lambda _: None)
        self._settings, self._plugin = settings, self._start()
        self.schema = self._plugin.provider.schema
        self._plugin.provider.configure(settings)

    def call(self, method, request, expected):
        try:
            return self._plugin._connection.call("Provider", method, request, expected, 20)
        except terraform.PluginError as error:
            self.close()
            self._plugin = self._start()
            self._plugin.provider._schema = self.schema
            self._plugin.provider.configure(self._settings)
            raise Refused(str(error)) from None

    def close(self):
        self._plugin.close()


def _packed(value):
    return pb.DynamicValue(msgpack=msgpack.packb(value))


def _names(path):
    return tuple(step.attribute_name for step in path.steps if step.attribute_name)


def _first(value, path):
    """The value of an input, in the first of each block that is on the way."""
    for name in path:
        value = (value[0] if value else None) if isinstance(value, list) else value
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _known(value):
    if isinstance(value, dict):
        return {key: _known(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_known, value))
    return None if isinstance(value, msgpack.ExtType) else value


def _proposed(members, prior, config):
    """As Terraform proposes it: what is computed and not configured stays as it was."""
    merged = dict(config)
    for name, member in members.items() if prior else ():
        old, new = prior[name], config[name]
        if new is None and member.computed:
            merged[name] = old
        elif member.is_block and member.holder and old and new:
            first = _proposed(member.members, old[0], new[0])
            if member.holder == "list" or first == old[0]:
                merged[name] = [first, *new[1:]]
    return merged


class Type:
    """The measurement of one resource type."""

    def __init__(self, provider, name, needs=None, patience=120):
        """`needs` has the inputs without which the provider refuses any plan, and their values.

        What has no answer after `patience` seconds stays unknown.
        """
        self._deadline = time.monotonic() + patience
        self._provider, self._name = provider, name
        self._members = _members(provider.schema.resources[name])
        self._answers, self.refusals = {}, set()
        self.inputs, level = [], list(self._members.values())
        most = FEW_INPUTS if name.startswith(_SLOW) else MOST_INPUTS
        while level and (not self.inputs or len(self.inputs) + len(level) <= most):
            self.inputs += [each for each in level if each.settable]
            level = [inner for each in level if each.settable for inner in each.members.values()]
        self._leaves = [each for each in self.inputs if each.values]
        self._needed, self._noisy, self._seen_to_go = [], set(), set()
        self._choose_texts()
        by_path = {".".join(each.path): each for each in self.inputs}
        for path, values in (needs or {}).items():
            by_path[path].values = values or by_path[path].values
            self._needed.append(by_path[path])
        self._is_measurable = self._accepts([]) or self._find_needed()

    def _accepts(self, present):
        try:
            config = self._config(present, 0)
            return bool(self._plan(self._state(config), config))
        except Refused:
            return False

    def _find_needed(self):
        """Look for the optional inputs that the provider insists on."""
        outer = [each for each in self.inputs if len(each.path) == 1 and not each.required]
        tries = (outer, [each for each in outer if each.values], *([each] for each in outer))
        needed = next(filter(self._accepts, tries), [])
        for each in needed:
            fewer = [other for other in needed if other is not each]
            needed = fewer if self._accepts(fewer) else needed
        self._needed += needed
        return bool(needed)

    def _config(self, present, variant, other=(), without=(), doubled=()):
        """With the required inputs and those `present`. Those in `other` get the other value."""
        present = (*present, *self._needed)
        wanted = {each.path[:n] for each in present for n in range(1, len(each.path) + 1)}

        def block(members, variant):
            return {name: value(each, variant) for name, each in members.items()}

        def value(each, variant):
            if each in without or not (each.settable and (each.required or each.path in wanted)):
                return [] if each.is_block and each.holder else None
            if each.members or each.is_block:
                one = block(each.members, variant)
                second = [block(each.members, 1 - variant)] if each in doubled else []
                return [one, *second] if each.holder else one
            one = each.values[variant ^ (each in other)] if each.values else None
            return {"": one, "map": {"key": one}}.get(each.holder, [one])

        return block(self._members, variant)

    def _choose_texts(self):
        unsettled = [each for each in self._leaves if each.type == "string"]
        for form in FORMS:
            for each in unsettled:
                each.values = form.format(2), form.format(1)
            complaints, rejected = self._complaints(), []
            for each in unsettled:
                text = " ".join(
                    message
                    for path, message in complaints
                    if path == each.path
                    or (
                        each.path[: len(path)] == path and each.path[-1] in re.split(r"\W", message)
                    )
                )
                if found := _CHOICES.search(text):
                    words = re.findall(r'"([^"]+)"', found[1]) or found[1].split()
                    each.values = words[0], words[-1]
                elif "as boolean" in text:
                    each.values = "true", "false"
                elif found := _AZURE_ID.search(text):
                    each.values = found[1] + "2", found[1] + "1"
                elif text:
                    rejected.append(each)
            if not (unsettled := rejected):
                return
        for each in unsettled:  # a plan does not validate, and mostly takes any text
            each.values = FORMS[0].format(2), FORMS[0].format(1)

    def _complaints(self):
        config = _packed(self._config(self._leaves, 0))
        request = pb.TypedConfigRequest(type_name=self._name, config=config)
        try:
            reply = self._provider.call(
                "ValidateResourceTypeConfig", request, pb.DiagnosticsResponse
            )
        except Refused:
            return []
        return [
            (_names(each.attribute), f"{each.summary} {each.detail}")
            for each in reply.diagnostics
            if each.severity == each.ERROR and not _NOT_ABOUT_A_VALUE.search(each.summary)
        ]

    def _plan(self, state, config):
        request = pb.PlanRequest(
            type_name=self._name,
            prior_state=_packed(state),
            proposed_new_state=_packed(_proposed(self._members, state, config)),
            config=_packed(config),
        )
        key = request.SerializeToString()
        if key not in self._answers:
            if time.monotonic() > self._deadline:
                raise Refused
            self._answers[key] = self._provider.call("PlanResourceChange", request, pb.PlanResponse)
        reply = self._answers[key]
        if errors := [each for each in reply.diagnostics if each.severity == each.ERROR]:
            self.refusals.add(f"{errors[0].summary} {errors[0].detail}"[:200])
            raise Refused
        planned = msgpack.unpackb(reply.planned_state.msgpack)
        return planned, {_names(path) for path in reply.requires_replace} - {("id",)}

    def _state(self, config):
        state = _known(self._plan(None, config)[0])
        return state | {"id": "id"} if "id" in state else state

    def _probe(self, kind, tested, context):
        """The state, the planned state, and the paths that the provider says replace."""
        variant = int(kind == "down")
        full = self._config(context, variant)
        if kind in ("up", "down"):
            old, new = self._config(context, variant, other=tested), full
        else:
            required = [each for each in tested if each.required]
            less = self._config(context, 0, without=set(tested) - set(required))
            more = self._config(context, 0, doubled=required)
            old, new = (less, more) if kind == "add" else (more, less)
        try:
            state = self._state(old)
        except Refused:
            # The provider checks only the new configuration, so the state can be made without it.
            names = {each.path[0] for each in tested}
            state = self._state(new) | {name: old[name] for name in names}
            planned, paths = self._plan(state, new)
            if paths and not (len(tested) == 1 and tested[0].path in paths):
                raise
            return state, planned, paths
        planned, paths = self._plan(state, new)
        for path in paths - {each.path for each in tested}:
            # As in Terraform, a path counts only if its value changes. Nor does one count that the
            # cloud would have filled in.
            before, after = _first(state, path), _first(planned, path)
            if before == after or (before is None and isinstance(after, msgpack.ExtType)):
                paths -= {path} - {each.path[: len(path)] for each in tested}
        if paths and (noise := self._plan(state, old)[1]):
            if any(each.path[: len(path)] == path for path in noise for each in tested):
                raise Refused
            paths -= noise
        return state, planned, paths

    def _sort(self, kind, tested, context, verdicts):
        """Give each tested input `u`, `r`, `n` if the provider sees no change, or nothing."""
        if not tested:
            return
        context = [each for each in context if each.path[0] not in self._noisy or each in tested]
        halves = tested[: len(tested) // 2], tested[len(tested) // 2 :]
        try:
            state, planned, paths = self._probe(kind, tested, context)
        except Refused:
            if len(context) > len(tested):
                self._sort(kind, tested, tested, verdicts)
            for half in halves if len(context) == len(tested) > 1 else ():
                self._sort(kind, half, half, verdicts)
            return
        blamed = [each for each in tested if each.path in paths]
        if paths and len(tested) == 1:
            if len(context) > 1 and tested[0].path[0] not in {path[0] for path in paths}:
                self._sort(kind, tested, tested, verdicts)  # the made-up rest may be to blame
                if verdicts.get(tested[0]) == "u":
                    self._noisy |= {path[0] for path in paths}
            else:
                verdicts[tested[0]] = "r"
        elif blamed:
            verdicts |= dict.fromkeys(blamed, "r")
            self._sort(kind, [each for each in tested if each not in blamed], context, verdicts)
        elif paths:
            inside = [each for each in tested if any(each.path[: len(p)] == p for p in paths)]
            if 0 < len(inside) < len(tested):
                halves = inside, [each for each in tested if each not in inside]
            for half in halves:
                self._sort(kind, half, context, verdicts)
        else:
            for each in tested:
                is_seen = _first(state, each.path) != _first(planned, each.path)
                verdicts[each] = "u" if is_seen else "n"

    def _verdicts(self, kind):
        is_change = kind in ("up", "down")
        tested = [each for each in self._leaves if is_change or not each.required]
        verdicts = {}
        self._sort(kind, [e for e in tested if e not in self._needed], self._leaves, verdicts)
        for each in self._needed:
            self._sort(kind, [each] * (each in tested), [each], verdicts)
        for each, verdict in list(verdicts.items()):
            # Another input may have hidden the change. In a set, it changes its neighbours too.
            if (verdict == "n" and kind != "remove") or (verdict == "r" and each.in_set):
                self._sort(kind, [each], [each], verdicts)
                verdicts[each] = "d" if verdict == "r" != verdicts[each] else verdicts[each]
        blocks = [
            e for e in self.inputs if e.type == "object" and (e.is_repeated or not e.required)
        ]
        for depth in () if is_change else sorted({len(each.path) for each in blocks}):
            level = [each for each in blocks if len(each.path) == depth]
            self._sort(kind, level, level, verdicts)
            self._seen_to_go |= {e for e in level if kind == "remove" and verdicts.get(e) == "u"}
            # A block with nothing in it may count as none. Its members have verdicts of their own.
            verdicts |= {each: "u" for each in level if verdicts.get(each) == "n"}
        return verdicts

    def _default(self, each):
        try:
            return _first(self._state(self._config([each], 0, without=[each])), each.path)
        except Refused:
            return None

    def measure(self):
        """By Terraform's names: an input's letters under "", "=" a default, "#" for a set."""
        if not self._is_measurable:
            return {}
        found = [self._verdicts(kind) for kind in ("up", "down", "add", "remove")]
        nodes = {(): {}}
        for each in self.inputs:
            up, down, add, remove = (verdicts.get(each, "?") for verdicts in found)
            answers = {up, down} - {"?", "n"}
            change = "d" if len(answers) > 1 else "".join(answers) or "?"
            if change == "?" and remove == "u" and each.values:
                # It cannot be among the inputs that always replace, and facts.yaml has the rest.
                change, add = "u", "u" if add in "?n" else add
            if each.type == "object" and each.required and not each.is_repeated:
                change = add = remove = "u"  # it only comes and goes with its parent
            elif each.type == "object":
                add = "u" if (add, remove) == ("?", "u") and each in self._seen_to_go else add
                change = add if add == remove else "d"
            elif each.required:
                add = remove = change
            else:
                # Where the cloud chooses a value, writing that value down changes nothing.
                add = "d" if each.computed and {add, change} & {"r", "d"} else add
                unseen = change if change in "u?" else "d"
                add, remove = (unseen if letter == "n" else letter for letter in (add, remove))
            node = nodes[each.path] = nodes[each.path[:-1]][each.path[-1]] = {}
            node[""] = change + add + remove
            if node[""] != "uuu" and each.holder == "set":
                node["#"] = True
            may_default = each.values and not (each.required or each.holder or change == "u")
            if may_default and (default := self._default(each)) is not None:
                node["="] = default
        return nodes[()]
