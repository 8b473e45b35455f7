"""Parameterized packages: those that a plugin derives from a parameter."""

from __future__ import annotations

import base64

from pulumi_like._protocol import pb
from pulumi_like._runtime.core.cell import VALUE, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.run import current_run


async def register_package(
    base_provider_name: str,
    base_provider_version: str,
    base_provider_download_url: str,
    package_name: str,
    package_version: str,
    base64_parameter: str,
    extension: bool = False,
) -> str:
    """Register a parameterized package, which a provider plugin derives from a parameter.

    Generated SDKs call this, for example for a Terraform provider that is used through a bridge
    plugin. Calls with the same arguments share one request.

    Args:
        base_provider_name: The name of the plugin that serves the package.
        base_provider_version: That plugin's version.
        base_provider_download_url: Where to download that plugin, or "" for the default.
        package_name: The name of the derived package.
        package_version: The version of the derived package.
        base64_parameter: The parameter for the plugin, encoded as base64.
        extension: Whether the package adds to the base package and shares its providers, instead of
            replacing it.

    Returns:
        The reference that resources and calls of the package send as `package_ref`.

    Raises:
        RunError: The engine does not support parameterized packages, or refused this one.
    """
    run = current_run("Registering a package")

    def steps() -> Steps[Result]:
        yield from run.engine.connect()
        run.engine.require("PARAMETERIZATION", "parameterized packages")
        value = base64.b64decode(base64_parameter)
        derived = pb.Parameterization(name=package_name, version=package_version, value=value)
        request = pb.RegisterPackageRequest(
            name=base_provider_name,
            version=base_provider_version,
            download_url=base_provider_download_url,
            parameterization=None if extension else derived,
            extension=derived if extension else None,
        )
        reference = (yield from run.engine.ask("RegisterPackage", request)).ref
        if extension:
            run.packages.extended[reference] = base_provider_name
        return reference, True, False, ()

    base = base_provider_name, base_provider_version, base_provider_download_url
    key = *base, package_name, package_version, base64_parameter, extension
    packages, label = run.packages.registrations, f"the package {package_name}"
    if run.scheduler.runs_elsewhere() and not (key in packages and packages[key].done):
        # The engine gives the same answer to a second request.
        packages[key] = Cell(run.waits.perform(steps(), label, caller()))
    elif key not in packages:
        packages[key] = Job(run.jobs, steps(), label, caller())
    reference: str = (await run.waits.wait(packages[key]))[VALUE]
    return reference
