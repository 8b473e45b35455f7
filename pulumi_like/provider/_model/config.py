"""A `Config` class as operations on plain values."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pulumi_like._fields import values
from pulumi_like._fields.types import TypeReader
from pulumi_like._protocol.values import contains_unknown
from pulumi_like.provider._model.calls import Hook, hide_secrets, reporting, run_check
from pulumi_like.provider._model.context import Context
from pulumi_like.provider._model.declare import Config
from pulumi_like.provider._model.errors import DefinitionError, Issue, OperationFailed


class ConfigType:
    """The description of a provider's settings. With no class there are no fields."""

    def __init__(self, cls: type[Config] | None, reader: TypeReader) -> None:
        if cls is not None and not (isinstance(cls, type) and issubclass(cls, Config)):
            raise DefinitionError(f"{cls!r} is not a subclass of pulumi_like.provider.Config")
        self.cls = cls
        self.fields = reader.object(cls).fields if cls else {}
        self._check = Hook.find(cls, "check") if cls else None
        self._configure = Hook.find(cls, "configure") if cls else None

    def check(
        self, settings: Mapping[str, object], context: Context
    ) -> tuple[dict[str, Any], list[Issue]]:
        """Every setting, with defaults filled in, and what is wrong with them."""
        issues: list[Issue] = []
        with reporting(context):
            checked = values.conform_fields(self.fields, settings, issues)
        hide_secrets(self.fields, checked, context)
        if self._check and not issues and not contains_unknown(checked):
            issues = run_check(self._check, lambda: self._load(checked), context)
        return checked, issues

    def configure(self, settings: Mapping[str, object], context: Context) -> None:
        """Give the context's session its configuration, unless some of it is unknown."""
        checked, issues = self.check(settings, context)
        if issues:
            raise OperationFailed.invalid(issues)
        if self.cls is None or contains_unknown(checked):
            return
        with reporting(context):
            config = self._load(checked)
            if self._configure:
                self._configure(config, context)
        context._session.config = config

    def _load(self, checked: Mapping[str, object]) -> Config:
        assert self.cls is not None
        return self.cls(**values.load_fields(self.fields, checked))
