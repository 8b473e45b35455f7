"""`serve`: what a plugin's executable does, from the moment it starts."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

from pulumi_like.provider._model import DefinitionError, Provider
from pulumi_like.terraform._model import names
from pulumi_like.terraform._model.errors import PluginError
from pulumi_like.terraform._plugin.provisioner import Definition
from pulumi_like.terraform._transport import handshake

if TYPE_CHECKING:
    from pulumi_like.terraform._plugin.server import PluginService

_NOT_A_COMMAND = """\
This program is a plugin for OpenTofu and Terraform, and is not meant to be run directly.
Install it with `pulumi-like terraform install`, and they will start it when they need it."""


def serve(
    *, provisioner: object = None, provider: Provider | None = None, tcp: bool = False
) -> None:
    """Run as an OpenTofu or Terraform plugin, and exit when it is no longer needed.

        def announce(message: str, times: int = 1):
            for _ in range(times):
                yield message

        terraform.serve(provisioner=announce)

    At the top level of a module that is only being imported, by a program or a test, the call
    checks its arguments and returns.

    Args:
        provisioner: An annotated function, or a class or object with a `provision` method. To serve
            several, pass a list, or a dictionary by name.
        provider: A `pulumi_like.provider.Provider` to serve.
        tcp: Listen on a loopback port instead of a Unix socket.

    Raises:
        DefinitionError: There is nothing to serve, or a definition is invalid.
    """
    provisioners = _definitions(provisioner)
    if not isinstance(provider, Provider | None):
        raise DefinitionError(f"`provider` must be a provider.Provider, not {provider!r}")
    if not provisioners and provider is None:
        raise DefinitionError("terraform.serve needs a provisioner, a provider or both")
    if path := os.environ.pop(names.DESCRIBE_VARIABLE, None):
        _describe(path, provisioners, provider)
        sys.exit(0)
    if os.environ.get(handshake.COOKIE_VARIABLE) != handshake.COOKIE:
        caller = sys._getframe(1)
        if caller.f_code.co_name == "<module>" and caller.f_globals["__name__"] != "__main__":
            return
        sys.exit(_NOT_A_COMMAND)
    launcher = os.environ.pop(names.LAUNCHER_VARIABLE, None)
    handshake_fd = _take_stdout(names.LAUNCHER_FD if launcher else 1)
    from pulumi_like.terraform._plugin import server  # the paths above need neither gRPC nor TLS

    try:
        server.run(
            _services(_wanted(provisioners, provider, launcher), provider), handshake_fd, tcp=tcp
        )
    except PluginError as error:
        sys.exit(f"error: {error}")
    sys.exit(0)


def _definitions(given: object) -> dict[str, Definition]:
    if isinstance(given, Mapping):
        for name in given:
            names.check_provisioner_name(name)
        return {name: Definition(subject) for name, subject in given.items()}
    subjects = given if isinstance(given, list | tuple) else [] if given is None else [given]
    definitions = map(Definition, subjects)
    return names.by_name((names.provisioner_name(each.name), each) for each in definitions)


def _describe(path: str, provisioners: Mapping[str, Definition], provider: Provider | None) -> None:
    description = {
        "provisioners": list(provisioners),
        "provider": provider and [names.provider_name(provider.name), provider.version],
    }
    with open(path, "w", encoding="utf-8") as file:
        json.dump(description, file)


def _take_stdout(fd: int) -> int:
    """Keep standard output for the handshake, and send whatever else is printed to standard error.

    Output before the handshake is fatal, and long lines after it hang OpenTofu. What the program
    has printed so far is normally still in Python's buffer, and so is diverted too.
    """
    handshake_fd = os.dup(fd)
    os.close(fd)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return handshake_fd


def _services(definition: Definition | None, provider: Provider | None) -> list[PluginService]:
    services: list[PluginService] = []
    if definition:
        from pulumi_like.terraform._plugin.provisioner_service import ProvisionerService

        services.append(ProvisionerService(definition))
    if provider:
        from pulumi_like.terraform._plugin.provider_service import ProviderService

        services.append(ProviderService(provider))
    return services


def _wanted(
    provisioners: Mapping[str, Definition], provider: Provider | None, launcher: str | None
) -> Definition | None:
    """The protocol has room for one provisioner, so the executable's name chooses among several."""
    name = names.provisioner_in(launcher or os.path.basename(sys.argv[0]))
    if name and name in provisioners:
        return provisioners[name]
    # A launcher that the installer wrote names what it wants; a user's own link may be an alias.
    if len(provisioners) == 1 and not (launcher and name):
        return next(iter(provisioners.values()))
    if provider and name is None:
        return None
    raise PluginError(
        f"this plugin serves the provisioners {', '.join(provisioners) or '(none)'}, but was not "
        f"started as {names.PROVISIONER_PREFIX}NAME for any of them; install it again"
    )
