"""The program's side of a dynamic resource."""

from __future__ import annotations

from typing import Any, ClassVar

from pulumi_like._protocol.values import UNKNOWN
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.annotations import Inputs
from pulumi_like._sdk.model.options import ResourceOptions
from pulumi_like._sdk.model.output import output_of
from pulumi_like._sdk.model.resource import CustomResource
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.resources.packages import register_package
from pulumi_like._sdk.values.serialize import as_mapping
from pulumi_like.dynamic._provider import ResourceProvider

PROVIDER_KEY = "__provider"
"""The name of the property in which a dynamic resource stores its pickled provider."""

#: The package in the resources' types, as with the official SDK, so that URNs stay the same.
PACKAGE, PACKAGE_VERSION = "pulumi-python", "0.1.0"
#: The plugin that serves it. By the package's own name the CLI would start the official SDK's.
PLUGIN, PLUGIN_VERSION = "pylike", "1.0.0"


class Resource(CustomResource):
    """A resource that is managed by a `ResourceProvider` in the program itself.

    A subclass can choose its type token, `pulumi-python:dynamic/<module>:<name>`:

        class Token(dynamic.Resource, module="auth", name="Token"): ...

    Args:
        provider: The object that manages the resource. It is pickled into the state.
        name: The resource's name.
        props: The inputs. Each key also becomes an attribute that holds the output of that name, so
            use None for a property that is only an output.
        opts: Options that control how the resource is managed.

    Raises:
        TypeError: `provider` is not an instance of a provider class.
        RunError: The provider cannot be pickled, or an input is called `__provider`.
    """

    _resource_type_name: ClassVar[str] = "dynamic:Resource"

    def __init_subclass__(cls, module: str = "", name: str = "Resource", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._resource_type_name = f"dynamic/{module}:{name}" if module else f"dynamic:{name}"

    def __init__(
        self,
        provider: ResourceProvider,
        name: str,
        props: Inputs,
        opts: ResourceOptions | None = None,
    ) -> None:
        from pulumi_like.dynamic import _pickling  # dill takes long to import

        current_run("Declaring a resource")
        inputs = dict(as_mapping(props, "inputs"))
        if PROVIDER_KEY in inputs:
            raise ProgramError(f"a dynamic resource cannot have an input called {PROVIDER_KEY}")
        saved = _pickling.save(provider)
        secret = saved.secret or getattr(provider, "serialize_as_secret_always", True)
        value = saved.text if saved.known else UNKNOWN
        inputs[PROVIDER_KEY] = output_of(Cell((value, saved.known, secret, saved.sources)))
        package = register_package(PLUGIN, PLUGIN_VERSION, "", PACKAGE, PACKAGE_VERSION, "")
        super().__init__(
            f"{PACKAGE}:{self._resource_type_name}", name, inputs, opts, package_ref=package
        )


def serialize_provider(provider: ResourceProvider) -> str:
    """Return the base64 text under which `provider` would be stored in the state.

    The text is not encrypted, and includes any secret that the provider holds.

    Raises:
        TypeError: `provider` is not an instance of a provider class.
        RunError: The provider cannot be pickled.
    """
    from pulumi_like.dynamic import _pickling

    return _pickling.save(provider).text
