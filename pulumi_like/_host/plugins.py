"""RunPlugin: starting a provider, a component library or a policy pack from its folder."""

from __future__ import annotations

import os
from collections.abc import AsyncGenerator, AsyncIterator, Iterable
from pathlib import Path

from pulumi_like._host.environments.environment import Environment
from pulumi_like._host.environments.pyproject import PACKAGE_VARIABLE, distribution_name
from pulumi_like._host.errors import HostError
from pulumi_like._host.process import Child
from pulumi_like._host.workers import debugging
from pulumi_like._project.errors import ProjectError
from pulumi_like._project.program import entry_file
from pulumi_like._protocol import pb_language as pb


async def run_plugin(
    request: pb.RunPluginRequest, environment: Environment, engine_address: str
) -> AsyncGenerator[pb.RunPluginResponse, None]:
    """The plugin's output as it comes, then its exit code. Closing the stream kills the plugin."""
    is_pack = request.kind == "analyzer"
    if "module" in request.info.options.fields:
        raise HostError(
            "the runtime option 'module' is for a project; a plugin needs a __main__.py"
        )
    folder = request.info.program_directory or request.program
    try:
        program, package = entry_file(folder, request.info.entry_point or "."), ""
    except ProjectError:
        if is_pack:
            raise HostError(f"the policy pack in {folder} needs a __main__.py") from None
        program, package = Path(folder).absolute(), distribution_name(Path(folder))
        if not package:
            raise HostError(
                f"the plugin in {folder} needs a __main__.py that serves it, or a pyproject.toml "
                "that names its package"
            ) from None
    worker = "policy_main" if is_pack else "plugin_main"
    argv = environment.command(f"pulumi_like._host.{worker}", str(program), *request.args)
    env = environment.variables(variables_of(request.env)) | {"PYTHONUNBUFFERED": "1"}
    if package:
        env[PACKAGE_VARIABLE] = package
    if request.attach_debugger:
        env[debugging.ENGINE_VARIABLE] = engine_address
    with Child.spawn(argv, cwd=request.pwd, env=env, capture=True) as child:
        async for name, data in _port_line_first(child.output()):
            response = pb.RunPluginResponse()
            setattr(response, name, data)
            yield response
        code = await child.wait()
    yield pb.RunPluginResponse(exitcode=code if code >= 0 else 128 - code)


def variables_of(entries: Iterable[str]) -> dict[str, str]:
    """As `os.environ` would have them. Windows has `Path`, and entries such as `=C:=C:\\work`."""
    pairs = (entry.partition("=") for entry in entries)
    return {os.fsdecode(os.environ.encodekey(name)): value for name, _, value in pairs if name}


async def _port_line_first(
    output: AsyncIterator[tuple[str, bytes]],
) -> AsyncIterator[tuple[str, bytes]]:
    """The engine takes the first line for the port, so what imports print goes to stderr."""
    held = b""
    announced = False
    async for name, data in output:
        if announced or name != "stdout":
            yield name, data
            continue
        held += data
        while not announced and b"\n" in held:
            line, _, rest = held.partition(b"\n")
            announced = line.strip().isdigit()
            yield ("stdout", held) if announced else ("stderr", line + b"\n")
            held = b"" if announced else rest
    if held:
        yield "stderr", held
