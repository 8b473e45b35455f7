"""Reducing a recording to what the engine acts on, and listing where two recordings differ.

Every rule here drops a difference, so each says why the engine cannot tell.
"""

import json

from tests.compat.differential.answers import REFERENCE, SIGNATURE, UNKNOWN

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
    value = {key: normalise(item, key) for key, item in value.items()}
    if value.get(SIGNATURE) == REFERENCE and value.get("id") == "":
        value["id"] = UNKNOWN  # The engine takes either for an unknown ID.
    return value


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
        if request.get("tok") == "pulumi:pulumi:getResource":
            continue  # A look-up with no effect. What it returned shows in the other requests.
        if request["method"] == "Invoke" and UNKNOWN in json.dumps(request.get("args")):
            continue  # The engine answers "unknown", which pulumi_like knows without asking.
        for key in ("object", "outputs", "args", "properties"):
            if request.get(key) == {}:
                del request[key]  # An absent Struct reads as an empty one.
        for alias in request.get("aliases", []):
            if alias.get("spec", {}).get("parentUrn") == "":
                del alias["spec"]["parentUrn"]  # Blank or absent, it means the present parent.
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
    elif official != ours or type(official) is not type(ours):
        yield f"{path}: official {official!r}, ours {ours!r}".replace("Ellipsis", "absent")
