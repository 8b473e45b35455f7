"""`Config.load`: a namespace's settings as an instance of the program's class.

The engine says only which settings hold a secret somewhere. Which parts of a structure those are
shows in the stack's file. A part that the file does not show to be plain, as one from ESC, may be
the secret, so a plain field refuses it.
"""

from __future__ import annotations

import contextlib
import functools
import json
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pulumi_like._fields.errors import Issue, Path
from pulumi_like._fields.types import Field, Type
from pulumi_like._fields.values import is_a
from pulumi_like._protocol.paths import format_path
from pulumi_like._protocol.spelling import camel, suggestion
from pulumi_like._protocol.values import ENCRYPTED, Secret
from pulumi_like._runtime.errors import RunError
from pulumi_like._sdk.model.config import ConfigMissingError, ConfigTypeError, parse_bool, text_of
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.running.context import current_runtime
from pulumi_like._sdk.values import models
from pulumi_like._sdk.values.models import SECRET_IN_PLAIN

_PARSERS: dict[str, Callable[[str], object]] = {
    "boolean": parse_bool,
    "integer": int,
    "number": float,
    **dict.fromkeys(("list", "set", "map", "object"), json.loads),
}
_IN_DOUBT = (
    "may be a secret: its setting holds one, and the stack's file does not show this part in plain "
    "text. Give its field the type Output[...], or give the secret a setting of its own"
)


def load(namespace: str, cls: type, allow_unknown: bool) -> Any:
    type_ = models.type_of(cls, "Config.load()")
    loader = _Settings(namespace, allow_unknown)
    loaded = loader.load(type_, loader.read(type_), ())
    if loader.issues:
        raise _error(namespace, type_, loader.issues)
    return loaded


def _error(namespace: str, type_: Type, issues: list[Issue]) -> RunError:
    """One error for all faults, of the class that `require` would raise for the first."""
    lines = [f"{namespace}:{format_path(path) or '*'} {message}" for path, message in issues]
    first, error = issues[0].message, RunError()
    if first.startswith(models.MISSING_VALUE):
        error = ConfigMissingError(lines[0].partition(" ")[0], "--secret" in lines[0])
    elif first.startswith("must be"):
        error = ConfigTypeError(lines[0].partition(" ")[0], "", first.removeprefix("must be "))
    error.args = (f"the settings do not fit {type_.python.__name__}:\n  " + "\n  ".join(lines),)
    return error


class _Settings(models.Loader):
    def __init__(self, namespace: str, allow_unknown: bool) -> None:
        super().__init__(lambda value, _: Output.secret(value))
        self._run = current_runtime("Reading configuration")
        self._prefix = f"{namespace}:"
        self._allow_unknown = allow_unknown
        #: The settings with a secret somewhere that has not met an Output yet.
        self._unplaced: dict[str | int, None] = {}
        #: The parts of such settings that may be secret, and those that are not.
        self._doubtful: set[Path] = set()
        self._public: set[Path] = set()

    def read(self, type_: Type) -> dict[str, object]:
        settings, prefix = self._run.settings, self._prefix
        given: dict[str, object] = {}
        types = {self.keys_for(type_.python, n)[0]: f.type for n, f in type_.fields.items()}
        others = [key.removeprefix(prefix) for key in settings.config if key.startswith(prefix)]
        for key in {**dict.fromkeys(others), **types}:
            if (text := text_of(prefix + key)) is None:
                continue
            if key in types and (improviser := self._run.improviser):
                text = improviser.setting(prefix + key, "string", text, False) or text
            given[key] = text
            if prefix + key in settings.secret_keys:
                given[key] = Secret(text)
                is_mixed = (
                    key in types and models.holds_output(types[key]) and not types[key].eventual
                )
                with contextlib.suppress(ValueError):
                    if is_mixed and isinstance(whole := json.loads(text), dict | list):
                        outline = json.loads(self._outline(prefix + key))
                        given[key], self._unplaced[key] = self._marked(whole, outline, (key,)), None
        return given

    def _outline(self, key: str) -> str:
        """A setting as it is stored, with `ENCRYPTED` for each secret. Null if not known."""
        settings = self._run.settings
        if key in settings.outlines or ENCRYPTED in settings.config[key]:
            return settings.outlines.get(key, settings.config[key])
        return self._stored.get(key, "null")

    @functools.cached_property
    def _stored(self) -> Mapping[str, str]:
        from pulumi_like._project.config import load_stack_config
        from pulumi_like._project.errors import ProjectError
        from pulumi_like._project.project import load_project

        settings = self._run.settings
        with contextlib.suppress(ProjectError):
            if settings.root_directory:
                return load_stack_config(
                    load_project(settings.root_directory), settings.stack
                ).values
        return {}

    def _marked(self, value: Any, stored: Any, path: Path) -> object:
        if isinstance(stored, str) and ENCRYPTED in stored:
            return Secret(value)
        if not isinstance(value, dict | list):
            is_plain = value is None or value == stored or self._run.settings.lenient
            (self._public if is_plain else self._doubtful).add(path)
            return value if is_plain else Secret(value)
        parts, known = (
            dict(enumerate(each)) if isinstance(each, list) else each if type(each) is dict else {}
            for each in (value, stored)
        )
        marked = {k: self._marked(v, known.get(k), (*path, k)) for k, v in parts.items()}
        return marked if isinstance(value, dict) else list(marked.values())

    def keys_for(self, cls: type, name: str) -> tuple[str, ...]:
        return (models.alias_of(cls, name) or camel(name),)

    def note_unknown(self, cls: Any, known: Iterable[str], unset: list[str], path: Path) -> None:
        key, is_top = str(path[-1]), len(path) == 1
        is_allowed = models.extra_of(cls) in ("allow", "ignore") or (self._allow_unknown and is_top)
        # Another spelling of a field's key would leave that field its default.
        if not is_allowed or _letters(key) in map(_letters, unset):
            way_out = "; if other code reads it, pass allow_unknown=True" * is_top
            self._refuse(path, f"is not a known key{suggestion(key, known) or way_out}")

    def uses_default(self, field: Field) -> bool:
        return field.default is not None

    def hint(self, type_: Type, given: Mapping[str, Any], path: Path) -> str:
        flags = "--secret " * type_.eventual + "--path " * (len(path) > 1)
        near = super().hint(type_, given, path) if self._allow_unknown else ""
        return near or f"; set it with `pulumi config set {flags}{format_path(path)} <value>`"

    def load(self, type_: Type, value: Any, path: Path, in_output: bool = False) -> Any:
        if type_.eventual and value is not None:
            self._unplaced.pop(path[0], None)
        if type_.kind == "union" and len(path) == 1:
            value = _meant(type_, value)
        loaded = super().load(type_, value, path, in_output)
        if in_output and self._run.watcher and type(loaded) in (str, int, float):
            loaded = self._run.watcher.setting(f"{self._prefix}{path[0]}", loaded)
        if len(path) == 1 and path[0] in self._unplaced and not self.issues:
            self._refuse(path, SECRET_IN_PLAIN)
        elif path in self._public and not (in_output or type_.eventual or self.issues):
            self._run.secrets.discard(value)
        return loaded

    def _refuse(self, path: Path, message: str) -> None:
        is_doubtful = any(each[: len(path)] == path for each in self._doubtful)
        super()._refuse(path, _IN_DOUBT if is_doubtful and message == SECRET_IN_PLAIN else message)

    def leaf(self, type_: Type, value: object, path: Path, in_output: bool) -> object:
        """The CLI keeps settings, secrets and fractions as text."""
        if not isinstance(value, str):
            return value
        if ENCRYPTED in value and not value.startswith(("{", "[")):
            made_up = _stand_in(type_, value)
            return made_up if in_output else self._spread(made_up)
        with contextlib.suppress(ValueError, KeyError):
            if type_.kind == "any" and len(path) == 1 and value.startswith(("{", "[")):
                return json.loads(value)
            parsed = _PARSERS[type_.kind](value)
            # Only a secret's text gets here with a place for secrets inside.
            is_secret = self._prefix + str(path[0]) in self._run.settings.secret_keys
            return self._spread(parsed) if is_secret and not in_output else parsed
        return value

    def construct(
        self, type_: Type, arguments: dict[str, object], keys: Mapping[str, str], path: Path
    ) -> object:
        is_made_up = any(isinstance(each, str) and ENCRYPTED in each for each in arguments.values())
        if is_made_up and hasattr(type_.python, "model_construct"):  # validators would refuse it
            return type_.python.model_construct(**arguments)
        return super().construct(type_, arguments, keys, path)


def _meant(union: Type, text: object) -> object:
    """A whole setting arrives as text, which stays text only if it is no other member's JSON."""
    with contextlib.suppress(ValueError):
        value = json.loads(text) if isinstance(text, str) else None
        is_exact = isinstance(value, dict | list) or json.dumps(value) == text
        if is_exact and any(m.kind in _PARSERS and is_a(m.kind, value) for m in union.members):
            return value
    return text


def _letters(key: str) -> str:
    return "".join(filter(str.isalnum, key.lower()))


def _stand_in(type_: Type, text: str) -> object:
    """For an encrypted value that is not at hand. Another text gives another value."""
    is_other = text != ENCRYPTED
    if type_.choices:
        return type_.choices[-is_other]
    if type_.kind == "object":
        required = (name for name, field in type_.fields.items() if field.required)
        return {models.alias_of(type_.python, name) or camel(name): text for name in required}
    if type_.kind in ("list", "set", "map"):
        return dict.fromkeys("x" * is_other, text) if type_.kind == "map" else [text] * is_other
    if type_.kind in ("integer", "number"):
        return 2 * 10**6 + zlib.crc32(text.encode()) % 10**6 if is_other else 1234567
    return is_other if type_.kind == "boolean" else text
