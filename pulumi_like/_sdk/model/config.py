"""A stack's configuration."""

# Each typed method returns what one untyped parser gives.
# mypy: disable-error-code="no-any-return"

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar, overload

from pulumi_like._protocol.masking import MASK
from pulumi_like._protocol.values import ENCRYPTED
from pulumi_like._runtime.errors import RunError
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.secrecy import note_read
from pulumi_like._sdk.running.context import current_runtime

T = TypeVar("T")


class ConfigMissingError(RunError):
    """A `Config.require...` method found no value for a setting.

    Args:
        key: The setting's full key, `<namespace>:<key>`.
        secret: Whether the setting was asked for as a secret.
    """

    def __init__(self, key: str, secret: bool) -> None:
        self.key = key
        self.secret = secret
        flag = "--secret " if secret else ""
        super().__init__(
            f"Missing required configuration variable '{key}'; "
            f"set it with `pulumi config set {flag}{key} <value>`"
        )


class ConfigTypeError(RunError):
    """A setting cannot be parsed as the type that the program asked for.

    Args:
        key: The setting's full key, `<namespace>:<key>`.
        value: The setting's text. `Config` passes a mask instead if the setting is secret.
        expect_type: The name of the type that was asked for.
    """

    def __init__(self, key: str, value: str, expect_type: str) -> None:
        self.key = key
        self.value = value
        self.expect_type = expect_type
        super().__init__(f"Configuration '{key}' value '{value}' is not a valid '{expect_type}'")


def environment_name(key: str) -> str:
    """The variable that supplies a setting which the stack does not have."""
    return "PULUMI_CONFIG_" + re.sub("[^A-Za-z0-9_]", "_", key).upper()


def get_config(k: str) -> Any:
    """Return the unparsed text of a setting, or None if it is not set.

    If the stack has no such setting, the environment variable `PULUMI_CONFIG_<NAMESPACE>_<KEY>` is
    used. A secret is returned as plain text, and an input that holds it is sent as secret.

    Args:
        k: The full key, `<namespace>:<key>`.
    """
    text = text_of(k)
    if text is not None and is_config_secret(k):
        _note_plain_read(text)
        watcher = current_runtime().watcher
        return watcher.setting(k, text) if watcher else text
    return text


def text_of(key: str) -> Any:
    """`get_config`, without taking a secret for read."""
    config = current_runtime("Reading configuration").settings.config
    return config[key] if key in config else os.environ.get(environment_name(key))


def _note_plain_read(value: object) -> None:
    current_runtime().secrets.add(value)  # it may differ from the text, as 7 does from `007`
    note_read(value)


def is_config_secret(k: str) -> bool:
    """Return whether the setting with the full key `k` is stored as a secret."""
    return k in current_runtime("Reading configuration").settings.secret_keys


def parse_bool(text: str) -> bool:
    if text not in ("true", "True", "false", "False"):
        raise ValueError(text)
    return text in ("true", "True")


_PARSERS: dict[str, Callable[[str], object]] = {
    "string": lambda text: text,
    "bool": parse_bool,
    "int": int,
    "float": float,
    "JSON object": json.loads,
}
# What to parse, for each type, in place of a secret setting that could not be decrypted.
_STAND_INS = {"bool": "false", "int": "1234567", "float": "1234567", "JSON object": "{}"}


class Config:
    """Reads the stack's settings in one namespace.

    For a missing setting, the `get...` methods return the default or None, and the `require...`
    methods raise `ConfigMissingError`. A value of another type raises `ConfigTypeError`; a bool is
    `true`, `True`, `false` or `False`.

    The `..._secret...` methods return a secret Output. Reading a secret setting with any other
    method logs a warning: an input that holds the value is sent as secret, but its hash is not.

        config = Config()
        replicas = config.get_int("replicas", 3)
        password = config.require_secret("password")

    Args:
        name: The namespace, such as `aws`. The default is the project's name.
    """

    def __init__(self, name: str | None = None) -> None:
        if name is not None and not isinstance(name, str):
            raise TypeError(f"a configuration's name must be a string, not {type(name).__name__}")
        self._name = name

    @property
    def name(self) -> str:
        """The namespace whose settings this object reads."""
        return self._name or current_runtime("Reading configuration").settings.project

    @name.setter
    def name(self, name: str) -> None:
        self._name = name

    def full_key(self, key: str) -> str:
        """Return `<namespace>:<key>`, as the key is written in the stack's settings file."""
        return f"{self.name}:{key}"

    def load(self, cls: type[T], *, allow_unknown: bool = False) -> T:
        """Return the namespace's settings as an instance of a dataclass or a pydantic model.

            @dataclass
            class Settings:
                password: Output[str]
                storage_gb: int = 20

        The key of `storage_gb` is `storageGb`, at any depth. A field typed `Output[T]` gets a
        secret Output. The other types are those that a provider's classes take.

        Args:
            cls: The class.
            allow_unknown: Let the namespace have settings that the class has no field for. Another
                spelling of a field's key is still an error.

        Raises:
            RunError: A key is missing, unknown or of the wrong type, or a secret has a plain field.
                The message lists them all.
        """
        loader = import_module("pulumi_like._sdk.values.typed_settings")
        return loader.load(self.name, cls, allow_unknown)

    def _get(
        self,
        key: str,
        kind: str,
        default: object = None,
        secret: bool = False,
        needed: bool = False,
    ) -> Any:
        run, key = current_runtime("Reading configuration"), self.full_key(key)
        text, is_secret = text_of(key), is_config_secret(key)
        value = run.improviser.setting(key, kind, text, needed) if run.improviser else None
        if text is not None:
            if is_secret and not secret:
                run.report.warn(
                    f"the setting {key} is a secret, but is read as a plain value, so what you "
                    "compute from it is not encrypted; use one of the get_secret or "
                    "require_secret methods",
                    caller(),
                )
            if is_secret and text == ENCRYPTED:
                text = _STAND_INS.get(kind, text)
            try:
                value = _PARSERS[kind](text) if value is None else value
            except ValueError:
                raise ConfigTypeError(key, MASK if secret or is_secret else text, kind) from None
            if is_secret and not secret:
                _note_plain_read(value)
            value = run.watcher.setting(key, value) if run.watcher else value
        value = default if value is None else value
        return Output.secret(value) if secret and value is not None else value

    def _require(self, key: str, kind: str, secret: bool = False) -> Any:
        value = self._get(key, kind, secret=secret, needed=True)
        if value is None:
            raise ConfigMissingError(self.full_key(key), secret)
        return value

    @overload
    def get(self, key: str, default: None = None) -> str | None: ...
    @overload
    def get(self, key: str, default: str) -> str: ...
    def get(self, key: str, default: str | None = None) -> str | None:
        """Return the setting `key` as a string, or `default` if it is not set."""
        return self._get(key, "string", default)

    @overload
    def get_secret(self, key: str, default: None = None) -> Output[str] | None: ...
    @overload
    def get_secret(self, key: str, default: str) -> Output[str]: ...
    def get_secret(self, key: str, default: str | None = None) -> Output[str] | None:
        """Return the setting `key` as a string, or else `default`, in a secret Output."""
        return self._get(key, "string", default, secret=True)

    def require(self, key: str) -> str:
        """Return the setting `key` as a string."""
        return self._require(key, "string")

    def require_secret(self, key: str) -> Output[str]:
        """Return the setting `key` as a string in a secret Output."""
        return self._require(key, "string", secret=True)

    @overload
    def get_bool(self, key: str, default: None = None) -> bool | None: ...
    @overload
    def get_bool(self, key: str, default: bool) -> bool: ...
    def get_bool(self, key: str, default: bool | None = None) -> bool | None:
        """Return the setting `key` as a bool, or `default` if it is not set."""
        return self._get(key, "bool", default)

    @overload
    def get_secret_bool(self, key: str, default: None = None) -> Output[bool] | None: ...
    @overload
    def get_secret_bool(self, key: str, default: bool) -> Output[bool]: ...
    def get_secret_bool(self, key: str, default: bool | None = None) -> Output[bool] | None:
        """Return the setting `key` as a bool, or else `default`, in a secret Output."""
        return self._get(key, "bool", default, secret=True)

    def require_bool(self, key: str) -> bool:
        """Return the setting `key` as a bool."""
        return self._require(key, "bool")

    def require_secret_bool(self, key: str) -> Output[bool]:
        """Return the setting `key` as a bool in a secret Output."""
        return self._require(key, "bool", secret=True)

    @overload
    def get_int(self, key: str, default: None = None) -> int | None: ...
    @overload
    def get_int(self, key: str, default: int) -> int: ...
    def get_int(self, key: str, default: int | None = None) -> int | None:
        """Return the setting `key` as an integer, or `default` if it is not set."""
        return self._get(key, "int", default)

    @overload
    def get_secret_int(self, key: str, default: None = None) -> Output[int] | None: ...
    @overload
    def get_secret_int(self, key: str, default: int) -> Output[int]: ...
    def get_secret_int(self, key: str, default: int | None = None) -> Output[int] | None:
        """Return the setting `key` as an integer, or else `default`, in a secret Output."""
        return self._get(key, "int", default, secret=True)

    def require_int(self, key: str) -> int:
        """Return the setting `key` as an integer."""
        return self._require(key, "int")

    def require_secret_int(self, key: str) -> Output[int]:
        """Return the setting `key` as an integer in a secret Output."""
        return self._require(key, "int", secret=True)

    @overload
    def get_float(self, key: str, default: None = None) -> float | None: ...
    @overload
    def get_float(self, key: str, default: float) -> float: ...
    def get_float(self, key: str, default: float | None = None) -> float | None:
        """Return the setting `key` as a float, or `default` if it is not set."""
        return self._get(key, "float", default)

    @overload
    def get_secret_float(self, key: str, default: None = None) -> Output[float] | None: ...
    @overload
    def get_secret_float(self, key: str, default: float) -> Output[float]: ...
    def get_secret_float(self, key: str, default: float | None = None) -> Output[float] | None:
        """Return the setting `key` as a float, or else `default`, in a secret Output."""
        return self._get(key, "float", default, secret=True)

    def require_float(self, key: str) -> float:
        """Return the setting `key` as a float."""
        return self._require(key, "float")

    def require_secret_float(self, key: str) -> Output[float]:
        """Return the setting `key` as a float in a secret Output."""
        return self._require(key, "float", secret=True)

    def get_object(self, key: str, default: Any | None = None) -> Any | None:
        """Return the setting `key` as parsed JSON, or `default` if it is not set."""
        return self._get(key, "JSON object", default)

    def get_secret_object(self, key: str, default: Any | None = None) -> Output[Any] | None:
        """Return the setting `key` as parsed JSON, or else `default`, in a secret Output."""
        return self._get(key, "JSON object", default, secret=True)

    def require_object(self, key: str) -> Any:
        """Return the setting `key` as parsed JSON."""
        return self._require(key, "JSON object")

    def require_secret_object(self, key: str) -> Output[Any]:
        """Return the setting `key` as parsed JSON in a secret Output."""
        return self._require(key, "JSON object", secret=True)
