"""Lower-level functions: stack-wide transforms, and provider calls by token.

A token is the engine's name for a resource type or a function, such as
`aws:index/getRegion:getRegion`. Generated provider SDKs call these functions for you; call them
yourself to use a provider that has no SDK.
"""

from pulumi_like._rules.transform.registering import (
    register_invoke_transform,
    register_resource_transform,
)
from pulumi_like._sdk.calls.exists import exists_resource
from pulumi_like._sdk.calls.invoke import (
    invoke,
    invoke_async,
    invoke_output,
    invoke_output_single,
    invoke_single,
)
from pulumi_like._sdk.calls.method import call, call_single
from pulumi_like._sdk.calls.stream import stream_invoke
from pulumi_like._sdk.model.config import get_config, is_config_secret
from pulumi_like._sdk.model.references import (
    ResourceModule,
    ResourcePackage,
    register_resource_module,
    register_resource_package,
)
from pulumi_like._sdk.model.stack import (
    get_root_directory,
    get_root_resource,
    is_dry_run,
    require_pulumi_version,
)
from pulumi_like._sdk.resources.declaration import register_stack_transformation
from pulumi_like._sdk.resources.packages import register_package
from pulumi_like._sdk.values.json_values import to_json

register_stack_transform = register_resource_transform
"""Another name for `register_resource_transform`."""

__all__ = [
    "ResourceModule",
    "ResourcePackage",
    "call",
    "call_single",
    "exists_resource",
    "get_config",
    "get_root_directory",
    "get_root_resource",
    "invoke",
    "invoke_async",
    "invoke_output",
    "invoke_output_single",
    "invoke_single",
    "is_config_secret",
    "is_dry_run",
    "register_invoke_transform",
    "register_package",
    "register_resource_module",
    "register_resource_package",
    "register_resource_transform",
    "register_stack_transform",
    "register_stack_transformation",
    "require_pulumi_version",
    "stream_invoke",
    "to_json",
]
