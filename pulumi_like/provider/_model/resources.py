"""A `Resource` class as operations on plain values. Each blocks, and raises `OperationFailed`."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Mapping
from dataclasses import dataclass

from pulumi_like._fields import docs, values
from pulumi_like._fields.types import Field, TypeReader
from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.values import UNKNOWN, contains_unknown
from pulumi_like.provider._model.calls import Hook, failure, hide_secrets, reporting, run_check
from pulumi_like.provider._model.context import Context
from pulumi_like.provider._model.declare import Resource
from pulumi_like.provider._model.errors import (
    DefinitionError,
    ExistingResource,
    Issue,
    OperationFailed,
    PartialFailure,
    ProviderError,
)

Values = Mapping[str, object]

_RESERVED = ("id", "urn", "create", "read", "update", "delete", "check", "diff", "preview")


@dataclass
class Diff:
    """How a resource's new inputs differ from its state. A `diff` method may edit it."""

    changed: set[str] = dataclasses.field(default_factory=set)
    """The names of the fields that differ."""
    replace: set[str] = dataclasses.field(default_factory=set)
    """The names of the fields whose change needs a replacement."""
    delete_before_replace: bool = False
    """Whether a replacement deletes the old resource before it creates the new one."""

    def ignore(self, *names: str) -> None:
        """Treat the named fields as unchanged, removing them from `changed` and `replace`."""
        self.changed.difference_update(names)
        self.replace.difference_update(names)


class ResourceType:
    """The description and the operations of one `Resource` class."""

    def __init__(self, cls: type[Resource], reader: TypeReader) -> None:
        if not (isinstance(cls, type) and issubclass(cls, Resource)):
            raise DefinitionError(f"{cls!r} is not a subclass of pulumi_like.provider.Resource")
        self.cls = cls
        self.name = cls._type_name
        self.module = cls._type_module
        self.type = reader.object(cls)
        self.fields = self.type.fields
        self.inputs = {name: each for name, each in self.fields.items() if each.traits.settable}
        for name in _RESERVED:
            if name in self.fields:
                raise DefinitionError(f"{cls.__name__} cannot have a field called {name!r}")
        if not callable(getattr(cls, "create", None)):
            raise DefinitionError(f"{cls.__name__} needs a `create` method")
        if inspect.isfunction(inspect.getattr_static(cls, "read", None)):
            raise DefinitionError(
                f"{cls.__name__}.read must be a @classmethod: an import starts from an ID"
            )
        self._create = Hook(cls, "create")
        self._read = Hook.find(cls, "read", ["id", "old"])
        self._update = Hook.find(cls, "update", ["old"])
        self._delete = Hook.find(cls, "delete")
        self._check = Hook.find(cls, "check")
        self._diff = Hook.find(cls, "diff", ["old", "diff"])
        self._preview = Hook.find(cls, "preview", ["old"])
        self.can_update, self.has_diff = self._update is not None, self._diff is not None
        self.wants_config = any(
            hook.wants_config for hook in vars(self).values() if isinstance(hook, Hook)
        )

    @property
    def description(self) -> str:
        return docs.summary(self.cls)

    def check(self, inputs: Values, context: Context) -> tuple[dict[str, object], list[Issue]]:
        """Every input, with defaults filled in, and what is wrong with them."""
        hide_secrets(self.fields, inputs, context)
        issues = [
            Issue((name,), "is computed by the provider and cannot be set")
            for name, value in inputs.items()
            if name in self.fields and name not in self.inputs and value is not None
        ]
        given = {k: v for k, v in inputs.items() if k in self.inputs or k not in self.fields}
        with reporting(context):
            checked = values.conform_fields(self.inputs, given, issues)
        if not issues and self._check and _ready(self._check, checked, context):
            issues = run_check(self._check, lambda: self._load("", checked, context), context)
        return checked, issues

    def diff(self, old: ExistingResource, inputs: Values, context: Context) -> Diff:
        """How checked inputs differ from the state."""
        with reporting(context):
            changed = set(values.changed_fields(self.fields, old.values, inputs))
            replace = {n for n in changed if _replaces(self.fields[n], old.values, inputs)}
            diff = Diff(changed, replace, self.cls._delete_before_replace)
            if self._diff and _ready(self._diff, inputs, context):
                new = self._load(old.id, self._carried(old, inputs), context)
                diff = self._diff(new, context, old=self._load(*old, context), diff=diff) or diff
                self._check_diff(diff)
        changed = {*diff.changed, *diff.replace}
        return Diff(
            changed, set(diff.replace if self._update else changed), diff.delete_before_replace
        )

    def plan(
        self, old: ExistingResource | None, inputs: Values, context: Context
    ) -> dict[str, object]:
        """The state that a create (`old` is None) or an update would give, as far as is known."""
        state = self._carried(old, inputs)
        for name, field in self.fields.items():
            traits = field.traits
            if traits.computed and inputs.get(name) is None and not (old and traits.stable):
                state[name] = UNKNOWN
        if not (self._preview and _ready(self._preview, inputs, context)):
            return state
        with reporting(context):
            new = self._load(old.id if old else "", state, context)
            self._preview(new, context, old=old and self._load(*old, context))
            issues: list[Issue] = []
            state = self._state(new, inputs, issues, context)
        self._refuse("preview", issues, None)
        return state

    def create(self, inputs: Values, context: Context) -> ExistingResource:
        return self._apply(self._create, None, inputs, context)

    def update(self, old: ExistingResource, inputs: Values, context: Context) -> ExistingResource:
        if self._update:
            return self._apply(self._update, old, inputs, context)
        # The engine also asks for an update to finish what was partly created.
        raise OperationFailed(f"{self.name} has no `update` method, so it can only be replaced")

    def read(self, id_: str, old: Values | None, context: Context) -> ExistingResource | None:
        """What exists now, or None if it is gone. `old` is None for an import."""
        if self._read is None:
            if old is None:
                raise OperationFailed(f"{self.name} cannot be imported: it has no `read` method")
            return ExistingResource(id_, {name: old.get(name) for name in self.fields})
        issues: list[Issue] = []
        with reporting(context):
            context.raise_if_cancelled()
            before = None if old is None else self._load(id_, old, context)
            found = self._read(self.cls, context, id=id_, old=before)
            if found is None:
                return None
            if not isinstance(found, self.cls):
                raise ProviderError(
                    f"{self.name}.read must return a {self.cls.__name__} or None, "
                    f"not {type(found).__name__}"
                )
            state = {n: self._field(found, f, issues) for n, f in self.fields.items()}
        hide_secrets(self.fields, state, context)
        self._refuse("read", issues, None)
        for name in state.keys() & (old or {}).keys():
            # Loading normalises values such as paths and sets. That is not drift.
            if old and self._same(name, old[name], state[name]):
                state[name] = old[name]
        return ExistingResource(str(found.id or id_), state)

    def delete(self, old: ExistingResource, context: Context) -> None:
        with reporting(context):
            context.raise_if_cancelled()
            if self._delete:
                self._delete(self._load(*old, context), context)

    def _apply(
        self, hook: Hook, old: ExistingResource | None, inputs: Values, context: Context
    ) -> ExistingResource:
        """Run `create` or `update`. Once something exists, no failure may lose its record."""
        with reporting(context):
            context.raise_if_cancelled()
            new = self._load(old.id if old else "", self._carried(old, inputs), context)
            before = old and self._load(*old, context)
        issues: list[Issue] = []
        try:
            returned = hook(new, context, old=before)
        except BaseException as error:
            state = self._state(new, inputs, issues, context, partial=True)
            failed = failure(error, context)
            if new.id and (old is None or isinstance(error, PartialFailure)):
                failed.partial = ExistingResource(str(new.id), state)
            raise failed from None
        if old is None and type(returned) is not bool and isinstance(returned, str | int):
            new.id = str(returned)
        if not new.id:
            raise OperationFailed(
                f"{self.name}.create must return the new resource's ID as a string, or set self.id"
            )
        offered = vars(returned) if isinstance(returned, Resource) else returned
        if isinstance(offered, Mapping):
            issues += (
                Issue((name,), "was returned, and a result is not saved; set it on `self`")
                for name, field in self.fields.items()
                if field.traits.computed and offered.get(name) not in (None, getattr(new, name))
            )
        record = ExistingResource(
            old.id if old else str(new.id), self._state(new, inputs, issues, context)
        )
        self._refuse(hook.name, issues, record)
        return record

    def _carried(self, old: ExistingResource | None, inputs: Values) -> dict[str, object]:
        """A value for every field: the inputs, and what was computed before."""
        state = {name: inputs.get(name) for name in self.fields}
        for name, field in self.fields.items():
            if old and field.traits.computed and state[name] is None:
                state[name] = old.values.get(name)
        return state

    def _load(self, id_: str, state: Values, context: Context) -> Resource:
        hide_secrets(self.fields, state, context)
        instance = self.cls(**values.load_fields(self.fields, state))
        instance.id = id_
        return instance

    def _state(
        self,
        new: Resource,
        inputs: Values,
        issues: list[Issue],
        context: Context,
        partial: bool = False,
    ) -> dict[str, object]:
        """The state that an object stands for.

        Inputs are saved as given, or they would differ in every later diff. After a partial
        failure they are saved as the object has them, so that the next update does the rest.
        """
        state = {}
        for name, field in self.fields.items():
            state[name] = self._field(new, field, issues)
            given = inputs.get(name)
            if given is None and field.traits.computed:
                continue
            if self._same(name, given, state[name]):
                state[name] = given
            elif not partial:
                context.warn(
                    f"{self.name} changed its input {name!r}, which is saved as the program gave "
                    "it. Put the new value in a computed field."
                )
                state[name] = given
        hide_secrets(self.fields, state, context)
        return state

    def _field(self, instance: Resource, field: Field, issues: list[Issue]) -> object:
        value = values.dump(getattr(instance, field.name, None))
        if value is None and not field.type.optional:
            issues.append(Issue((field.name,), "was not set; set it, or allow None in its type"))
            return None
        return values.conform(field.type, value, issues, (field.name,))

    def _same(self, name: str, given: object, returned: object) -> bool:
        """Whether a value that went through the author's object came back unchanged."""
        type_ = self.fields[name].type
        return values.same(type_, given, returned) or values.same(
            type_, values.dump(values.load(type_, given)), returned
        )

    def _refuse(self, method: str, issues: list[Issue], partial: ExistingResource | None) -> None:
        if issues:
            lines = (f"after {self.name}.{method}, {issue}" for issue in issues)
            raise OperationFailed("\n".join(lines), partial=partial)

    def _check_diff(self, diff: object) -> None:
        if not isinstance(diff, Diff):
            raise ProviderError(f"{self.name}.diff must return a Diff or None")
        for name in {*diff.changed, *diff.replace} - self.fields.keys():
            raise ProviderError(
                f"{self.name}.diff names {name!r}, which is not a field"
                + suggestion(name, self.fields)
            )


def _ready(hook: Hook, inputs: Values, context: Context) -> bool:
    """An author's code never sees an unknown input: it is skipped until all are known."""
    return hook.can_run(context) and not contains_unknown(dict(inputs))


def _replaces(field: Field, old: Values, new: Values) -> bool:
    """Whether the change to a field touches a part that is marked `replace_on_change`."""
    if field.traits.replace_on_change:
        return True
    before, after = (
        dict(values.marked(field.type, side.get(field.name), "replace_on_change"))
        for side in (old, new)
    )
    return before != after
