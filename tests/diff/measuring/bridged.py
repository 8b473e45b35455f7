"""The table of a provider that is bridged from Terraform: measurements under the SDK's names."""

import difflib
import re

from tests.diff.measuring import sdks

#: Defaults that come from the settings or the made-up values of the measurement, or that Pulumi
#: has others for.
_NO_DEFAULT = re.compile(r"^project$|^us-(east-1|central1)|value\d|0000-0000|Terraform")
_ABOUT = ("", "=", "#", "?")


def _squashed(name):
    return name.replace("_", "").lower()


def _spellings(name):
    """The bridge makes the name of a list plural."""
    name = _squashed(name)
    return name, f"{name}s", f"{name}es", f"{name[:-1]}ies", name.removesuffix("s")


def _names(node):
    """A node's members by each way in which the SDK may spell them, the plainest winning."""
    members = [key for key in node if key not in _ABOUT]
    return {_spellings(key)[n]: key for n in range(4, -1, -1) for key in members}


def _fits(token, inputs, names):
    """For each Terraform type that is like a token: a score, if the names agree, and the type."""
    _, module, name = token.split(":")
    words = {each.lower() for each in re.findall(r"[A-Z]+[a-z0-9]*", name)}
    module, name = module.partition("/")[0].lower(), name.lower().removesuffix("v2")
    ours = {wire.lower() for wire in inputs.fields} - {"region", "tags", "tagsall", "timeouts"}
    for type_, (flat, theirs, count) in names.items():
        common = len(theirs.keys() & ours)
        overlap = (common + 1) / (len(ours) + max(count - common, 0) + 1)
        if overlap < 0.5:
            continue
        is_named = name in flat or all(each in flat for each in words)
        is_exact = flat.removesuffix("v2") in (module + name, name, module)
        if is_exact or overlap >= (0.7 if is_named else 0.95):
            likeness = difflib.SequenceMatcher(None, module + name, flat).ratio()
            if is_exact or is_named or likeness >= 0.75 or len(ours) >= 8:
                yield overlap + likeness + (is_exact + is_named) / 4, flat == module + name, type_


def _terraform_types(resources, measured):
    """The Terraform type that each token is bridged from.

    No SDK records that, so names and inputs must fit, and the best fit is taken first. A type goes
    to a second token only if that has its name too, or is a copy of the first.
    """
    names = {}
    for type_, node in measured.items():
        count = len(node.keys() - {*_ABOUT, "region", "tags"})
        names[type_] = _squashed(type_.partition("_")[2]), _names(node), count
    fits = [(*fit, token) for token in resources for fit in _fits(token, resources[token], names)]
    types, owners = {}, {}
    for _, is_exact, type_, token in sorted(fits, reverse=True):
        identity = token.rpartition(":")[2], resources[token].fields
        if token not in types and (owners.setdefault(type_, identity) == identity or is_exact):
            types[token] = type_
    return types


def _set_all(node, letters):
    node[""] = letters
    for key in [key for key in node if key not in _ABOUT]:
        _set_all(node[key], letters)


def _corrected(type_, root, facts):
    conditional = dict.fromkeys(facts["conditional"].get(type_, "").split(), "ddd")
    for path, rule in (conditional | facts["decided"].get(type_, {})).items():
        node = root
        for name in () if path == "*" else path.split("."):
            node = node.get(name, {})  # what was not measured is not known anyway
        _set_all(node, rule if isinstance(rule, str) else "ddd")
        node |= {} if isinstance(rule, str) else {"?": rule}
    return root


def _node(measured, inputs, renamed=None):
    node = {key: measured[key] for key in _ABOUT if key in measured}
    if _NO_DEFAULT.search(str(node.get("=", ""))):
        del node["="]
    names = _names(measured)
    wires = inputs.fields if inputs else ()
    # An input that also takes a resource is named after that, as `restApi` for `rest_api_id`.
    unclaimed = set(names.values()) - {names.get(wire.lower()) for wire in wires}
    names = {
        _squashed(re.sub("_(id|arn|name)$", "", key)): key for key in sorted(unclaimed)
    } | names
    for wire in wires:
        name = (renamed or {}).get(wire) or names.get(wire.lower())
        if name in measured:
            inner = _node(measured[name], inputs.inside(wire))
            if inputs.holds_objects(wire) and not _names(inner):
                inner["*"] = "???"
            node[wire] = inner[""] if len(inner) == 1 else inner
    return node


def table(package, measured, facts):
    """`measured` has what `probes.Type.measure` gave, by Terraform's type."""
    measured = {name: _corrected(name, node, facts) for name, node in measured.items() if node}
    resources = {token: inputs for token, inputs, _ in sdks.resources(package)}
    lines = {}
    given = {token: type_ for token, type_ in facts["tokens"].items() if type_ in measured}
    for token, type_ in sorted((_terraform_types(resources, measured) | given).items()):
        node = _node(measured[type_], resources[token], facts["renamed"].get(type_))
        lines[token] = node | {"": "uuu", "*": "???", "@": type_}
    return lines
