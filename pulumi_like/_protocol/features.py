"""What the engine can do, and what to tell a user whose engine cannot."""

from __future__ import annotations

#: The release that has every feature below, and that this SDK is tested against.
CURRENT_CLI = "3.277.0"

#: Features by their name in GetDeploymentInfo, with their name in SupportsFeature, if they have
#: one: engines that lack the first call are asked through the second.
LEGACY_NAMES = {
    "SECRETS": "secrets",
    "RESOURCE_REFERENCES": "resourceReferences",
    "OUTPUT_VALUES": "outputValues",
    "ALIAS_SPECS": "aliasSpecs",
    "REPLACEMENT_TRIGGER": "replacementTrigger",
    "DELETED_WITH": "deletedWith",
    "REPLACE_WITH": "replaceWith",
    "TRANSFORMS": "transforms",
    "INVOKE_TRANSFORMS": "invokeTransforms",
    "PARAMETERIZATION": "parameterization",
    "RESOURCE_HOOKS": "resourceHooks",
    "ERROR_HOOKS": "errorHooks",
}


def upgrade_advice(what: str) -> str:
    """The message for a feature that the engine lacks."""
    return f"this Pulumi CLI does not support {what}; get version {CURRENT_CLI} or later"
