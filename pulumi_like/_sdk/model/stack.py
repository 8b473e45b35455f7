"""The functions that ask about the stack, and those that export from it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from pulumi_like._protocol import pb
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.model.secrecy import note_declaration
from pulumi_like._sdk.running.context import refuse_strays

if TYPE_CHECKING:
    from pulumi_like._sdk.model.annotations import Inputs
    from pulumi_like._sdk.model.resource import Resource


def get_project() -> str:
    """Return the project's name, from Pulumi.yaml."""
    return current_run("get_project()").settings.project


def get_stack() -> str:
    """Return the name of the stack that is being deployed, such as `dev`."""
    return current_run("get_stack()").settings.stack


def get_organization() -> str:
    """Return the stack's organization. With a self-managed backend it is "organization"."""
    return current_run("get_organization()").settings.organization


def get_root_directory() -> str:
    """Return the path of the directory that holds Pulumi.yaml."""
    return current_run("get_root_directory()").settings.root_directory


def is_dry_run() -> bool:
    """Return True during a preview, and False during an update."""
    return current_run("is_dry_run()").settings.dry_run


def get_root_resource() -> Resource | None:
    """Return the stack's own resource, which is the default parent of all others.

    In a component provider there is none, and the result is None.
    """
    root = current_run("get_root_resource()").stack.root
    return root.resource if root else None


def export(name: str, value: Any) -> None:
    """Publish a value as an output of the stack.

    `pulumi stack output` shows it, and other stacks read it through a `StackReference`.

    Args:
        name: The output's name. Exporting a name again replaces the earlier value.
        value: Any input. A resource or another object is exported as a map of its public
            attributes.

    Raises:
        TypeError: `name` is not a string.
        RunError: The caller is a component provider, or the exports have already been sent.
    """
    refuse_strays("export()")
    stack = current_run("export()").stack
    if not isinstance(name, str):
        raise TypeError(f"an export's name must be a string, not {type(name).__name__}")
    if stack.root is None or stack.exports_sent:
        raise ProgramError("export() works only in a stack's program, and before it has finished")
    if note_declaration():
        value = Output.secret(value)
    stack.exports[name] = value, caller()


def run(program: Callable[[], Awaitable[Inputs | None]]) -> None:
    """Run an async function as the program's entry point. Use this instead of `asyncio.run`.

    The call returns at once. The function is awaited after the top-level code has ended.

    Args:
        program: The function itself, not a coroutine. If it returns a dictionary, each entry is
            exported.

    Raises:
        TypeError: `program` is not callable.
        RunError: `run` was already called, or the top-level code has ended.
    """
    stack = current_run("run()").stack
    if not callable(program):
        getattr(program, "close", lambda: None)()
        raise TypeError("run() takes the async function itself: run(main), not run(main())")
    if stack.entry_point is not None:
        raise ProgramError("run() can be called only once in a program")
    if stack.top_level_ended:
        raise ProgramError("run() must be called at the top level of the program, not later")
    stack.entry_point = program


def require_pulumi_version(rg: str) -> None:
    """Check the version of the Pulumi CLI that runs the program.

    Args:
        rg: A range of versions, such as `>=3.200.0`.

    Raises:
        RunError: The CLI's version is outside the range, or the CLI is too old to be asked.
    """
    run = current_run("require_pulumi_version()")

    def steps() -> Steps[None]:
        request = pb.RequirePulumiVersionRequest(pulumi_version_range=rg)
        yield from run.engine.ask("RequirePulumiVersion", request)

    run.waits.block(Job(run.jobs, steps(), "require_pulumi_version", caller()))
