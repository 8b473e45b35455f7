"""The two things that Kubernetes programs rely on their provider for, and that no type declares."""

from __future__ import annotations

import json

from pulumi_like._monitor.engine.cloud import ProviderError
from pulumi_like._protocol.values import Secret, unwrap

PREFIX = "kubernetes:"
DECODE = "kubernetes:yaml:decode"


def autoname(outputs: dict[str, object], name: str) -> None:
    """Programs pass on `metadata.name`, which the provider fills in if they gave none."""
    metadata = outputs.setdefault("metadata", {})
    metadata = metadata.value if type(metadata) is Secret else metadata
    if type(metadata) is dict:
        metadata.setdefault("name", name)


def decode(args: dict[str, object]) -> dict[str, object]:
    """The objects in a manifest. Without them `ConfigFile` would declare no resources."""
    import yaml  # few tests need it

    try:
        documents = [each for each in yaml.safe_load_all(unwrap(args.get("text", ""))) if each]
    except yaml.MarkedYAMLError as error:  # whose own text would quote the manifest
        line = error.problem_mark.line + 1 if error.problem_mark else "?"
        raise ProviderError(f"line {line} of the manifest is not valid YAML") from None
    return {"result": json.loads(json.dumps(documents, default=str))}
