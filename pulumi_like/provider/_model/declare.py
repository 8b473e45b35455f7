"""What an author declares with: the base classes and their field specifiers."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from dataclasses import MISSING, dataclass
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:
    # Only type checkers act on it, and importing it would slow every launch of a plugin.
    def dataclass_transform(**_):
        return lambda cls: cls


F = TypeVar("F", bound=Callable[..., Any])

METHOD_MARK = "_pulumi_method"


@dataclass(frozen=True)
class Traits:
    """What `field` and `computed` say about a field, kept in its dataclass metadata."""

    settable: bool = True
    computed: bool = False
    stable: bool = False
    secret: bool = False
    replace_on_change: bool = False
    description: str = ""


def field(
    *,
    default: Any = MISSING,
    default_factory: Callable[[], Any] | Any = MISSING,
    secret: bool = False,
    replace_on_change: bool = False,
    description: str = "",
) -> Any:
    """An input. Without a default it is required, unless its type allows None.

    A `secret` field is encrypted in the state and masked in messages, whatever the caller passed.
    """
    traits = Traits(secret=secret, replace_on_change=replace_on_change, description=description)
    return dataclasses.field(  # type: ignore[call-overload,unused-ignore]
        default=default, default_factory=default_factory, repr=not secret, metadata={Traits: traits}
    )


def computed(
    *,
    stable: bool = False,
    settable: bool = False,
    secret: bool = False,
    replace_on_change: bool = False,
    description: str = "",
) -> Any:
    """An output, which `create` sets and previews show as unknown.

    A `stable` one never changes in an update, so the preview of an update knows it. A `settable`
    one is also an optional input: `create` chooses a value when it finds None, and that value
    then stays.
    """
    traits = Traits(settable, True, stable or settable, secret, replace_on_change, description)
    return dataclasses.field(default=None, repr=not secret, metadata={Traits: traits})


def method(function: F) -> F:
    """Let programs call this method of a component."""
    setattr(function, METHOD_MARK, True)
    return function


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class Declared:
    """Makes each subclass a keyword-only dataclass."""

    #: A second `@dataclass` on the class would forget the traits, so they are kept here.
    _declared_fields: ClassVar[tuple[dataclasses.Field[Any], ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._declared_fields = dataclasses.fields(dataclass(kw_only=True)(cls))  # type: ignore[arg-type]


class Config(Declared):
    """A provider's settings, declared like a resource's inputs.

    It may define `check(self)`, and `configure(self)`, which runs once before the first operation
    and is the place to open a client.
    """


class Resource(Declared):
    """A kind of custom resource: annotated fields, and the methods that manage one.

        class File(provider.Resource):
            path: str = provider.field(replace_on_change=True)
            text: str = ""
            size: int = provider.computed()

            def create(self) -> str:
                self.size = Path(self.path).write_text(self.text)
                return self.path

    Only `create` is required:

    - `create(self)` returns the ID or sets `self.id`. A failure after `self.id` is set saves the
      resource as partly created.
    - `update(self, old)` changes it in place. Without it every change is a replacement.
    - `delete(self)` removes it.
    - `read(cls, id, old)`, a class method, returns what exists now, or None. `old` is None in an
      import.
    - `check(self)` raises or yields `InvalidInput`.
    - `diff(self, old, diff)` edits the `Diff` that the fields gave.
    - `preview(self, old)` sets the computed fields that can be known beforehand.

    Each may be `async`, may leave out `old`, and may add a parameter annotated with `Context` or
    with the provider's `Config` class.

    The class statement takes `name` and `module` for the type's token, and
    `delete_before_replace` for things of which two cannot exist at once.
    """

    _type_name: ClassVar[str]
    _type_module: ClassVar[str] = "index"
    _delete_before_replace: ClassVar[bool] = False

    # Left unannotated, or it would be a field. Empty until the resource exists.
    id = ""

    def __init_subclass__(
        cls,
        *,
        name: str | None = None,
        module: str | None = None,
        delete_before_replace: bool | None = None,
    ) -> None:
        super().__init_subclass__()
        cls._type_name = name or cls.__name__
        if module is not None:
            cls._type_module = module
        if delete_before_replace is not None:
            cls._delete_before_replace = delete_before_replace
