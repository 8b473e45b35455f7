"""A package: its name, and the resources, functions and components in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any

from pulumi_like._fields.types import TypeReader
from pulumi_like.provider._model.config import ConfigType
from pulumi_like.provider._model.declare import Config, Resource
from pulumi_like.provider._model.errors import DefinitionError
from pulumi_like.provider._model.functions import FunctionType
from pulumi_like.provider._model.resources import ResourceType

_NAME = re.compile(r"[A-Za-z][-A-Za-z0-9_]*")
_VERSION = re.compile(r"(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?")


class Provider:
    """A package of custom resources, functions and components, ready to serve or to test.

        site = Provider("site", version="1.0.0", resources=[File], functions=[list_files])

    Args:
        name: The package's name, which starts every token: a letter, then letters, digits, `-` or
            `_`.
        version: The package's semantic version.
        config: The class that declares the provider's settings.
        resources: The `Resource` subclasses to serve.
        functions: Annotated functions that programs can invoke.
        components: The `ComponentResource` subclasses to serve.
        description: Text for the package's schema.
        namespace: The schema's namespace, which generated SDKs use in their package names.

    Raises:
        DefinitionError: The name, the version, or a resource, function or setting is invalid.
    """

    def __init__(
        self,
        name: str,
        *,
        version: str = "0.0.0",
        config: type[Config] | None = None,
        resources: Iterable[type[Resource]] = (),
        functions: Iterable[Callable[..., Any]] = (),
        components: Iterable[type] = (),
        description: str = "",
        namespace: str | None = None,
    ) -> None:
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise DefinitionError(
                f"{name!r} cannot name a package: use a letter, then letters, digits, - and _"
            )
        if not (isinstance(version, str) and _VERSION.fullmatch(version)):
            raise DefinitionError(f"the version must look like '1.2.3', not {version!r}")
        reader = TypeReader()
        self.name = name
        self.version = version
        self.description = description
        self.namespace = namespace
        self.config = ConfigType(config, reader)
        self.resources = tuple(ResourceType(cls, reader) for cls in resources)
        self.functions = tuple(FunctionType(function, reader) for function in functions)
        self.components = tuple(components)
        _refuse_twins("resources", [f"{each.module}:{each.name}" for each in self.resources])
        _refuse_twins("functions", [each.name for each in self.functions])
        members: list[ResourceType | FunctionType] = [*self.resources, *self.functions]
        for each in members:
            if each.wants_config and config is None:
                raise DefinitionError(
                    f"{each.name} asks for the provider's Config: pass that class as `config=`"
                )

    def __repr__(self) -> str:
        return f"Provider({self.name!r}, version={self.version!r})"


def _refuse_twins(what: str, names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise DefinitionError(f"two {what} are called {name!r}")
