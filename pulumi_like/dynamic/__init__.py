"""Dynamic resources, whose provider is a class in the program itself. See docs/providers.md."""

from pulumi_like.dynamic._provider import (
    CapturedOutput,
    CheckFailure,
    CheckResult,
    Config,
    ConfigureRequest,
    CreateResult,
    DiffResult,
    ReadResult,
    ResourceProvider,
    UpdateResult,
)
from pulumi_like.dynamic._resource import PROVIDER_KEY, Resource, serialize_provider

__all__ = [
    "PROVIDER_KEY",
    "CapturedOutput",
    "CheckFailure",
    "CheckResult",
    "Config",
    "ConfigureRequest",
    "CreateResult",
    "DiffResult",
    "ReadResult",
    "Resource",
    "ResourceProvider",
    "UpdateResult",
    "serialize_provider",
]
