"""The real engine's state and the embedded monitor's records, in one form to compare."""

from pulumi_like._monitor.engine.transforms import property_dependencies
from pulumi_like._protocol import codec, pb
from pulumi_like._protocol.urn import PROVIDER_PREFIX
from pulumi_like._protocol.values import UNKNOWN, ResourceRef, Secret

#: Options that the state and RegisterResourceRequest hold alike, by their names in the state.
OPTIONS = {
    "protect": "protect",
    "retainOnDelete": "retainOnDelete",
    "deletedWith": "deletedWith",
    "ignoreChanges": "ignoreChanges",
    "replaceOnChanges": "replaceOnChanges",
    "additionalSecretOutputs": "additionalSecretOutputs",
    "hideDiff": "hideDiffs",
    "replaceWith": "replace_with",
}


def comparable(value):
    """A plain value in which secrets show, for the sake of a failed test's diff."""
    if isinstance(value, Secret):
        inner = comparable(value.value)
        return inner if isinstance(inner, tuple) and inner[0] == "secret" else ("secret", inner)
    if value == UNKNOWN:
        return codec.UNKNOWN_STRING
    if isinstance(value, ResourceRef):
        return "reference", value.urn
    if isinstance(value, dict):
        if value.get(codec.SIGNATURE_KEY) == codec.REFERENCE_SIGNATURE:
            return "reference", value["urn"]
        return {key: comparable(item) for key, item in value.items() if key != "__internal"}
    return list(map(comparable, value)) if isinstance(value, list) else value


def entry(type_, parent, provider, inputs, outputs, dependencies, by_property, options):
    return {
        "parent": parent,
        "provider": provider.rpartition("::")[0],
        "inputs": comparable(inputs),
        "outputs": None if type_.startswith(PROVIDER_PREFIX) else comparable(outputs),
        "dependencies": sorted(set(dependencies)),
        "by_property": {k: sorted(v) for k, v in by_property.items() if v and k in inputs},
        **{k: sorted(v) if isinstance(v, list) else v for k, v in options.items() if v},
    }


def of_engine(state):
    return {
        saved["urn"]: entry(
            saved["type"],
            saved.get("parent", ""),
            saved.get("provider", ""),
            saved.get("inputs", {}) if not saved.get("external") else {},
            saved.get("outputs", {}),
            saved.get("dependencies", []),
            saved.get("propertyDependencies", {}),
            {name: saved.get(name) for name in OPTIONS}
            | {"timeouts": sorted(k for k, v in saved.get("customTimeouts", {}).items() if v)},
        )
        for saved in state.resources
    }


def of_monitor(deployment):
    return {urn: _of_registration(resource) for urn, resource in deployment.resources.items()}


def _of_registration(resource):
    request = resource.request
    options = {name: getattr(request, field) for name, field in OPTIONS.items()}
    options = {k: v if isinstance(v, str | bool) else list(v) for k, v in options.items()}
    return entry(
        resource.type,
        request.parent,
        resource.provider,
        resource.inputs if resource.kind != "read" else {},
        codec.decode_struct(resource.outputs or pb.Struct()),
        request.dependencies,
        property_dependencies(request),
        options | {"timeouts": [field.name for field, _ in request.customTimeouts.ListFields()]},
    )


def differences(ours, theirs, path=()):
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in ours | theirs:
            yield from differences(ours.get(key, ...), theirs.get(key, ...), (*path, key))
    elif isinstance(ours, list | tuple) and type(ours) is type(theirs) and len(ours) == len(theirs):
        for position, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(*pair, (*path, position))
    elif ours != theirs:
        yield f"at {path}\n  monitor: {ours}\n  engine:  {theirs}"


def assert_same(ours, theirs):
    found = list(differences(ours, theirs))
    assert not found, "\n".join([f"{len(found)} differences", *found[:12]])
