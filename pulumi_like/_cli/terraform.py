"""`pulumi-like terraform install`."""

from __future__ import annotations

import argparse

from pulumi_like._cli.text import CommandError, printable


def run(arguments: argparse.Namespace) -> int:
    try:
        from pulumi_like import terraform
    except ModuleNotFoundError as error:  # Its text names the extra to install.
        raise CommandError(str(error)) from None
    try:
        for installed in terraform.install(
            arguments.script,
            project=arguments.project,
            source=arguments.source,
            force=arguments.force,
        ):
            print(printable(str(installed), lines=True))
    except terraform.PluginError as error:
        raise CommandError(str(error)) from None
    return 0
