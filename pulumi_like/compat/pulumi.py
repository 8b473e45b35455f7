"""What `import pulumi` gives: pulumi_like, with the wider `runtime` of the official package.

To make type checkers see it so too, put this line in a file `pulumi.pyi` beside the program::

    from pulumi_like.compat.pulumi import *
"""

# ruff: noqa: F403, F811
from importlib import import_module
from typing import TYPE_CHECKING, Any

# `runtime` is bound twice around the star: mypy believes the first, Python and pyright the last.
from pulumi_like.compat import _attributes  # noqa: F401
from pulumi_like.compat import runtime as runtime

if TYPE_CHECKING:
    from pulumi_like import *  # type: ignore[no-redef]
from pulumi_like.compat import runtime as runtime

if TYPE_CHECKING:
    from pulumi_like import dynamic as dynamic
else:
    # `from pulumi import *` leaves out `scope` and its like, which could hide a program's names.
    _api = import_module("pulumi_like._api")
    _loaded = [name for name in _api.__all__ if name not in _api.ON_DEMAND]
    globals().update({name: getattr(_api, name) for name in _loaded if name != "runtime"})
    _of_checks = (name for name, module in _api.ON_DEMAND.items() if ".checks." in module)
    __all__ = [*_loaded, *_of_checks, "dynamic"]

    def __getattr__(name: str) -> Any:
        if name != "dynamic" and name not in _api.ON_DEMAND:
            raise AttributeError(name)
        return getattr(import_module("pulumi_like"), name)
