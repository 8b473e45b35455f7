"""What Kubernetes programs rely on their provider for, and that no type declares."""

from __future__ import annotations

import json
from typing import Any

from pulumi_like._monitor.engine.cloud import ProviderError, Registration
from pulumi_like._monitor.results.forms import Form
from pulumi_like._protocol.values import Secret, unwrap

PREFIX = "kubernetes:"
DECODE = "kubernetes:yaml:decode"
#: The local components that ask a function for their children.
RENDERERS = {
    "kubernetes:helm.sh/v3:Chart": "kubernetes:helm:template",
    "kubernetes:kustomize:Directory": "kubernetes:kustomize:directory",
}


def is_object(resource: Registration, outputs: Form) -> bool:
    """Whether a resource has `metadata`. The class `CustomResource` declares no outputs at all."""
    is_ours = resource.custom and resource.type.startswith(PREFIX)
    return is_ours and ("metadata" in outputs.fields or "kind" in resource.request.object.fields)


def autoname(outputs: dict[str, object], name: str) -> None:
    """Programs pass on `metadata.name`, which the provider fills in if they gave none."""
    metadata = outputs.setdefault("metadata", {})
    metadata = metadata.value if type(metadata) is Secret else metadata
    if type(metadata) is dict:
        metadata.setdefault("name", name)


def decode(args: dict[str, object]) -> dict[str, object]:
    """The objects in a manifest. Without them `ConfigFile` would declare no resources."""
    return {"result": documents(unwrap(args.get("text", "")))}


def documents(manifest: str | bytes) -> list[Any]:
    """The documents of a manifest, as JSON data."""
    import yaml  # few tests need it

    try:
        found = [each for each in yaml.safe_load_all(manifest) if each]
    except yaml.YAMLError as error:  # whose own text would quote the manifest
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else "?"
        raise ProviderError(f"line {line} of the manifest is not valid YAML") from None
    return list(json.loads(json.dumps(found, default=str)))
