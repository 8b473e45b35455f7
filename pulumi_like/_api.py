"""The names of the `pulumi_like` package."""

import pulumi_like.log as log
import pulumi_like.runtime as runtime
from pulumi_like._checks.declaring import check, check_stack, exempt
from pulumi_like._checks.findings import CheckFailed
from pulumi_like._checks.views import CheckedResource, CheckedStack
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
from pulumi_like._runtime.errors import (
    InputPropertiesError,
    InputPropertyError,
    InputPropertyErrorDetails,
    RunError,
)
from pulumi_like._sdk.hooks import (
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
from pulumi_like._sdk.model.annotations import Input, Inputs, InputType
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
from pulumi_like._sdk.model.output import Output, contains_unknowns
from pulumi_like._sdk.model.stack import (
    export,
    get_organization,
    get_project,
    get_root_directory,
    get_stack,
    require_pulumi_version,
    run,
)
from pulumi_like._sdk.options.codec import Alias, CustomTimeouts
from pulumi_like._sdk.options.table import InvokeOptions, InvokeOutputOptions, ResourceOptions
from pulumi_like._sdk.resources.builtin import (
    StackReference,
    StackReferenceOutputDetails,
    Stash,
    StashArgs,
)
from pulumi_like._sdk.resources.declaration import (
    ResourceTransformation,
    ResourceTransformationArgs,
    ResourceTransformationResult,
)
from pulumi_like._sdk.resources.resource import (
    ROOT_STACK_RESOURCE,
    ComponentResource,
    CustomResource,
    ProviderResource,
    Resource,
    create_urn,
)
from pulumi_like._sdk.transform.invokes import (
    InvokeTransform,
    InvokeTransformArgs,
    InvokeTransformResult,
)
from pulumi_like._sdk.transform.migrations import (
    StateMigration,
    StateMigrationArgs,
    StateMigrationResult,
)
from pulumi_like._sdk.transform.resources import (
    ResourceTransform,
    ResourceTransformArgs,
    ResourceTransformResult,
    transform,
)
from pulumi_like._sdk.transform.rule import Rule, Selected, SelectedResource
from pulumi_like.log import debug, deprecated, error, info, warn
from pulumi_like.runtime import (
    register_invoke_transform,
    register_resource_transform,
    register_stack_transform,
)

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
    "get",
    "get_organization",
    "get_project",
    "get_root_directory",
    "get_stack",
    "get_type_token",
    "getter",
    "info",
    "input_type",
    "log",
    "output_type",
    "property",
    "register_invoke_transform",
    "register_resource_transform",
    "register_stack_transform",
    "require_pulumi_version",
    "resource_hook",
    "run",
    "runtime",
    "set",
    "transform",
    "type_token",
    "warn",
]
