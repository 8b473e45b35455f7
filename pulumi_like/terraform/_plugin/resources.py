"""A provider's resources and functions under Terraform's rules for plans, states and data sources.

States and configurations here are cty values. Operations raise `OperationFailed` or
`DiagnosticError`.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any

from pulumi_like._fields import values
from pulumi_like._protocol.values import UNKNOWN
from pulumi_like.provider import _model as model
from pulumi_like.terraform._model import cty, fields
from pulumi_like.terraform._model.errors import Diagnostic, DiagnosticError
from pulumi_like.terraform._model.schema import Attribute, Block
from pulumi_like.terraform._model.types import DYNAMIC, STRING

State = dict[str, Any]

_ID = Attribute(STRING, "The ID that the provider gave to the resource.", computed=True)


class ManagedResource:
    """One `Resource` class."""

    def __init__(self, resource: model.ResourceType) -> None:
        self._resource = resource
        self.fields = resource.fields
        attributes = {name: _resource_attribute(field) for name, field in self.fields.items()}
        self.schema = Block({"id": _ID, **attributes}, description=resource.description)
        #: What this process has created or planned to keep, by ID. None stands for a new one.
        self._living: dict[str, State | None] = {}

    def check(self, config: State, context: model.Context) -> dict[str, object]:
        """The inputs in a configuration, with their defaults."""
        inputs, issues = self._resource.check(fields.load(self._resource.inputs, config), context)
        if issues:
            raise model.OperationFailed.invalid(issues)
        return inputs

    def plan(
        self, prior: State | None, config: State, context: model.Context
    ) -> tuple[State, list[str]]:
        """The planned state, and the attributes that force a replacement."""
        inputs = self.check(config, context)
        if prior is None:
            return self._planned(None, {}, config, inputs, context), []
        old = self._record(prior)
        diff = self._resource.diff(old, inputs, context)
        self._living.setdefault(old.id, prior)
        if not diff.changed:
            return self._unchanged(prior, config), []
        if diff.replace:
            planned = self._planned(None, {}, config, inputs, context)
            # OpenTofu overlooks an attribute whose value stays, but a `diff` method may name one.
            forcing = [name for name in sorted(diff.replace) if planned[name] != prior[name]]
            return planned, forcing or ["id"]
        planned = self._planned(old, prior, config, inputs, context)
        if planned == prior:
            planned["id"] = UNKNOWN  # for the same reason: an equal state would not be applied
        return planned, []

    def apply(
        self, prior: State | None, planned: State | None, context: model.Context
    ) -> tuple[State | None, list[Diagnostic]]:
        """Create, update or delete. Whatever exists afterwards is returned, even with errors."""
        try:
            record = self._change(prior, planned, context)
            problems = []
        except model.OperationFailed as failure:
            record, problems = failure.partial, fields.explain(failure, self.fields)
            if record is None:
                return prior, problems
        return record and self._state(record, planned or {}, problems), problems

    def read(self, id_: str, prior: State | None, context: model.Context) -> State | None:
        """What exists now. `prior` is None for an import."""
        if self._resource.wants_config and context.config is None:
            if prior is None:
                raise model.OperationFailed("the provider's configuration is not known yet")
            return prior
        record = self._resource.read(id_, prior and self._record(prior).values, context)
        return record and self._complete_state(record, prior or {})

    def _change(
        self, prior: State | None, planned: State | None, context: model.Context
    ) -> model.ExistingResource | None:
        old = self._record(prior) if prior else None
        if planned is None:
            # A replacement that creates first may have given the new resource the old one's ID.
            if old and self._living.get(old.id, prior) != prior:
                context.info(f"{old.id} is not deleted, since its replacement has that ID")
            elif old:
                self._resource.delete(old, context)
                self._living.pop(old.id, None)
            return None
        # Unlike the configuration, the plan has been through `ignore_changes`.
        known = {name: value for name, value in planned.items() if value is not UNKNOWN}
        inputs = self.check(known, context)
        if old is None:
            created = self._resource.create(inputs, context)
            self._living[created.id] = None
            return created
        if known == planned and not self._resource.diff(old, inputs, context).changed:
            return self._record(planned)  # only the spelling changed
        return self._resource.update(old, inputs, context)

    def _planned(
        self,
        old: model.ExistingResource | None,
        prior: State,
        config: State,
        inputs: Mapping[str, object],
        context: model.Context,
    ) -> State:
        planned = self._complete_state(
            model.ExistingResource("", self._resource.plan(old, inputs, context)), prior
        )
        given = {name: config[name] for name in self._resource.inputs if config[name] is not None}
        return {**planned, **given, "id": old.id if old else UNKNOWN}

    def _unchanged(self, prior: State, config: State) -> State:
        """A plan may keep a prior value for an equivalent one, unless either of them is null."""
        planned = dict(prior)
        for name in self._resource.inputs:
            unset = config[name] is None
            if (prior[name] is None) != unset and not (
                unset and self.schema.attributes[name].computed
            ):
                planned[name] = config[name]
        return planned

    def _record(self, state: State) -> model.ExistingResource:
        loaded = fields.load(self.fields, state)
        for name, value in loaded.items():
            # The state has the configuration as it was written, without the defaults inside it.
            issues: list[model.Issue] = []
            complete = values.conform(self.fields[name].type, value, issues, ())
            loaded[name] = value if issues else complete
        return model.ExistingResource(state["id"] or "", loaded)

    def _state(
        self, record: model.ExistingResource, like: State, problems: list[Diagnostic]
    ) -> State:
        """A record's state. Values that `like` has too keep their exact type and precision."""
        before = self._record({"id": "", **like}).values
        state: State = {"id": record.id}
        for name, field in self.fields.items():
            value = record.values.get(name)
            if name in like and values.same(field.type, before[name], value):
                state[name] = like[name]
                continue
            try:
                type_ = self.schema.attributes[name].type
                state[name] = cty.convert(fields.dump(value, ()), type_)
            except DiagnosticError as error:
                state[name] = None
                problems.extend(each.under(name) for each in error.diagnostics)
        return state

    def _complete_state(self, record: model.ExistingResource, like: State) -> State:
        problems: list[Diagnostic] = []
        state = self._state(record, like, problems)
        if problems:
            raise DiagnosticError(*problems)
        return state


def _resource_attribute(field: model.Field) -> Attribute:
    if not field.traits.settable:
        return fields.result(field)
    # Only for a computed attribute may a plan show a default in place of null.
    computed = field.traits.computed or values.with_default(field, None) is not None
    return dataclasses.replace(fields.argument(field), computed=computed)


class DataSource:
    """One function. Its arguments and its results are attributes of the same block."""

    def __init__(self, function: model.FunctionType) -> None:
        self._function = function
        self.fields = function.inputs
        attributes = {name: fields.argument(field) for name, field in self.fields.items()}
        for name, field in function.outputs.items():
            attributes[name] = _merged(attributes.get(name), fields.result(field))
        self.schema = Block(attributes, description=function.description)

    def check(self, config: State, context: model.Context) -> None:
        _, issues = self._function.check(fields.load(self.fields, config))
        if issues:
            raise model.OperationFailed.invalid(issues)

    def read(self, config: State, context: model.Context) -> State:
        if self._function.wants_config and context.config is None:
            raise model.OperationFailed("the provider's configuration is not known yet")
        outputs = self._function.invoke(fields.load(self.fields, config), context)
        return {**config, **fields.dump(outputs, ())}


def _merged(argument: Attribute | None, result: Attribute) -> Attribute:
    if argument is None:
        return result
    return dataclasses.replace(
        argument,
        type=argument.type if argument.type == result.type else DYNAMIC,
        computed=argument.optional,
        sensitive=argument.sensitive or result.sensitive,
    )
