"""What an author declares with: the base classes and their field specifiers."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from dataclasses import MISSING, dataclass
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from pulumi_like._fields.types import Traits as Traits

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:
    # Only type checkers act on it, and importing it would slow every launch of a plugin.
    def dataclass_transform(**_):
        return lambda cls: cls


F = TypeVar("F", bound=Callable[..., Any])

METHOD_MARK = "_pulumi_method"


def field(
    *,
    default: Any = MISSING,
    default_factory: Callable[[], Any] | Any = MISSING,
    secret: bool = False,
    replace_on_change: bool = False,
    description: str = "",
) -> Any:
    """Declare an input of a `Resource`, a `Config` or a nested dataclass.

    Without a default the input is required, unless its type allows None.

    Args:
        default: The value to use if the program gives none.
        default_factory: A function that makes the default. It must give the same value every time.
        secret: Encrypt the value in the state and mask it in messages, even if the program passed a
            plain value.
        replace_on_change: Replace the resource, instead of updating it, when the value changes.
        description: Text for the schema. The default is the string that follows the attribute.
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
    """Declare an output of a `Resource`: a field that `create` sets.

    A preview shows the value as unknown, unless the resource's `preview` method sets it.

    Args:
        stable: The value never changes in an update, so the preview of an update knows it.
        settable: The field is also an optional input. If the program leaves it None, `create`
            chooses a value, and later updates keep that value.
        secret: Encrypt the value in the state and mask it in messages.
        replace_on_change: For a settable field, replace the resource when the program changes it.
        description: Text for the schema. The default is the string that follows the attribute.
    """
    traits = Traits(settable, True, stable or settable, secret, replace_on_change, description)
    return dataclasses.field(default=None, repr=not secret, metadata={Traits: traits})


def method(function: F) -> F:
    """Mark a component's method as one that programs can call, in any language.

    Its annotated parameters are the inputs, and its return annotation gives the outputs.
    """
    setattr(function, METHOD_MARK, True)
    return function


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class WithFields:
    """Makes each subclass a keyword-only dataclass."""

    #: A second `@dataclass` on the class would forget the traits, so they are kept here.
    _declared_fields: ClassVar[tuple[dataclasses.Field[Any], ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._declared_fields = dataclasses.fields(dataclass(kw_only=True)(cls))  # type: ignore[arg-type]


class Config(WithFields):
    """Subclass this to declare a provider's settings, as annotated fields.

    The values come from the stack's `<package>:<name>` settings, or from an explicit provider
    resource. A method or function gets the object through a parameter annotated with the subclass.
    Two methods are optional:

    - `check(self)` raises or yields `InvalidInput`.
    - `configure(self)` runs once before the first operation, and is the place to open a client.
    """


class Resource(WithFields):
    """Subclass this to define a resource type, with annotated fields and lifecycle methods.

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
    - `diff(self, old, diff)` adjusts the `Diff` that was computed from the fields.
    - `preview(self, old)` sets the computed fields that can be known beforehand.

    Each may be `async`, may leave out `old`, and may add a parameter annotated with `Context` or
    with the provider's `Config` class.

    The class statement takes `name` and `module`, which form the type token. Add
    `delete_before_replace=True` if the old and the new resource cannot exist at the same time.
    """

    _type_name: ClassVar[str]
    _type_module: ClassVar[str] = "index"
    _delete_before_replace: ClassVar[bool] = False

    # Left unannotated, or it would be a field.
    id = ""
    """The resource's ID. Empty until the resource exists."""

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
