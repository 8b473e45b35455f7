"""Each module of the official package, and which of ours supplies its names."""

from __future__ import annotations

from typing import NamedTuple


class View(NamedTuple):
    """A module that shows the attributes of another."""

    source: str
    #: What `import *` brings in, if not all that the source exports.
    names: str = ""


_TOP = "pulumi_like.compat.pulumi"
_RUNTIME = "pulumi_like.compat.runtime"
_INTERNALS = "pulumi_like.compat._internals"
_SETTINGS = "pulumi_like.compat._settings"
_PROVIDER = "pulumi_like.compat.provider"
_PB = "pulumi_like._protocol.pb"

INLINE_SERVER = "pulumi.automation._server"

VIEWS = {
    "pulumi": View(_TOP),
    "pulumi._types": View(_INTERNALS, "input_type output_type property getter get set MISSING"),
    "pulumi._utils": View("pulumi_like.compat._importing.lazy"),
    "pulumi.asset": View(
        _TOP,
        "Asset FileAsset StringAsset RemoteAsset Archive AssetArchive FileArchive RemoteArchive",
    ),
    INLINE_SERVER: View("pulumi_like.compat._inline"),
    "pulumi.config": View(_INTERNALS, "Config ConfigTypeError ConfigMissingError"),
    "pulumi.deprecated": View(_TOP, "deprecated"),
    "pulumi.dynamic": View("pulumi_like.dynamic"),
    "pulumi.dynamic.config": View("pulumi_like.dynamic", "Config"),
    "pulumi.dynamic.dynamic": View("pulumi_like.dynamic"),
    "pulumi.errors": View(
        _TOP, "RunError InputPropertyError InputPropertyErrorDetails InputPropertiesError"
    ),
    "pulumi.invoke": View(
        _TOP,
        "InvokeOptions InvokeOutputOptions InvokeTransform InvokeTransformArgs "
        "InvokeTransformResult",
    ),
    "pulumi.log": View("pulumi_like.log", "debug error get_engine info warn"),
    "pulumi.metadata": View(
        _TOP, "get_organization get_project get_stack get_root_directory require_pulumi_version"
    ),
    "pulumi.output": View(
        _INTERNALS,
        "Input Inputs InputType Output Unknown UNKNOWN contains_unknowns deferred_output",
    ),
    "pulumi.provider": View(_PROVIDER),
    "pulumi.provider.provider": View(
        f"{_PROVIDER}.provider", "CallResult CheckFailure ConstructResult InvokeResult Provider"
    ),
    "pulumi.provider.server": View(f"{_PROVIDER}.server", "main"),
    "pulumi.provider.experimental": View(f"{_PROVIDER}.experimental"),
    "pulumi.provider.experimental.host": View(f"{_PROVIDER}.experimental"),
    "pulumi.resource": View(
        _INTERNALS,
        "Alias ComponentResource CustomResource CustomTimeouts DependencyProviderResource "
        "DependencyResource ProviderResource ROOT_STACK_RESOURCE Resource ResourceOptions "
        "ResourceTransform ResourceTransformArgs ResourceTransformResult ResourceTransformation "
        "ResourceTransformationArgs ResourceTransformationResult StateMigration "
        "StateMigrationArgs StateMigrationResult create_urn export",
    ),
    "pulumi.resource_hooks": View(
        _TOP,
        "ErrorHook ErrorHookArgs ErrorHookFunction ResourceHook ResourceHookArgs "
        "ResourceHookBinding ResourceHookFunction ResourceHookOptions error_hook resource_hook",
    ),
    "pulumi.runtime": View(_RUNTIME),
    "pulumi.runtime.config": View(
        _INTERNALS,
        "get_config get_config_env get_config_env_key get_config_secret_keys_env is_config_secret "
        "set_all_config set_config",
    ),
    "pulumi.runtime.invoke": View(
        _INTERNALS,
        "InvokeResult call call_single invoke invoke_async invoke_output invoke_output_single "
        "invoke_single",
    ),
    "pulumi.runtime.known_types": View(
        _INTERNALS,
        "is_archive is_asset is_custom_resource is_custom_timeouts is_output is_resource is_stack "
        "is_unknown",
    ),
    "pulumi.runtime.mocks": View("pulumi_like.compat._mocking.mocks"),
    # Where the official package is installed, `official.py` supplies these four instead.
    "pulumi.runtime.proto": View(_PB),
    "pulumi.runtime.proto.engine_pb2": View(_PB),
    "pulumi.runtime.proto.provider_pb2": View(f"{_PB}_provider"),
    "pulumi.runtime.proto.resource_pb2": View(_PB),
    "pulumi.runtime.resource": View(
        _INTERNALS, "collapse_alias_to_urn convert_providers create_urn urn_type_and_name"
    ),
    "pulumi.runtime.rpc_manager": View(_SETTINGS, "RPCManager"),
    "pulumi.runtime.rpc": View("pulumi_like.compat._mocking.rpc"),
    "pulumi.runtime.settings": View(_SETTINGS),
    "pulumi.runtime.stack": View(
        _INTERNALS,
        "register_invoke_transform register_resource_transform register_stack_transform "
        "register_stack_transformation run run_in_stack run_pulumi_func wait_for_rpcs",
    ),
    "pulumi.runtime.sync_await": View(_INTERNALS, "_sync_await"),
    "pulumi.stack_reference": View(_TOP, "StackReference StackReferenceOutputDetails"),
    "pulumi.stash": View(_TOP, "Stash StashArgs"),
    "pulumi.type_token": View(_TOP, "get_type_token type_token"),
    "pulumi.urn": View(_INTERNALS, "_parse_urn"),
}

#: Where a view looks for a name that its source lacks, since the official modules import many
#: names from each other, and code relies on that.
SHARED_SOURCES = (_INTERNALS, _RUNTIME, _SETTINGS, "pulumi_like.compat._helpers")

#: Submodules that share their name with a function of their package. The attribute is the function.
HIDDEN_BY_FUNCTIONS = {"pulumi": ("deprecated", "type_token"), "pulumi.runtime": ("invoke",)}

#: What to do instead, for the absent names that people are likely to try.
REASONS = {
    "pulumi.automation": (
        "it needs the official `pulumi` package's wrapper of the CLI. Install that with "
        "`pip install 'path/to/clone[automation]'`."
    ),
    "pulumi.policy": (
        "policy packs are started by the language host. Set `runtime: pylike` in PulumiPolicy.yaml."
    ),
    "pulumi.provider.experimental.server": (
        "keep `runtime: python` in this provider's PulumiPlugin.yaml. Programs on either runtime "
        "can use it."
    ),
    "pulumi.transforms": "write `from pulumi_like import transforms`",
    "pulumi.testing": "write `from pulumi_like import testing`",
}


def why_absent(name: str) -> str:
    """The error message for a module or attribute that has no counterpart here."""
    reason = REASONS.get(
        name, "`pulumi` is pulumi_like here, which has the official package's public names only"
    )
    return f"{name} is not available: {reason}"
