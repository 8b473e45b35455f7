"""Typed resources, functions and configuration, described with no protocol in mind.

A server, for Pulumi or for OpenTofu, keeps a `Session`, makes a `Context` for each call, and uses
the operations of a `Provider`'s `config`, `resources` and `functions`. Those take and give plain
values keyed by Python names, block, may run in many threads at once, and raise only
`OperationFailed`.
"""

from pulumi_like._fields.types import Field, Type, TypeReader
from pulumi_like.provider._model.config import ConfigType
from pulumi_like.provider._model.context import Context, Session, Severity
from pulumi_like.provider._model.declare import Config, Resource, Traits, computed, field
from pulumi_like.provider._model.errors import (
    Cancelled,
    DefinitionError,
    ExistingResource,
    InvalidInput,
    Issue,
    OperationFailed,
    PartialFailure,
    ProviderError,
)
from pulumi_like.provider._model.functions import FunctionType
from pulumi_like.provider._model.provider import Provider
from pulumi_like.provider._model.resources import Diff, ResourceType

__all__ = [
    "Cancelled",
    "Config",
    "ConfigType",
    "Context",
    "DefinitionError",
    "Diff",
    "ExistingResource",
    "Field",
    "FunctionType",
    "InvalidInput",
    "Issue",
    "OperationFailed",
    "PartialFailure",
    "Provider",
    "ProviderError",
    "Resource",
    "ResourceType",
    "Session",
    "Severity",
    "Traits",
    "Type",
    "TypeReader",
    "computed",
    "field",
]
