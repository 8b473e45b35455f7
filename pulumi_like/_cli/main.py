"""The arguments of `pulumi-like`. Each command loads its own code, so that all start quickly."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from pulumi_like._cli.text import CommandError, Interrupted, printable
from pulumi_like._version import __version__

_INTERRUPTED = 130
_ALLOW_UNDECIDED = "exit with 0 instead of 3 if a check is undecided"
_OPS = ("create", "update", "replace", "delete", "move", "unknown", "unprotect")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code."""
    parser = _parser()
    arguments, rest = parser.parse_known_args(argv)
    if arguments.command == "diff" and not any(each.startswith("-") for each in rest):
        arguments.directories += rest  # argparse takes no folder that follows an option
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        if sys.stdout is None:
            raise CommandError("standard output is closed")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        code: int = import_module(f"pulumi_like._cli.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except CommandError as error:
        print(f"error: {printable(str(error), lines=True)}", file=sys.stderr)
        return 1
    except (KeyboardInterrupt, Interrupted):
        return _INTERRUPTED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit.
        if not isinstance(error, BrokenPipeError):  # That is `pulumi-like preview | head`.
            print(f"error: {printable(str(error))}", file=sys.stderr)
        return 1
    return code


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pulumi-like", description="A Python SDK and language host for the Pulumi engine."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    _preview(command("preview", "show what a project declares, with no CLI, account or cloud"))
    _diff(command("diff", "say what a change would create, update, replace or delete"))
    command("install", "put the language host in the Pulumi CLI's plugin folder")
    _terraform(command("terraform", "manage Python plugins for OpenTofu and Terraform"))
    return parser


def _preview(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("directory", nargs="?", default=".", metavar="DIR", help="a folder in the project")
    add("-s", "--stack", help="the stack (default: $PULUMI_STACK, the only one, or dev)")
    add(
        "-c",
        "--config",
        action="append",
        default=[],
        type=_assignment,
        metavar="KEY=VALUE",
        help="set a configuration value; may be repeated",
    )
    add("--mocks", metavar="FILE", help="a YAML or JSON file of outputs and invoke results")
    add("--brief", action="store_true", help="give each resource one line of the tree")
    add("--explain", action="store_true", help="show what each transform changed")
    add("--strict", action="store_true", help="turn the run's warnings into errors")
    add("--debug", action="store_true", help="show debug logs, and the SDK's frames in tracebacks")
    add(
        "--rules",
        action="append",
        default=[],
        metavar="MODULE:FUNCTION",
        help="run these rules first; also FILE.py:FUNCTION; may be repeated",
    )
    add("--allow-undecided", action="store_true", help=_ALLOW_UNDECIDED)
    formats = parser.add_mutually_exclusive_group().add_argument
    formats(
        "--format",
        choices=("tree", "json", "sarif", "junit", "markdown", "mermaid"),
        default="tree",
        help="how to print the result (default: tree)",
    )
    formats("-j", "--json", dest="format", action="store_const", const="json", help="--format json")


def _diff(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument

    def repeated(*flags: str, metavar: str, help: str, type: Any = str) -> None:
        help += "; may be repeated"
        add(*flags, action="append", default=[], type=type, metavar=metavar, help=help)

    add("base", metavar="BASE", help="a git revision, a snapshot, or an exported state")
    add(
        "directories",
        nargs="*",
        metavar="DIR",
        help="folders in or above projects (default: this one)",
    )
    repeated("-s", "--stack", metavar="STACK", help="a stack, or a pattern such as '*'")
    repeated("-c", "--config", type=_assignment, metavar="KEY=VALUE", help="a value for both sides")
    repeated("--rules", metavar="MODULE:FUNCTION", help="rules to run on the new side only")
    add("--base-python", metavar="PYTHON", help="BASE's own interpreter or virtual environment")
    add("--jobs", type=_positive, metavar="N", help="stacks at a time (default: one for each core)")
    repeated("--schema", metavar="FILE", help="a provider's schema, or a Python provider's folder")
    add("--mocks", metavar="FILE", help="a YAML or JSON file of outputs and invoke results")
    add(
        "--fail-on",
        action="extend",
        default=[],
        type=_ops,
        metavar="OP,...",
        help=f"exit with 1 if there is such a step, or may be: {', '.join(_OPS)}",
    )
    repeated("--allow", metavar="PATTERN", help="let the steps of this type, name or URN pass")
    add("--allow-undecided", action="store_true", help=_ALLOW_UNDECIDED)
    add("--format", choices=("text", "json", "markdown"), default="text", help="(default: text)")


def _ops(text: str) -> list[str]:
    ops = [op.strip() for op in text.split(",")]
    if not set(ops) <= set(_OPS):
        raise argparse.ArgumentTypeError(f"expected some of {','.join(_OPS)}")
    return ops


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("expected a number above 0")
    return int(text)


def _assignment(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not key or not equals:
        raise argparse.ArgumentTypeError("expected KEY=VALUE")
    return key, value


def _terraform(parser: argparse.ArgumentParser) -> None:
    summary = "install a Python plugin where OpenTofu and Terraform look for it"
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    add = actions.add_parser("install", help=summary, description=summary).add_argument
    add("script", metavar="SCRIPT", help="a script that calls terraform.serve")
    add("--project", metavar="DIR", help="install for the configuration in DIR, not for the user")
    add(
        "--source",
        metavar="HOST/NAMESPACE/NAME",
        help="the provider's address (default: localhost/python/NAME)",
    )
    add("--force", action="store_true", help="replace a plugin that was installed by other means")
