"""Read-only dictionaries and lists for tests to look at: secrets unwrapped, but never shown."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn

from pulumi_like._monitor.results.forms import ANY, Form
from pulumi_like._protocol.masking import MASK
from pulumi_like._protocol.spelling import nearest, suggestion
from pulumi_like._protocol.values import OutputValue, Secret, contains_secret

#: The texts and numbers that tests have been handed out of secrets, for pytest's reports to mask.
SHOWN_SECRETS: set[str | float] = set()


class UnknownNameWarning(UserWarning):
    """A test asked for a property that the provider's SDK does not have."""


def _refuse(self: object, *args: object, **kwargs: object) -> NoReturn:
    raise TypeError("the result of a run cannot be changed; make a copy with dict() or list()")


class Properties(dict[str, Any]):
    """A read-only dictionary of inputs, outputs or arguments.

    Keys are stored under the provider's names, and can also be looked up by their Python names. A
    secret compares equal to its plain value but prints as `[secret]`. Use `is_secret` to test for
    one.
    """

    __slots__ = ("_form", "_hidden", "_plain")
    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __init__(self, plain: Mapping[str, Any], form: Form = ANY) -> None:
        # `dataclasses.asdict` copies a dictionary by calling its class with pairs.
        self._plain = plain if isinstance(plain, Mapping) else dict(plain)
        self._form, self._hidden = form, False
        _fill(self)

    def _key(self, key: object) -> Any:
        if dict.__contains__(self, key) or not isinstance(key, str):
            return key
        return self._form.wire_name(key)

    if not TYPE_CHECKING:  # or every misspelt name would pass a type checker

        def __getattr__(self, name: str) -> NoReturn:
            advice = f"; write [{name!r}]" if not name.startswith("_") and self._has(name) else ""
            raise AttributeError(f"this dictionary has no attribute {name!r}{advice}")

    def __missing__(self, key: str) -> Any:
        if self._has(key):
            return self[self._key(key)]
        raise MissingKey(key, self)

    def _has(self, key: object) -> bool:
        return dict.__contains__(self, self._key(key))

    def _warn_if_misspelt(self, key: object) -> None:
        form = self._form
        if form.described and isinstance(key, str) and self._key(key) not in {*self, *form.fields}:
            hint = suggestion(key, [field.python_name for field in form.fields.values()], 0)
            message = f"{form.described} has no property {key!r}{hint}"
            warnings.warn(message, UnknownNameWarning, stacklevel=3)

    def __contains__(self, key: object) -> bool:
        self._warn_if_misspelt(key)
        return self._has(key)

    def get(self, key: str, default: Any = None) -> Any:
        """Return the value under `key`, in either spelling, or `default` if there is none.

        A key that the resource's type cannot have issues an `UnknownNameWarning`.
        """
        self._warn_if_misspelt(key)
        return dict.get(self, self._key(key), default)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        respelt = {self._key(key): value for key, value in other.items()}
        return len(respelt) == len(other) and dict.__eq__(self, respelt)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return MASK if self._hidden else repr(self._plain)

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)

    def is_secret(self, *path: str | int) -> bool:
        """Return whether the value at a path is a secret, is inside one, or contains one.

        Args:
            *path: Keys and list indexes, as in `is_secret("users", 0, "password")`. With none, the
                whole dictionary is tested.

        Raises:
            LookupError: There is no value at the path.
        """
        container: Any = self
        for step in path[:-1]:
            container = container[step]
        if not path:
            return self._hidden or contains_secret(dict(self._plain))
        container[path[-1]]  # a path that leads nowhere is an error, not "no"
        key = container._key(path[-1]) if isinstance(container, Properties) else path[-1]
        return bool(container._hidden or contains_secret(container._plain[key]))

    @property
    def secrets(self) -> frozenset[str]:
        """The wire names of the entries that are secret or hold a secret."""
        return frozenset(key for key in self if self.is_secret(key))


class Items(list[Any]):
    """A read-only list. `form` is that of its items."""

    __slots__ = ("_form", "_hidden", "_plain")
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __init__(self, plain: Iterable[object], form: Form = ANY) -> None:
        self._plain, self._form, self._hidden = list(plain), form, False
        _fill(self)

    def __repr__(self) -> str:
        return MASK if self._hidden else repr(self._plain)

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)


class MissingKey(KeyError):
    def __init__(self, key: object, present: Iterable[str]) -> None:
        super().__init__(key)
        self._present = list(present)

    def __str__(self) -> str:
        return f"{self.args[0]!r} is not set. {suggest(str(self.args[0]), self._present)}"


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest of the known names, or else lists them."""
    names = sorted(known)
    if meant := nearest(name, names):
        return f"Did you mean {meant!r}?"
    listed = ", ".join(map(repr, names[:20])) + (", ..." if len(names) > 20 else "")
    return f"There are: {listed}." if names else "There are none."


def freeze(value: object) -> object:
    """A plain value as a test sees it."""
    return Items([value])[0]


def _fill(outermost: Properties | Items) -> None:
    """Give a container the frozen form of its plain values. No recursion: they may nest deeply."""
    unfilled = [outermost]

    def frozen(value: Any, form: Form, key: str | None, hidden: bool) -> object:
        """`form` is that of the value's container, in which `key` is None for a list's item."""
        while type(value) is Secret or type(value) is OutputValue:
            hidden, value = hidden or getattr(value, "secret", True), value.value
        if type(value) is not dict and type(value) is not list:
            if hidden and type(value) in (str, int, float):
                SHOWN_SECRETS.add(value)
            return value
        form = form if key is None else form.known_child(key)
        inner: Any = dict.__new__(Properties) if type(value) is dict else list.__new__(Items)
        inner._plain, inner._hidden = value, hidden
        inner._form = form if type(value) is dict else form.known_child()
        unfilled.append(inner)
        return inner

    while unfilled:
        container = unfilled.pop()
        form, hidden = container._form, container._hidden
        if isinstance(container, Items):
            list.extend(container, [frozen(item, form, None, hidden) for item in container._plain])
        else:
            for key, value in container._plain.items():
                dict.__setitem__(container, key, frozen(value, form, key, hidden))
