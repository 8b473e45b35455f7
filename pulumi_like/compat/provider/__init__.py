"""`pulumi.provider`: plugins that implement Construct and Call by hand."""

from pulumi_like.compat.provider.provider import (
    CallResult,
    CheckFailure,
    ConstructResult,
    InvokeResult,
    Provider,
)
from pulumi_like.compat.provider.server import main

__all__ = ["CallResult", "CheckFailure", "ConstructResult", "InvokeResult", "Provider", "main"]
