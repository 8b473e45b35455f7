"""`pulumi-resource-pylike`: starts the plugin for dynamic providers on the project's Python."""

from __future__ import annotations

import asyncio
import os
import sys
from pathlib import Path
from typing import NoReturn

from pulumi_like import _system
from pulumi_like._host.environments.environment import Layout, locate
from pulumi_like._host.errors import HostError
from pulumi_like._host.options import RuntimeOptions
from pulumi_like._project.root import enclosing_project


def main() -> NoReturn:
    """The engine starts it in the program's directory, with the runtime options in variables."""
    directory = Path.cwd()
    names = ("virtualenv", "toolchain")
    options = {name: os.environ.get(f"PULUMI_RUNTIME_{name.upper()}") for name in names}
    try:
        layout = Layout(enclosing_project(directory), directory, RuntimeOptions.parse(options))
        environment = asyncio.run(locate(layout))
    except HostError as error:
        sys.exit(f"error: {error}")
    argv = environment.command("pulumi_like._host.dynamic_main", *sys.argv[1:])
    _system.become(argv, environment.variables(os.environ))
