"""`Component`, and knowing when the constructor of any component runs.

Python does not tell when a constructor returns. So once this module is imported, each component
class has its `__init__` wrapped. `shielding.py` wraps the other functions of a plain one.
"""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable
from types import FunctionType
from typing import Any

from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.output_steps import T_STRINGS
from pulumi_like._sdk.model.references import NODE
from pulumi_like._sdk.model.run import Run, find_run
from pulumi_like._sdk.resources import declaration
from pulumi_like._sdk.resources.component import ComponentResource
from pulumi_like._sdk.resources.scopes import Frame
from pulumi_like._sdk.resources.scopes import scope as scope  # which needs the wrapping too
from pulumi_like._sdk.resources.shielding import shield_class

#: By the `id` of each component whose constructor is running, what to call when that has ended.
_UNFINISHED: dict[int, list[Callable[[], object]]] = {}
_ENDING = threading.Lock()


class Component(ComponentResource):
    """A component that is the parent of all that its constructor declares, reads and invokes.

        class Site(Component):
            def __init__(self, name, opts=None):
                super().__init__("acme:index:Site", name, opts=opts)
                self.page = Stash(f"{name}-page", input="hello").output

    That includes the applies, tasks and threads that start there, but not what a plain
    `ComponentResource` declares. An explicit `parent` wins.

    Unless the constructor calls `register_outputs`, the public attributes that hold Outputs become
    the component's outputs. The arguments are those of `ComponentResource`.
    """

    _pulumi_adopts = True


def when_constructed(resource: object, then: Callable[[], object]) -> None:
    """Call a function now, or if this is a component, when its constructor has ended."""
    with _ENDING:
        if id(resource) in _UNFINISHED:
            return _UNFINISHED[id(resource)].append(then)
    then()


def _construct(init: Callable[..., None], this: Any, args: Any, kwargs: Any) -> None:
    run = find_run()
    if run is None or id(this) in _UNFINISHED or not isinstance(this, ComponentResource):
        return init(this, *args, **kwargs)
    adopts = isinstance(this, Component)
    frame = Frame(run, {"parent": this if adopts else None}, None, this)
    _UNFINISHED[id(this)] = []
    frame.enter()
    try:
        init(this, *args, **kwargs)
        if isinstance(this, Component):
            _register_outputs(run, this)
    finally:
        frame.leave()
        with _ENDING:
            waiting = _UNFINISHED.pop(id(this))
        for then in waiting:
            then()


def _register_outputs(run: Run, component: Component) -> None:
    node = vars(component).get(NODE)
    if node is None or node.has_outputs or not node.is_group:
        return
    if run.stack.root is None and (node.parent is None or node.parent.input_shape is None):
        return  # a library registers those of the component that it was asked for, by its schema
    public = {name: value for name, value in vars(component).items() if not name.startswith("_")}
    del public["urn"]
    component.register_outputs({k: v for k, v in public.items() if _outputs_in(v, node, ())})


def _outputs_in(value: object, own: Node, above: tuple[int, ...]) -> bool | None:
    """Whether plain data holds an Output. None if it is no plain data."""
    if isinstance(value, Output) and own in getattr(value, "_later", ()):
        return None  # the attribute for an input, which would never have a value
    if isinstance(value, Output) or type(value) in T_STRINGS:
        return True
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        parts = list(value.values())
    elif isinstance(value, list | tuple):
        parts = list(value)
    else:
        return False if isinstance(value, str | int | float | None) else None
    if id(value) in above:
        return None
    found = {_outputs_in(part, own, (*above, id(value))) for part in parts}
    return None if None in found else True in found


def _wrapped(init: FunctionType) -> Callable[..., None]:
    def __init__(self: object, /, *args: object, **kwargs: object) -> None:
        _construct(init, self, args, kwargs)

    declaration.WRAPPERS.update((id(__init__.__code__), id(_construct.__code__)))
    return functools.wraps(init)(__init__)


def _prepare(cls: type) -> None:
    owner = next(base for base in cls.__mro__ if "__init__" in vars(base))
    init = vars(owner)["__init__"]
    is_new = type(init) is FunctionType and id(init.__code__) not in declaration.WRAPPERS
    if is_new and owner is not ComponentResource:
        owner.__init__ = _wrapped(init)  # type: ignore[misc]
    shield_class(cls)


def _new(cls: type, /, *args: object, **kwargs: object) -> object:
    _prepare(cls)  # again, for what a decorator has added
    new = super(ComponentResource, cls).__new__  # type: ignore[misc]
    return new(cls) if new is object.__new__ else new(cls, *args, **kwargs)


def _init_subclass(cls: type, /, **kwargs: object) -> None:
    super(ComponentResource, cls).__init_subclass__(**kwargs)  # type: ignore[misc]
    _prepare(cls)


for _cls in (_classes := ComponentResource.__subclasses__()):
    _prepare(_cls)
    _classes += _cls.__subclasses__()
ComponentResource.__init_subclass__ = classmethod(_init_subclass)  # type: ignore[assignment]
vars(_new)["__wrapped__"] = ComponentResource.__init__  # for `inspect.signature`
ComponentResource.__new__ = staticmethod(_new)  # type: ignore[assignment]
