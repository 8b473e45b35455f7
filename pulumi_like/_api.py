"""The names of the `pulumi_like` package."""

from typing import TYPE_CHECKING

import pulumi_like.log as log
import pulumi_like.runtime as runtime
from pulumi_like._protocol.values import (
    UNKNOWN,
    Archive,
    Asset,
    AssetArchive,
    FileArchive,
    FileAsset,
    RemoteArchive,
    RemoteAsset,
    StringAsset,
)
from pulumi_like._rules.transform.registering import transform
from pulumi_like._rules.transform.rule import Rule, Selected, SelectedResource
from pulumi_like._runtime.errors import RunError
from pulumi_like._sdk.model.annotations import Input, Inputs, InputType
from pulumi_like._sdk.model.callbacks import (
    InvokeTransform,
    InvokeTransformArgs,
    InvokeTransformResult,
    ResourceTransform,
    ResourceTransformArgs,
    ResourceTransformation,
    ResourceTransformationArgs,
    ResourceTransformationResult,
    ResourceTransformResult,
    StateMigration,
    StateMigrationArgs,
    StateMigrationResult,
)
from pulumi_like._sdk.model.config import Config, ConfigMissingError, ConfigTypeError
from pulumi_like._sdk.model.decorators import (
    MISSING,
    get,
    get_type_token,
    getter,
    input_type,
    output_type,
    property,
    set,
    type_token,
)
from pulumi_like._sdk.model.deferred import deferred_output
from pulumi_like._sdk.model.hooks import (
    ErrorHook,
    ErrorHookArgs,
    ErrorHookFunction,
    ResourceHook,
    ResourceHookArgs,
    ResourceHookBinding,
    ResourceHookFunction,
    ResourceHookOptions,
    error_hook,
    resource_hook,
)
from pulumi_like._sdk.model.input_errors import (
    InputPropertiesError,
    InputPropertyError,
    InputPropertyErrorDetails,
)
from pulumi_like._sdk.model.options import (
    Alias,
    CustomTimeouts,
    InvokeOptions,
    InvokeOutputOptions,
    ResourceOptions,
)
from pulumi_like._sdk.model.output import Output, contains_unknowns
from pulumi_like._sdk.model.resource import (
    ROOT_STACK_RESOURCE,
    CustomResource,
    ProviderResource,
    Resource,
)
from pulumi_like._sdk.model.stack import (
    export,
    get_organization,
    get_project,
    get_root_directory,
    get_stack,
    require_pulumi_version,
    run,
)
from pulumi_like._sdk.resources.builtin import (
    StackReference,
    StackReferenceOutputDetails,
    Stash,
    StashArgs,
)
from pulumi_like._sdk.resources.component import ComponentResource, create_urn
from pulumi_like.log import debug, deprecated, error, info, warn
from pulumi_like.runtime import (
    register_invoke_transform,
    register_resource_transform,
    register_stack_transform,
)

if TYPE_CHECKING:
    from pulumi_like._rules.checks.declaring import check, check_stack, exempt
    from pulumi_like._rules.checks.findings import CheckFailed
    from pulumi_like._rules.checks.views import CheckedResource, CheckedStack
    from pulumi_like._rules.transform.companions import after
    from pulumi_like._sdk.model.lifting import lift
    from pulumi_like._sdk.resources.constructors import Component, scope
    from pulumi_like._sdk.resources.contracts import export_all, reference

#: The modules of the names that load on first use, so that other programs do not pay for them.
ON_DEMAND = {
    **dict.fromkeys(["check", "check_stack", "exempt"], "_rules.checks.declaring"),
    **dict.fromkeys(["CheckedResource", "CheckedStack"], "_rules.checks.views"),
    "CheckFailed": "_rules.checks.findings",
    "Component": "_sdk.resources.constructors",
    "after": "_rules.transform.companions",
    "export_all": "_sdk.resources.contracts",
    "lift": "_sdk.model.lifting",
    "reference": "_sdk.resources.contracts",
    "scope": "_sdk.resources.constructors",
}

__all__ = [
    "MISSING",
    "ROOT_STACK_RESOURCE",
    "UNKNOWN",
    "Alias",
    "Archive",
    "Asset",
    "AssetArchive",
    "CheckFailed",
    "CheckedResource",
    "CheckedStack",
    "Component",
    "ComponentResource",
    "Config",
    "ConfigMissingError",
    "ConfigTypeError",
    "CustomResource",
    "CustomTimeouts",
    "ErrorHook",
    "ErrorHookArgs",
    "ErrorHookFunction",
    "FileArchive",
    "FileAsset",
    "Input",
    "InputPropertiesError",
    "InputPropertyError",
    "InputPropertyErrorDetails",
    "InputType",
    "Inputs",
    "InvokeOptions",
    "InvokeOutputOptions",
    "InvokeTransform",
    "InvokeTransformArgs",
    "InvokeTransformResult",
    "Output",
    "ProviderResource",
    "RemoteArchive",
    "RemoteAsset",
    "Resource",
    "ResourceHook",
    "ResourceHookArgs",
    "ResourceHookBinding",
    "ResourceHookFunction",
    "ResourceHookOptions",
    "ResourceOptions",
    "ResourceTransform",
    "ResourceTransformArgs",
    "ResourceTransformResult",
    "ResourceTransformation",
    "ResourceTransformationArgs",
    "ResourceTransformationResult",
    "Rule",
    "RunError",
    "Selected",
    "SelectedResource",
    "StackReference",
    "StackReferenceOutputDetails",
    "Stash",
    "StashArgs",
    "StateMigration",
    "StateMigrationArgs",
    "StateMigrationResult",
    "StringAsset",
    "after",
    "check",
    "check_stack",
    "contains_unknowns",
    "create_urn",
    "debug",
    "deferred_output",
    "deprecated",
    "error",
    "error_hook",
    "exempt",
    "export",
    "export_all",
    "get",
    "get_organization",
    "get_project",
    "get_root_directory",
    "get_stack",
    "get_type_token",
    "getter",
    "info",
    "input_type",
    "lift",
    "log",
    "output_type",
    "property",
    "reference",
    "register_invoke_transform",
    "register_resource_transform",
    "register_stack_transform",
    "require_pulumi_version",
    "resource_hook",
    "run",
    "runtime",
    "scope",
    "set",
    "transform",
    "type_token",
    "warn",
]
