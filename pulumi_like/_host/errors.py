"""The one error that the host shows to users."""

from __future__ import annotations

from pulumi_like._runtime.connection import RpcError


class HostError(RpcError):
    """A project or machine that is not set up for the request. The text says what to do."""

    def __init__(self, message: str) -> None:
        super().__init__("FAILED_PRECONDITION", message)
