"""A stack's configuration."""

# Each typed method returns what one untyped parser gives.
# mypy: disable-error-code="no-any-return"

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable
from typing import Any, overload

from pulumi_like._protocol.values import ENCRYPTED
from pulumi_like._runtime.context import current_run
from pulumi_like._runtime.errors import RunError
from pulumi_like._runtime.secrets import MASK
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.output import Output


class ConfigMissingError(RunError):
    """A required setting has no value."""

    def __init__(self, key: str, secret: bool) -> None:
        self.key = key
        self.secret = secret
        flag = "--secret " if secret else ""
        super().__init__(
            f"Missing required configuration variable '{key}'; "
            f"set it with `pulumi config set {flag}{key} <value>`"
        )


class ConfigTypeError(RunError):
    """A setting is not of the type that the program asked for."""

    def __init__(self, key: str, value: str, expect_type: str) -> None:
        self.key = key
        self.value = value
        self.expect_type = expect_type
        super().__init__(f"Configuration '{key}' value '{value}' is not a valid '{expect_type}'")


def environment_name(key: str) -> str:
    """The variable that supplies a setting which the stack does not have."""
    return "PULUMI_CONFIG_" + re.sub("[^A-Za-z0-9_]", "_", key).upper()


def get_config(k: str) -> Any:
    """The text of the setting with the full key `k`, or None."""
    config = current_run("Reading configuration").settings.config
    return config[k] if k in config else os.environ.get(environment_name(k))


def is_config_secret(k: str) -> bool:
    """Whether the setting with the full key `k` is stored as a secret."""
    return k in current_run("Reading configuration").settings.secret_keys


def _bool(text: str) -> bool:
    if text not in ("true", "True", "false", "False"):
        raise ValueError(text)
    return text in ("true", "True")


_PARSERS: dict[str, Callable[[str], Any]] = {
    "string": lambda text: text,
    "bool": _bool,
    "int": int,
    "float": float,
    "JSON object": json.loads,
}
# The placeholder for an encrypted setting, as each of the other types.
_STAND_INS = {"bool": "false", "int": "1234567", "float": "1234567", "JSON object": "{}"}


class Config:
    """The settings of one namespace, by default the project's.

    `get...` gives None or a default for a missing setting, and `require...` fails. The `secret`
    forms give a secret Output.
    """

    def __init__(self, name: str | None = None) -> None:
        if name is not None and not isinstance(name, str):
            raise TypeError(f"a configuration's name must be a string, not {type(name).__name__}")
        self._name = name

    @property
    def name(self) -> str:
        """The namespace."""
        return self._name or current_run("Reading configuration").settings.project

    @name.setter
    def name(self, name: str) -> None:
        self._name = name

    def full_key(self, key: str) -> str:
        """A key with the namespace in front, as the stack's file has it."""
        return f"{self.name}:{key}"

    def _get(self, key: str, kind: str, default: Any = None, secret: bool = False) -> Any:
        run, key = current_run("Reading configuration"), self.full_key(key)
        text, is_secret = get_config(key), is_config_secret(key)
        value = None
        if text is not None:
            if is_secret and not secret:
                run.warn(
                    f"the setting {key} is a secret, but is read as a plain value and so will be "
                    "stored unencrypted; use one of the get_secret or require_secret methods",
                    caller(),
                )
            if is_secret and text == ENCRYPTED:
                text = _STAND_INS.get(kind, text)
            try:
                value = _PARSERS[kind](text)
            except ValueError:
                raise ConfigTypeError(key, MASK if secret or is_secret else text, kind) from None
        value = default if value is None else value
        return Output.secret(value) if secret and value is not None else value

    def _require(self, key: str, kind: str, secret: bool = False) -> Any:
        value = self._get(key, kind, secret=secret)
        if value is None:
            raise ConfigMissingError(self.full_key(key), secret)
        return value

    @overload
    def get(self, key: str, default: None = None) -> str | None: ...
    @overload
    def get(self, key: str, default: str) -> str: ...
    def get(self, key: str, default: str | None = None) -> str | None:
        """The setting as text; or else the default."""
        return self._get(key, "string", default)

    @overload
    def get_secret(self, key: str, default: None = None) -> Output[str] | None: ...
    @overload
    def get_secret(self, key: str, default: str) -> Output[str]: ...
    def get_secret(self, key: str, default: str | None = None) -> Output[str] | None:
        """The setting as text, in a secret Output; or else the default."""
        return self._get(key, "string", default, secret=True)

    def require(self, key: str) -> str:
        """The setting as text. It must be set."""
        return self._require(key, "string")

    def require_secret(self, key: str) -> Output[str]:
        """The setting as text, in a secret Output. It must be set."""
        return self._require(key, "string", secret=True)

    @overload
    def get_bool(self, key: str, default: None = None) -> bool | None: ...
    @overload
    def get_bool(self, key: str, default: bool) -> bool: ...
    def get_bool(self, key: str, default: bool | None = None) -> bool | None:
        """The setting as true or false; or else the default."""
        return self._get(key, "bool", default)

    @overload
    def get_secret_bool(self, key: str, default: None = None) -> Output[bool] | None: ...
    @overload
    def get_secret_bool(self, key: str, default: bool) -> Output[bool]: ...
    def get_secret_bool(self, key: str, default: bool | None = None) -> Output[bool] | None:
        """The setting as true or false, in a secret Output; or else the default."""
        return self._get(key, "bool", default, secret=True)

    def require_bool(self, key: str) -> bool:
        """The setting as true or false. It must be set."""
        return self._require(key, "bool")

    def require_secret_bool(self, key: str) -> Output[bool]:
        """The setting as true or false, in a secret Output. It must be set."""
        return self._require(key, "bool", secret=True)

    @overload
    def get_int(self, key: str, default: None = None) -> int | None: ...
    @overload
    def get_int(self, key: str, default: int) -> int: ...
    def get_int(self, key: str, default: int | None = None) -> int | None:
        """The setting as an integer; or else the default."""
        return self._get(key, "int", default)

    @overload
    def get_secret_int(self, key: str, default: None = None) -> Output[int] | None: ...
    @overload
    def get_secret_int(self, key: str, default: int) -> Output[int]: ...
    def get_secret_int(self, key: str, default: int | None = None) -> Output[int] | None:
        """The setting as an integer, in a secret Output; or else the default."""
        return self._get(key, "int", default, secret=True)

    def require_int(self, key: str) -> int:
        """The setting as an integer. It must be set."""
        return self._require(key, "int")

    def require_secret_int(self, key: str) -> Output[int]:
        """The setting as an integer, in a secret Output. It must be set."""
        return self._require(key, "int", secret=True)

    @overload
    def get_float(self, key: str, default: None = None) -> float | None: ...
    @overload
    def get_float(self, key: str, default: float) -> float: ...
    def get_float(self, key: str, default: float | None = None) -> float | None:
        """The setting as a number; or else the default."""
        return self._get(key, "float", default)

    @overload
    def get_secret_float(self, key: str, default: None = None) -> Output[float] | None: ...
    @overload
    def get_secret_float(self, key: str, default: float) -> Output[float]: ...
    def get_secret_float(self, key: str, default: float | None = None) -> Output[float] | None:
        """The setting as a number, in a secret Output; or else the default."""
        return self._get(key, "float", default, secret=True)

    def require_float(self, key: str) -> float:
        """The setting as a number. It must be set."""
        return self._require(key, "float")

    def require_secret_float(self, key: str) -> Output[float]:
        """The setting as a number, in a secret Output. It must be set."""
        return self._require(key, "float", secret=True)

    def get_object(self, key: str, default: Any | None = None) -> Any | None:
        """The setting as parsed JSON; or else the default."""
        return self._get(key, "JSON object", default)

    def get_secret_object(self, key: str, default: Any | None = None) -> Output[Any] | None:
        """The setting as parsed JSON, in a secret Output; or else the default."""
        return self._get(key, "JSON object", default, secret=True)

    def require_object(self, key: str) -> Any:
        """The setting as parsed JSON. It must be set."""
        return self._require(key, "JSON object")

    def require_secret_object(self, key: str) -> Output[Any]:
        """The setting as parsed JSON, in a secret Output. It must be set."""
        return self._require(key, "JSON object", secret=True)
