"""The official package's functions that set configuration, or read it from the environment."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from pulumi_like._sdk.model.config import environment_name
from pulumi_like._sdk.model.run import current_run


def get_config_env() -> dict[str, Any]:
    """The settings in the variable `PULUMI_CONFIG`."""
    settings: dict[str, Any] = json.loads(os.environ.get("PULUMI_CONFIG", "{}"))
    return settings


def get_config_secret_keys_env() -> list[str]:
    """The keys in the variable `PULUMI_CONFIG_SECRET_KEYS`."""
    keys: list[str] = json.loads(os.environ.get("PULUMI_CONFIG_SECRET_KEYS", "[]"))
    return keys


def get_config_env_key(k: str) -> str:
    """The name of the variable that can supply one setting."""
    return environment_name(k)


class WithEnvironment(dict[str, Any]):
    """Settings that fall back on `PULUMI_CONFIG` as it is at each look-up, since tests patch it."""

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or key in get_config_env()

    def __missing__(self, key: str) -> Any:
        return get_config_env()[key]


def set_config(k: str, v: Any) -> None:
    """Set one value by its full key, for this process only: providers do not see it."""
    set_all_config({**current_run("set_config()").settings.config, k: v})


def set_all_config(config: Mapping[str, str], secret_keys: Iterable[str] | None = None) -> None:
    """Replace all settings, and if given, the list of those that are secret."""
    run = current_run("set_all_config()")
    secret = run.settings.secret_keys if secret_keys is None else frozenset(secret_keys)
    run.settings = replace(run.settings, config=WithEnvironment(config), secret_keys=secret)
    for key in secret & config.keys():
        run.secrets.add_config(str(config[key]))


class _Setting:
    """One of the run's settings, with the methods of the `ContextVar` that officially holds it."""

    def __init__(self, name: str, convert: Callable[[Any], Any]) -> None:
        self._name = name
        self._convert = convert

    def get(self, default: object = None) -> Any:
        return getattr(current_run("Reading configuration").settings, self._name)

    def set(self, value: Any) -> object:
        previous = self.get()
        self.reset(self._convert(value))
        return previous

    def reset(self, token: Any) -> None:
        run = current_run("Changing configuration")
        run.settings = replace(run.settings, **{self._name: token})


CONFIG = _Setting("config", WithEnvironment)
_SECRET_KEYS = _Setting("secret_keys", frozenset)
