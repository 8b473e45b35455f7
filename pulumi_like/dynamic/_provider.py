"""The base class of dynamic providers, and what its methods take and return."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pulumi_like._sdk.model.run import find_run


class Config:
    """The stack's settings, as a dynamic provider gets them in `configure`.

    A key is `<namespace>:<name>`. A key without a namespace belongs to the project.
    """

    def __init__(self, raw_config: dict[str, Any], project_name: str) -> None:
        self._values = raw_config
        self._project = project_name

    def get(self, key: str) -> Any:
        """Return the setting `key`, decrypted if it is secret, or None if it is not set."""
        return self._values.get(key if ":" in key else f"{self._project}:{key}")

    def require(self, key: str) -> Any:
        """Return the setting `key`, decrypted if it is secret.

        Raises:
            ValueError: The setting has no value.
        """
        value = self.get(key)
        if value is None:
            raise ValueError(f"missing required configuration key: {key}")
        return value


@dataclass
class ConfigureRequest:
    """The argument of `ResourceProvider.configure`.

    Attributes:
        config: The stack's settings.
    """

    config: Config


class CheckFailure:
    """One invalid input, for `CheckResult.failures`.

    Args:
        property_: The input's name.
        reason: What is wrong with it, for the user to read.
    """

    def __init__(self, property_: str, reason: str) -> None:
        self.property = property_
        self.reason = reason


@dataclass
class CheckResult:
    """What `ResourceProvider.check` returns.

    Attributes:
        inputs: The inputs to pass to `diff`, `create` and `update`, with any defaults filled in.
        failures: The invalid inputs. If there are any, the operation fails.
    """

    inputs: dict[str, Any]
    failures: list[CheckFailure]


@dataclass
class DiffResult:
    """What `ResourceProvider.diff` returns.

    Attributes:
        changes: Whether the resource must change. With None, the engine compares the inputs itself.
        replaces: The properties whose change needs a replacement instead of an update.
        stables: The properties that are certain not to change.
        delete_before_replace: Whether a replacement must delete the old resource first.
    """

    changes: bool | None = None
    replaces: list[str] | None = None
    stables: list[str] | None = None
    delete_before_replace: bool | None = None


class CreateResult:
    """What `ResourceProvider.create` returns.

    Args:
        id_: The new resource's ID, which must not be empty. It is stored unencrypted.
        outs: The resource's outputs. Later calls get these as the old properties.
    """

    def __init__(self, id_: str, outs: dict[str, Any] | None = None) -> None:
        self.id = id_
        self.outs = outs


class ReadResult:
    """What `ResourceProvider.read` returns.

    Args:
        id_: The resource's ID, or None if the resource no longer exists.
        outs: The resource's current outputs.
        inputs: The inputs that would produce that state, if they should be recorded too.
    """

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
    """What `ResourceProvider.update` returns.

    Attributes:
        outs: All outputs after the update, which replace the old ones. With None the old ones are
            kept, except that one named like a changed input takes the input's new value.
    """

    outs: dict[str, Any] | None = None


class ResourceProvider:
    """Subclass this to create, update and delete one kind of dynamic resource.

    Only `create` must be overridden. The object is pickled into the stack's state, and its methods
    run in a separate plugin process. So open clients and files in `configure`, not in `__init__`.
    The methods get plain values, with secrets decrypted. An exception fails the operation.
    """

    serialize_as_secret_always: bool = True
    """Whether to encrypt the saved object even if it holds no secret Output."""

    def __init__(self) -> None:
        pass

    def configure(self, req: ConfigureRequest) -> None:
        """Prepare the provider, for example by opening a client.

        This runs once in each plugin process, before the other methods. What it stores on the
        object is not saved in the state.

        Args:
            req: Holds the stack's settings.
        """

    def check(self, _olds: dict[str, Any], news: dict[str, Any]) -> CheckResult:
        """Validate the inputs and fill in defaults. By default they are accepted as they are.

        Args:
            _olds: The previous inputs. Empty for a new resource.
            news: The inputs from the program. In a preview some may be unknown.
        """
        return CheckResult(news, [])

    def diff(self, _id: str, _olds: dict[str, Any], _news: dict[str, Any]) -> DiffResult:
        """Decide whether to update or replace. By default the engine compares the inputs.

        Args:
            _id: The resource's ID.
            _olds: The outputs in the state.
            _news: The new inputs, as `check` returned them.
        """
        return DiffResult()

    def create(self, props: dict[str, Any]) -> CreateResult:
        """Create the resource, and return its ID and outputs. A preview never calls this.

        Args:
            props: The inputs, as `check` returned them.
        """
        raise NotImplementedError(f"{type(self).__name__} must implement `create`")

    def read(self, id_: str, props: dict[str, Any]) -> ReadResult:
        """Return the resource's current state, for a refresh or an import.

        By default nothing has changed.

        Args:
            id_: The resource's ID.
            props: The outputs in the state or, in an import, the declared inputs.
        """
        return ReadResult(id_, props)

    def update(self, _id: str, _olds: dict[str, Any], _news: dict[str, Any]) -> UpdateResult:
        """Change the resource in place, and return its new outputs.

        Without this method nothing changes, and the outputs keep their old values.

        Args:
            _id: The resource's ID.
            _olds: The outputs in the state.
            _news: The new inputs, as `check` returned them.
        """
        return UpdateResult()

    def delete(self, _id: str, _props: dict[str, Any]) -> None:
        """Delete the resource. By default it is only removed from the state.

        Args:
            _id: The resource's ID.
            _props: The outputs in the state.
        """


class CapturedOutput:
    """Replaces an Output that a provider object held when it was saved. `get` returns its value."""

    def __init__(self, value: Any, secret: bool = False) -> None:
        self.value = value  # stored states name this attribute
        if secret and (run := find_run()):
            run.secrets.add(value)
            run.secrets.exposed.add(value)

    def get(self) -> Any:
        """Return the value that the Output had."""
        return self.value

    def __repr__(self) -> str:
        return "<an Output; call .get() for its value>"
