"""The base class of dynamic providers, and what its methods take and return."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


class Config:
    """The stack's settings. A key without a namespace is one of the project's own."""

    def __init__(self, raw_config: dict[str, Any], project_name: str) -> None:
        self._values = raw_config
        self._project = project_name

    def get(self, key: str) -> Any:
        """The value, decrypted if it is secret, or None."""
        return self._values.get(key if ":" in key else f"{self._project}:{key}")

    def require(self, key: str) -> Any:
        """The value, which must be set."""
        value = self.get(key)
        if value is None:
            raise ValueError(f"missing required configuration key: {key}")
        return value


@dataclass
class ConfigureRequest:
    config: Config


class CheckFailure:
    """Why an input is refused."""

    def __init__(self, property_: str, reason: str) -> None:
        self.property = property_
        self.reason = reason


@dataclass
class CheckResult:
    """The inputs to use from here on, and what is wrong with them."""

    inputs: dict[str, Any]
    failures: list[CheckFailure]


@dataclass
class DiffResult:
    """With `changes` None, the engine compares the inputs itself."""

    changes: bool | None = None
    replaces: list[str] | None = None
    stables: list[str] | None = None
    delete_before_replace: bool | None = None


class CreateResult:
    """The ID and the outputs of a new resource."""

    def __init__(self, id_: str, outs: dict[str, Any] | None = None) -> None:
        self.id = id_
        self.outs = outs


class ReadResult:
    """What exists now. Without an ID, the resource is gone."""

    def __init__(
        self,
        id_: str | None = None,
        outs: dict[str, Any] | None = None,
        inputs: dict[str, Any] | None = None,
    ) -> None:
        self.id = id_
        self.outs = outs
        self.inputs = inputs


@dataclass
class UpdateResult:
    """All the outputs after an update, which replace the old ones. With None, those stay."""

    outs: dict[str, Any] | None = None


class ResourceProvider:
    """Manages one kind of resource. The object is saved in the state and runs in a plugin.

    Only `create` must be overridden.
    """

    #: With False, the saved object is encrypted only if it holds a secret Output.
    serialize_as_secret_always: bool = True

    def __init__(self) -> None:
        pass

    def configure(self, req: ConfigureRequest) -> None:
        """Runs once before the other methods. What it stores on the object is not saved."""

    def check(self, _olds: dict[str, Any], news: dict[str, Any]) -> CheckResult:
        """Validate inputs and fill in defaults. In a preview some may be unknown."""
        return CheckResult(news, [])

    def diff(self, _id: str, _olds: dict[str, Any], _news: dict[str, Any]) -> DiffResult:
        """Compare the old outputs with the new inputs."""
        return DiffResult()

    def create(self, props: dict[str, Any]) -> CreateResult:
        """Create the resource. Never called in a preview."""
        raise NotImplementedError(f"{type(self).__name__} must implement `create`")

    def read(self, id_: str, props: dict[str, Any]) -> ReadResult:
        """Say what exists now. `props` are the old outputs, or in an import the inputs."""
        return ReadResult(id_, props)

    def update(self, _id: str, _olds: dict[str, Any], _news: dict[str, Any]) -> UpdateResult:
        """Change the resource in place."""
        return UpdateResult()

    def delete(self, _id: str, _props: dict[str, Any]) -> None:
        """Remove the resource."""


class CapturedOutput:
    """What an Output that a provider holds has become by the time the provider runs.

    Stored states name this class and its attribute.
    """

    def __init__(self, value: Any) -> None:
        self.value = value

    def get(self) -> Any:
        return self.value

    def __repr__(self) -> str:
        return "<an Output; call .get() for its value>"
