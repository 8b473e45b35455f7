"""What `import pulumi` gives: pulumi_like, with the wider `runtime` of the official package.

To make type checkers see it so too, put this line in a file `pulumi.pyi` beside the program::

    from pulumi_like.compat.pulumi import *
"""

# ruff: noqa: F403, F811, I001
from importlib import import_module
from typing import TYPE_CHECKING, Any

# `runtime` is bound twice around the star: mypy believes the first, Python and pyright the last.
from pulumi_like.compat import _attributes  # noqa: F401
from pulumi_like.compat import runtime as runtime
from pulumi_like import *  # type: ignore[no-redef]
from pulumi_like.compat import runtime as runtime

if TYPE_CHECKING:
    from pulumi_like import dynamic as dynamic
else:
    __all__ = [*import_module("pulumi_like").__all__, "dynamic"]

    def __getattr__(name: str) -> Any:
        if name != "dynamic":
            raise AttributeError(name)
        return import_module("pulumi_like.dynamic")
