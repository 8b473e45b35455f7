"""Which provider serves a resource or a function: inheritance, packages and default providers."""

from __future__ import annotations

import json
import re
import threading
from typing import NamedTuple

from pulumi_like._monitor.engine.cloud import Registration
from pulumi_like._monitor.engine.deployment import Deployment
from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import UNKNOWN_STRING, encode_struct
from pulumi_like._protocol.urn import PROVIDER_PREFIX, package_of
from pulumi_like._protocol.values import Secret
from pulumi_like._runtime.connection import RpcError

BUILTIN_PACKAGE = "pulumi"
_SEMVER = re.compile(r"\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?")


#: The requests that name the provider that is to answer them.
_Routed = (
    pb.RegisterResourceRequest
    | pb.ResourceInvokeRequest
    | pb.ResourceCallRequest
    | pb.ExistsResourceRequest
)


class Package(NamedTuple):
    name: str
    version: str
    url: str


def provider_urn(reference: str) -> str:
    return reference.rpartition("::")[0]


def inherit_provider(request: pb.RegisterResourceRequest, parent: Registration | None) -> None:
    """Choose a provider for a request that names none, short of the default one."""
    package = package_of(request.type)
    if parent is not None and parent.kind == "custom" and package_of(parent.type) == package:
        request.provider = parent.provider
    elif package in request.providers:
        request.provider = request.providers[package]
    elif parent is not None and not parent.custom and package in parent.request.providers:
        request.provider = parent.request.providers[package]


def merge_providers(request: pb.RegisterResourceRequest, parent: Registration | None) -> None:
    """Give a component the providers of its parent component, for packages that it leaves open."""
    if parent is not None and not parent.custom:
        for package, reference in parent.request.providers.items():
            if package not in request.providers:
                request.providers[package] = reference


class Providers:
    def __init__(self, deployment: Deployment) -> None:
        self._deployment = deployment
        self._packages: dict[str, Package] = {}
        self._defaults: dict[tuple[str, str, str], str] = {}
        self._unconfigured: dict[str, bool] = {}
        self._lock = threading.Lock()

    def register_package(self, request: pb.RegisterPackageRequest) -> str:
        served = request.parameterization if request.HasField("parameterization") else request
        package = Package(served.name, served.version, request.download_url)
        self._check_version(package.version)
        reference = "/".join(package)
        self._packages[reference] = package
        return reference

    def package(self, token: str, request: _Routed) -> Package:
        """The package that a resource, read, invoke or call request asks for."""
        if not request.packageRef:
            self._check_version(request.version)
            return Package(package_of(token), request.version, request.pluginDownloadURL)
        if request.packageRef not in self._packages:
            if self._deployment.settings.lenient:  # an SDK has kept it from an earlier test
                return Package(package_of(token), "", "")
            raise RpcError("UNKNOWN", f"unknown provider package '{request.packageRef}'")
        return self._packages[request.packageRef]

    def resolve(self, token: str, request: _Routed) -> str:
        """The request's explicit provider, or else the default one, registered on first need."""
        reference = request.provider
        if not reference:
            package = self.package(token, request)
            with self._lock:  # threads make their own invokes
                return self._defaults.get(package) or self._register_default(package, token)
        deployment = self._deployment
        if deployment.unique_urns and provider_urn(reference) not in deployment.resources:
            raise deployment.abort(f"unknown provider '{reference}' for {token}")
        return reference

    def through_parent(self, parent_urn: str, token: str) -> str:
        """The provider that an invoke gets from its parent, if any."""
        resources, package = self._deployment.resources, package_of(token)
        parent = resources.get(parent_urn)
        if parent is None:
            return ""
        own = resources.get(provider_urn(parent.provider))
        if own and not own.is_default_provider and package_of(own.type) == package:
            return parent.provider
        return "" if parent.custom else parent.request.providers.get(package, "")

    def is_unconfigured(self, reference: str) -> bool:
        """Whether a provider's configuration is unknown, so that the engine asks it nothing."""
        if self._deployment.settings.lenient:
            return False
        if reference not in self._unconfigured:
            provider = self._deployment.resources.get(provider_urn(reference))
            inputs = provider.request.object.SerializeToString() if provider else b""
            self._unconfigured[reference] = UNKNOWN_STRING.encode() in inputs
        return self._unconfigured[reference]

    def _register_default(self, package: Package, token: str) -> str:
        deployment, settings = self._deployment, self._deployment.settings
        if self._is_disabled(package.name):
            raise deployment.abort(
                f"Default provider for '{package.name}' disabled. "
                f"'{token}' must use an explicit provider."
            )
        prefix = f"{package.name}:"
        inputs = {
            key.removeprefix(prefix): Secret(value) if key in settings.secret_keys else value
            for key, value in settings.config.items()
            if key.startswith(prefix) and package.name != BUILTIN_PACKAGE
        }
        if package.version:
            inputs["version"] = package.version
        request = pb.RegisterResourceRequest(
            type=PROVIDER_PREFIX + package.name, name=_default_name(package), custom=True
        )
        encode_struct(inputs, request.object)
        provider = Registration(
            deployment.urn_of(request),
            "provider",
            request,
            id=UNKNOWN_STRING if settings.dry_run else f"{request.name}-id",
            outputs=request.object,
            status="ok",
            is_default_provider=True,
        )
        deployment.add(provider)
        deployment.cloud.observe(provider)
        self._defaults[package] = f"{provider.urn}::{provider.id}"
        return self._defaults[package]

    def _is_disabled(self, package: str) -> bool:
        text = self._deployment.settings.config.get("pulumi:disable-default-providers")
        if not text or package == BUILTIN_PACKAGE:
            return False
        try:
            disabled = json.loads(text)
        except ValueError:
            disabled = None
        if not isinstance(disabled, list):
            raise self._deployment.abort("pulumi:disable-default-providers must be a list")
        return "*" in disabled or package in disabled

    def _check_version(self, version: str) -> None:
        if version and not (_SEMVER.fullmatch(version) or self._deployment.settings.lenient):
            raise RpcError("INVALID_ARGUMENT", f"the version {version!r} is not of the form 1.2.3")


def _default_name(package: Package) -> str:
    parts = ["default"]
    if package.version:
        release, _, build = package.version.partition("+")
        parts += release.replace("-", ".", 1).split(".") + (build.split(".") if build else [])
    if package.url:
        segments = filter(None, package.url.split("/"))
        parts.append("/".join(re.sub(r"[^\w.-]", "_", part, flags=re.ASCII) for part in segments))
    return "_".join(parts)
