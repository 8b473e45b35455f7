"""`pulumi.runtime`."""

from pulumi_like.compat import _internals  # noqa: F401
from pulumi_like.runtime import *  # noqa: F403
from pulumi_like.runtime import __all__ as __all__
