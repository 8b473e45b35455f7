"""Write providers and component libraries in Python. See docs/providers.md."""

from pulumi_like.provider._model import (
    Cancelled,
    Config,
    Context,
    DefinitionError,
    Diff,
    InvalidInput,
    PartialFailure,
    Provider,
    ProviderError,
    Resource,
    computed,
    field,
)

__all__ = [
    "Cancelled",
    "Config",
    "Context",
    "DefinitionError",
    "Diff",
    "InvalidInput",
    "PartialFailure",
    "Provider",
    "ProviderError",
    "Resource",
    "computed",
    "field",
]
