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
from pulumi_like.provider._model.declare import method
from pulumi_like.provider._serving import serve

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
    "method",
    "serve",
]
