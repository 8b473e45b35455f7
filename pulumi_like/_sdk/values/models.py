"""Plain values as an instance of the program's own class: settings, or another stack's outputs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import is_dataclass, replace
from typing import Any, get_args, get_origin

from pulumi_like._fields import values
from pulumi_like._fields.errors import DefinitionError, Issue, Path
from pulumi_like._fields.types import ANY, Field, Type, TypeReader
from pulumi_like._protocol.hints import is_typed_dict
from pulumi_like._protocol.spelling import camel, suggestion
from pulumi_like._protocol.values import UNKNOWN, Secret, contains_secret, unwrap
from pulumi_like._sdk.model.annotations import Input
from pulumi_like._sdk.model.output import Output

MISSING_VALUE = "is missing"
SECRET_IN_PLAIN = "is a secret, so its field needs the type Output[...]"


def _is_pydantic(cls: object) -> bool:
    return hasattr(cls, "model_validate") and hasattr(cls, "model_fields")


def _is_ours_to_read(annotation: Any) -> bool:
    """Whether it has an Output or a class with keys, which pydantic would take as they come."""
    cls = get_origin(annotation) or annotation
    has_keys = _is_pydantic(cls) or is_dataclass(cls) or is_typed_dict(cls)
    return has_keys or cls in (Output, Input) or any(map(_is_ours_to_read, get_args(annotation)))


class _Reader(TypeReader):
    """Also knows pydantic's models, and `Output[T]`, which is `eventual` with the one member T."""

    def read(self, annotation: Any, where: str) -> Type:
        if (get_origin(annotation) or annotation) in (Output, Input):
            inner = self.read(next(iter(get_args(annotation)), Any), where)
            return Type("any", inner.optional, members=(inner,), eventual=True)
        return super().read(annotation, where)

    def read_class(self, cls: type, where: str) -> Type | None:
        return self.object(cls) if _is_pydantic(cls) else super().read_class(cls, where)

    def fields(self, cls: Any) -> Iterator[Field]:
        if not _is_pydantic(cls):
            yield from super().fields(cls)
            return
        cls.model_rebuild()
        for name, info in cls.model_fields.items():
            try:
                type_ = self.read(info.annotation, f"{cls.__name__}.{name}")
            except DefinitionError:
                if _is_ours_to_read(info.annotation):
                    raise
                type_ = ANY  # pydantic knows many more types, and checks them itself

            def default(info: Any = info) -> object:
                return info.get_default(call_default_factory=True, validated_data={})

            yield Field(name, type_, None if info.is_required() else default)


def type_of(cls: object, user: str) -> Type:
    """The description of a class that is given to the function `user`."""
    found = _Reader().read_class(cls, "") if isinstance(cls, type) else None
    if found is None or found.kind != "object":
        raise TypeError(f"{user} takes a dataclass or a pydantic model, not {cls!r:.80}")
    return found


def alias_of(cls: Any, name: str) -> str | None:
    alias = cls.model_fields[name].validation_alias if _is_pydantic(cls) else None
    alias = getattr(alias, "choices", [alias])[0]
    if alias is not None and not isinstance(alias, str):
        raise DefinitionError(f"the alias of {cls.__name__}.{name} must be a key, not a path")
    return alias


def extra_of(cls: type) -> object:
    return getattr(cls, "model_config", {}).get("extra")


def holds_output(type_: Type, above: tuple[object, ...] = ()) -> bool:
    """Whether a value of this type has a place for a secret."""
    inner = (
        () if type_.python in above else (*type_.members, *(f.type for f in type_.fields.values()))
    )
    line = (*above, type_.python) if type_.fields else above
    return type_.eventual or any(holds_output(each, line) for each in inner)


class Loader:
    """Converts plain values, in which `Secret` marks the secrets, and collects all that is wrong.

    As it is, it reads a stack's outputs: names are Python's, and other outputs do not matter.
    """

    def __init__(self, make_output: Callable[[object, bool], Output[Any]]) -> None:
        self.issues: list[Issue] = []
        self.make_output = make_output

    def keys_for(self, cls: type, name: str) -> tuple[str, ...]:
        """The usual key of a field, and others that will do."""
        return name, camel(name)

    def note_unknown(self, cls: Any, known: Iterable[str], unset: list[str], path: Path) -> None:
        """No field has the key at this path."""

    def hint(self, type_: Type, given: Mapping[str, Any], path: Path) -> str:
        """The end of the message for a missing key."""
        return suggestion(str(path[-1]), given)

    def uses_default(self, field: Field) -> bool:
        """None is never exported, so for a field that allows None, no output means None."""
        return field.default is not None and not field.type.optional

    def leaf(self, type_: Type, value: object, path: Path, in_output: bool) -> object:
        """A last chance to change a value before it is checked."""
        return value

    def load(self, type_: Type, value: Any, path: Path, in_output: bool = False) -> Any:
        if value is None and type_.optional:
            return None
        if type_.eventual and not in_output:
            inner = self.load(type_.element, unwrap(value), path, True)
            return self.make_output(inner, contains_secret(value))
        if type_.eventual:
            return self.load(type_.element, value, path, True)
        if value is UNKNOWN:
            return value
        if type(value) is Secret and not holds_output(type_):
            return self._refuse(path, SECRET_IN_PLAIN)
        if type_.kind == "union":
            return self._member(type_, value, path, in_output)
        if type(value) is Secret:  # each of its parts is
            value = self._spread(unwrap(value))
        value = self.leaf(type_, value, path, in_output)
        if type_.kind == "object" and isinstance(value, dict):
            return self._object(type_, value, path, in_output)
        if type_.kind == "map" and isinstance(value, dict):
            return {k: self.load(type_.element, v, (*path, k), in_output) for k, v in value.items()}
        if type_.kind in ("list", "set") and isinstance(value, list):
            items = enumerate(value)
            return type_.python(
                self.load(type_.element, v, (*path, i), in_output) for i, v in items
            )
        if type_.kind == "any" and contains_secret(value):
            return self._refuse(path, SECRET_IN_PLAIN)
        before = len(self.issues)
        value = values.conform(type_, unwrap(value), self.issues, path)
        return values.load(type_, value) if len(self.issues) == before else None

    def _spread(self, value: object) -> object:
        if isinstance(value, dict):
            return {key: None if item is None else Secret(item) for key, item in value.items()}
        return [Secret(item) for item in value] if isinstance(value, list) else value

    def _refuse(self, path: Path, message: str) -> None:
        self.issues.append(Issue(path, message))

    def _member(self, union: Type, value: object, path: Path, in_output: bool) -> object:
        before, faults = len(self.issues), []
        # What fits as it is comes first, so that the text "1" stays one for `int | str`.
        for member in sorted(union.members, key=lambda each: not values.fits(each, unwrap(value))):
            loaded = self.load(member, value, path, in_output)
            if len(self.issues) == before:
                return loaded
            faults.append(self.issues[before:])
            del self.issues[before:]
        inside = [each for each in faults if all(len(issue.path) > len(path) for issue in each)]
        plain = replace(union, members=tuple(m.element if m.eventual else m for m in union.members))
        inside.sort(key=len)
        self.issues += inside[0] if inside else [Issue(path, f"must be {values.describe(plain)}")]
        return None

    def _object(self, type_: Type, given: Mapping[str, Any], path: Path, in_output: bool) -> object:
        cls, before = type_.python, len(self.issues)
        arguments, keys, unset = {}, {}, []
        for name, field in type_.fields.items():
            choices = self.keys_for(cls, name)
            key = keys[name] = next((each for each in choices if each in given), choices[0])
            if key in given and (unwrap(given[key]) is not None or field.type.optional):
                value = None if unwrap(given[key]) is None else given[key]
                arguments[name] = self.load(field.type, value, (*path, key), in_output)
                continue
            unset.append(key)
            if self.uses_default(field):
                if field.type.eventual and field.default and not in_output:
                    default = field.default()
                    if default is not None and not isinstance(default, Output):
                        arguments[name] = self.make_output(default, False)
            elif field.type.optional:
                arguments[name] = None
            else:
                self._refuse(
                    (*path, key), MISSING_VALUE + self.hint(field.type, given, (*path, key))
                )
        for key in [key for key in given if key not in keys.values()]:
            self.note_unknown(cls, keys.values(), unset, (*path, key))
            if extra_of(cls) == "allow":
                arguments[key] = self.load(ANY, given[key], (*path, key), in_output)
        if len(self.issues) > before:
            return None
        return self.construct(type_, arguments, keys, path)

    def construct(
        self, type_: Type, arguments: dict[str, object], keys: Mapping[Any, str], path: Path
    ) -> object:
        cls = type_.python
        try:
            if not _is_pydantic(cls):
                return values.construct(type_, arguments)
            aliases = {name: alias_of(cls, name) or name for name in keys}
            return cls.model_validate({aliases.get(n, n): each for n, each in arguments.items()})
        except ValueError as error:
            if not hasattr(error, "errors"):  # or it is pydantic's, which also has dataclasses
                raise
            for fault in error.errors():
                where = (keys.get(each, each) for each in fault["loc"][:1])
                self._refuse((*path, *where, *fault["loc"][1:]), f"is not valid: {fault['msg']}")
        return None
