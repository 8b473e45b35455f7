"""Reducing a recording to what the engine acts on, and listing where two recordings differ.

Every rule here drops a difference, so each says why the engine cannot tell, or that the
difference is deliberate and listed in docs/migration.md.
"""

import json

from tests.compat.differential.answers import UNKNOWN, secret

# Where the user's code stands, which is shown and never diffed.
POSITIONS = {"sourcePosition", "stackTrace", "parentStackTraceHandle"}
# What the SDK can read in the answer; the recorder's answers are the same either way.
ABILITIES = {"acceptsByteString", "acceptOutputValues"}
# Addresses and random tokens. The recorder runs transforms and records what they leave.
CALLBACKS = {"transforms", "callback"}
# Lists that the engine reads as sets.
SETS = {"dependencies", "dependsOn", "urns", "replaceWith"}


def normalise(value, key=None):
    if isinstance(value, list):
        items = [normalise(item) for item in value]
        is_set = key in SETS and all(str(item).startswith("urn:") for item in items)
        return sorted(set(items)) if is_set else items
    if not isinstance(value, dict):
        return value
    return {key: normalise(item, key) for key, item in value.items()}


def label(request):
    """What tells a request from the others of its run."""
    method = request["method"]
    if method in ("Invoke", "Call"):
        return f"{method} {request['tok']} {json.dumps(request.get('args', {}), sort_keys=True)}"
    parts = (request.get(key) for key in ("parent", "type", "name", "urn"))
    return " ".join([method, *filter(None, parts)])


def by_label(recording):
    """The requests of a recording, whose order is free: the engine serves them concurrently."""
    requests = {}
    for request in recording["requests"]:
        request = normalise(request)
        for key in POSITIONS | ABILITIES | CALLBACKS:
            request.pop(key, None)
        for key in ("object", "outputs", "args", "properties", "hooks"):
            if request.get(key) == {}:
                del request[key]  # An absent message reads as an empty one.
        requests.setdefault(label(request), []).append(request)
    return requests


def differences(official, ours, path=""):
    """One line for each leaf at which two values differ."""
    if isinstance(official, dict) and isinstance(ours, dict):
        for key in sorted(official.keys() | ours.keys()):
            yield from differences(official.get(key, ...), ours.get(key, ...), f"{path}/{key}")
    elif isinstance(official, list) and isinstance(ours, list) and len(official) == len(ours):
        for index, pair in enumerate(zip(official, ours, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif official == UNKNOWN and ours == secret(UNKNOWN):
        pass  # Deliberate: an output that is going to be secret is secret in a preview too.
    elif official != ours or type(official) is not type(ours):
        yield f"{path}: official {official!r}, ours {ours!r}".replace("Ellipsis", "absent")


def compare(official, ours):
    """The differences between two recordings."""
    official, ours = by_label(official), by_label(ours)
    for key in official.keys() & ours.keys():
        _allow_dependencies_of_unknowns(official[key][0], ours[key][0])
    return list(differences(official, ours))


def _allow_dependencies_of_unknowns(official, ours):
    """Deliberate: the unknown result of an invoke has the dependencies that it will have later."""
    extra = set()
    for name, entry in ours.get("propertyDependencies", {}).items():
        theirs = official.get("propertyDependencies", {}).get(name)
        if theirs == {} and ours["object"][name] in (UNKNOWN, secret(UNKNOWN)):
            extra.update(entry.pop("urns", []))
    extra -= set(official.get("dependencies", []))
    if extra and (kept := [urn for urn in ours.pop("dependencies") if urn not in extra]):
        ours["dependencies"] = kept
