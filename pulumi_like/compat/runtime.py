"""What `import pulumi.runtime` gives: `pulumi_like.runtime`, with mocks and global settings."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pulumi_like import runtime as _core
from pulumi_like.compat import _settings as settings
from pulumi_like.compat._config import (
    get_config_env,
    get_config_env_key,
    get_config_secret_keys_env,
    set_all_config,
    set_config,
)
from pulumi_like.compat._mocking import rpc
from pulumi_like.compat._settings import Settings, configure, reset_options, run_in_stack
from pulumi_like.runtime import *  # noqa: F403

if TYPE_CHECKING:
    from pulumi_like.compat._mocking import mocks
    from pulumi_like.compat._mocking.mocks import (
        MockCallArgs,
        MockResourceArgs,
        Mocks,
        set_mocks,
        test,
    )
else:

    def __getattr__(name: str) -> Any:
        # Mocks need the embedded monitor, which a deployment should not pay to import.
        if name not in __all__:
            raise AttributeError(name)
        module = import_module("pulumi_like.compat._mocking.mocks")
        return module if name == "mocks" else getattr(module, name)


__all__ = [
    "MockCallArgs",
    "MockResourceArgs",
    "Mocks",
    "Settings",
    "configure",
    "get_config_env",
    "get_config_env_key",
    "get_config_secret_keys_env",
    "mocks",
    "reset_options",
    "rpc",
    "run_in_stack",
    "set_all_config",
    "set_config",
    "set_mocks",
    "settings",
    "test",
]
__all__ += _core.__all__
