"""A `Rule` is a transform with selectors. Its function gets a `SelectedResource`."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, NoReturn, cast

from pulumi_like._protocol import paths
from pulumi_like._protocol.values import UNKNOWN
from pulumi_like._rules.transform.audit import Listener
from pulumi_like._rules.views.applies import Undecided
from pulumi_like._rules.views.data import class_for, with_ignored
from pulumi_like._rules.views.draft_props import DraftReader
from pulumi_like._rules.views.props import (
    Props,
    Reader,
    Veil,
    entry_of,
    lifted,
    refuse_change,
    spelling_in,
)
from pulumi_like._rules.views.resource import Args, ResourceView
from pulumi_like._runtime import problems
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import Site, caller, definition_of
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import ResourceOptions
from pulumi_like._sdk.model.references import ResourceBase
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.model.shapes import ANY, Record, Shape
from pulumi_like._sdk.values import selectors
from pulumi_like._sdk.values.names import Keys
from pulumi_like._sdk.values.serialize import as_mapping

if TYPE_CHECKING:
    from pulumi_like._rules.transform.chain import TransformChain


class Rejected(ProgramError):
    """A transform refused a resource."""

    #: The transform's own words.
    reason = ""


def name_of(function: object) -> str:
    while isinstance(function, functools.partial):
        function = function.func
    return str(getattr(function, "__name__", type(function).__name__))


class SelectedResource(ResourceView, Generic[Args]):
    """The argument of a `@transform` function: a resource that is about to be registered.

    Edit `props` and `opts` in place. The object cannot be used after the transform has returned.

    `Selected` is its short name. Annotate the parameter of a transform or a check as
    `Selected[aws.rds.InstanceArgs]`, and type checkers know the names and types in `props`.

    Attributes:
        type (str): The type token, such as `aws:s3/bucket:Bucket`.
        name (str): The resource's name.
        urn (str): The resource's URN.
        custom (bool): True if a provider manages the resource, and False for a component.
    """

    __slots__ = (
        "_label",
        "_opts",
        "_pass",
        "_props",
        "_reader",
        "_rejection",
        "_sites",
        "custom",
        "name",
        "type",
        "urn",
    )

    def __init__(self, chain: TransformChain, rule: Rule) -> None:
        self._pass: TransformChain | None = chain
        self._props: Any = None
        self._opts: ResourceOptions | None = None
        #: The lines of the rule, and of the rules that it has called.
        sites = self._sites = [rule._site]
        audit = chain.audit
        self._reader = (_JudgingReader if rule._only_judges else DraftReader)(
            chain.node, lambda: all(map(audit.is_of_one_type, sites))
        )
        if type(self._reader) is _JudgingReader:
            self._reader.listener, self._reader.ignored = audit.listener, chain.ignored()
        #: Names the transform and the resource.
        self._label = chain.job.describe()[0]
        self._rejection: Rejected | None = None
        node = chain.node
        #: The type's token, such as "aws:s3/bucket:Bucket".
        self.type = node.type
        self.name = node.name
        self.urn = node.urn
        #: False for a component.
        self.custom = node.custom

    @property
    def type_(self) -> str:
        """The same as `type`, under the name that `ResourceTransformArgs` has for it."""
        return self.type

    @property
    def props(self) -> Args:
        """The inputs, as a dictionary whose entries are also attributes, at any depth.

        Use Python names, as in `r.props.force_destroy`. An input that is not set is None, and
        assigning None removes one. A secret is a plain value, and what the transform writes
        after reading one is secret. An unknown value is an Output.
        """
        chain = self._running()
        if self._props is None:
            self._props = chain.props(typed=True).checkout(chain.shape(), self._reader)
        props: Args = self._props
        return props

    @props.setter
    def props(self, values: Any) -> None:
        shape = cast("Props", self.props)._shape
        if type(self._reader) is _JudgingReader:
            refuse_change()
        values = values if isinstance(values, Props) else as_mapping(values, "inputs")
        self._props = self._reader.adopt(values, shape)

    @property
    def opts(self) -> ResourceOptions:
        """The options, including inherited ones. `depends_on` can only be added to."""
        chain = self._running()
        if self._opts is None:
            self._opts = chain.options().checkout()
        return self._opts

    @opts.setter
    def opts(self, options: ResourceOptions) -> None:
        self._running()
        if not isinstance(options, ResourceOptions):
            raise TypeError(f"opts takes ResourceOptions, not {type(options).__name__}")
        self._opts = options

    def _input_shape(self) -> Shape:
        return self._running().shape()

    def _only_type(self) -> Record | None:
        self._reader.shape = self._input_shape()
        return self._reader.only_type()

    def set(self, path: str, value: Any) -> None:
        """Set the input at a path, creating any missing maps above it.

        Args:
            path: The input's path, such as `versioning.enabled`.
            value: The new value, which may be or contain an Output.

        Raises:
            RunError: The path is malformed, or does not fit the resource's type or its inputs.
        """
        *way, last = self._keys(path)
        container = self.props
        for key in way:
            if entry_of(container, key) is None:
                _assign(container, key, {}, path)
            container = entry_of(container, key)
        _assign(container, last, value, path)

    def reject(self, message: str) -> NoReturn:
        """Fail the run before this resource is created or changed. This never returns.

        An update stops at the first rejection. A preview lists them all, and only warns if the
        transform has read a value that is still unknown. The rejection stands even if the transform
        catches the exception that this raises.

        Args:
            message: Why the resource is refused. It is shown with the resource's name.
        """
        if self._rejection is None:
            self._rejection = Rejected(f"in {self._label}: rejected: {message}")
            self._rejection.reason = str(message)
        raise self._rejection

    def warn(self, message: str) -> None:
        """Show a warning against this resource, which does not fail the run."""
        text = problems.located(caller(), f"in {self._label}", message)
        current_run().report.log("WARNING", text, self.urn)

    def _running(self) -> TransformChain:
        if self._pass is None:
            raise ProgramError(
                f"{self.type} {self.name!r} is used after its transform has returned, when edits "
                "would be lost; assign the Output itself, or await output.future()"
            )
        return self._pass

    def __repr__(self) -> str:
        return f"<{self.type} {self.name!r}>"


Selected = SelectedResource
"""A short name for `SelectedResource`, for annotations."""


class _Ignored(NamedTuple):
    """The program's value of an input in `ignore_changes`. It can fail a rule, but not pass one."""

    value: object


class _JudgingReader(DraftReader):
    """For a rule that only judges: the view of a check."""

    listener: Listener | None = None
    ignored: list[paths.Path]
    mask, block, _list, _leaf = Reader.mask, Reader.block, Reader._list, Reader._leaf

    def read(self, plain: object, shape: Shape = ANY, keys: Keys = ()) -> Any:
        inputs: Any = self.listener.shown(self._node, plain) if self.listener else plain
        if self.ignored:
            inputs = with_ignored(inputs, shape, self.ignored, _Ignored)
        return super().read(inputs, shape, keys)

    def _shown(self, plain: Any, shape: Shape, keys: Keys, in_secret: bool) -> Any:
        if type(plain) is not _Ignored:
            return DraftReader._shown(self, plain, shape, keys, in_secret)
        return Veil(self, plain, self._shown(plain.value, shape, keys, in_secret), keys)

    def lift(self, veil: Veil) -> Any:
        if type(veil._plain) is _Ignored:
            self.ignored_read = veil._keys
            return lifted(veil._value)
        if veil._value is UNKNOWN:
            self.has_guessed, self.unknown = True, veil._keys
            raise Undecided
        return veil._value


def _assign(container: Any, key: Any, value: Any, path: str) -> None:
    try:
        container[spelling_in(container, key) if isinstance(container, Props) else key] = value
    except (TypeError, IndexError):
        raise ProgramError(f"cannot set {path}: there is no place for {key!r} in it") from None


class Rule:
    """A transform that applies only to the resources it selects. `transform` makes one.

    Pass it in a resource's option `transforms`, or call it from another rule's function.
    """

    def __init__(
        self,
        function: Callable[[SelectedResource], Any],
        selection: Iterable[Any],
        name: str = "",
        site: Site | None = None,
        narrow: Callable[[Node], bool] | None = None,
        only_judges: bool = False,
    ) -> None:
        """`narrow` must give the same answer for all resources of a type.

        A rule that `only_judges` makes no edits. It runs after the other transforms, and reads
        the inputs as a check does.
        """
        functools.update_wrapper(self, function, updated=())
        self.__name__ = name or name_of(function)
        self._function = function
        self._selection = checked(selection)
        self._site = site or definition_of(function)
        self._narrow = narrow
        self._only_judges = only_judges
        #: Whether the stack, a resource or another rule has been given it.
        self._is_attached = False
        self._answers: dict[tuple[str, type], bool] = {}

    def __call__(self, r: Any) -> Any:
        """Apply this rule to `r` from inside another rule, if this rule selects the resource."""
        if not isinstance(r, SelectedResource):
            raise TypeError(f"{self.__name__} is a transform already; pass it, do not wrap it")
        chain, self._is_attached = r._running(), True
        chain.audit.note(self._selection, self._site)
        r._sites.append(self._site)
        return self._function(r) if self._selects(chain.node) else None

    def _selects(self, node: Node) -> bool:
        key = node.type, type(node.resource)
        answer = self._answers.get(key)
        if answer is None:
            answer = not self._selection or is_selected(node, self._selection)
            answer = self._answers[key] = answer and (not self._narrow or self._narrow(node))
        return answer

    def __repr__(self) -> str:
        return f"<transform {self.__name__}>"


def is_selected(node: Node, selection: list[type | str]) -> bool:
    cls = class_for(node) if any(isinstance(selector, type) for selector in selection) else None
    return any(selectors.selects(selector, node.type, cls) for selector in selection)


def checked(selection: Iterable[object]) -> list[type | str]:
    """Selectors, given one by one or in lists."""
    found: list[type | str] = []
    for each in selection:
        if isinstance(each, list | tuple | set | frozenset):
            if not each:
                raise ValueError("an empty list of types would select every resource")
            found += checked(each)
        elif isinstance(each, str):
            if not re.fullmatch(r"\S*[:*]\S*", each):
                raise ValueError(
                    f'{each!r} is neither a type token nor a pattern, such as "aws:rds/*"'
                )
            found.append(each)
        elif isinstance(each, type) and issubclass(each, ResourceBase):
            found.append(each)
        else:
            raise TypeError(
                f"select resources by their class or by a pattern of type tokens, not by {each!r}"
            )
    return found
