"""The LanguageRuntime service: one method for each call that the engine makes."""

from __future__ import annotations

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pulumi_like._host import process
from pulumi_like._host.environments import packages, toolchains
from pulumi_like._host.environments.environment import Environment, Layout, locate
from pulumi_like._host.environments.pyproject import PYPROJECT
from pulumi_like._host.errors import HostError
from pulumi_like._host.launch import Worker
from pulumi_like._host.options import RuntimeOptions
from pulumi_like._host.workers.job import Assignment, Verdict
from pulumi_like._project.errors import ProjectError
from pulumi_like._project.program import entry_of
from pulumi_like._protocol import pb_language as pb
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._sdk.running.settings import Settings
from pulumi_like._version import __version__

if TYPE_CHECKING:
    from google.protobuf.message import Message


_DEFAULT_VIRTUALENV = "venv"


class LanguageHost:
    """Answers the engine. Calls overlap, and any of them may be overridden."""

    def __init__(self, engine_address: str) -> None:
        self.engine_address = engine_address
        #: A worker on our own interpreter that was started ahead of need.
        self.spare: Worker | None = None
        self._environments: dict[Layout, Environment] = {}
        self._preparing = asyncio.Lock()
        #: The task of each Run, with its worker once it has one.
        self._programs: dict[asyncio.Task[object], Worker | None] = {}
        self._cancelled: set[asyncio.Task[object]] = set()

    async def environment(self, info: pb.ProgramInfo, *, plugin: bool = False) -> Environment:
        """The environment that a program or plugin runs in. A missing one is created."""
        layout = _layout(info)
        if plugin and (layout.root / _DEFAULT_VIRTUALENV).is_dir():
            layout = _with_own_virtualenv(layout)
        async with self._preparing:
            if layout not in self._environments:
                self._environments[layout] = await toolchains.prepare(layout, plugin=plugin)
            return self._environments[layout]

    async def Handshake(self, request: pb.LanguageHandshakeRequest) -> pb.LanguageHandshakeResponse:
        self.engine_address = request.engine_address
        return pb.LanguageHandshakeResponse()

    async def GetPluginInfo(self, request: pb.Empty) -> pb.PluginInfo:
        return pb.PluginInfo(version=packages.semver(__version__))

    async def About(self, request: pb.AboutRequest) -> pb.AboutResponse:
        layout = _layout(request.info)
        environment = await locate(layout)
        return pb.AboutResponse(
            executable=environment.python,
            version=environment.version,
            metadata={"toolchain": layout.toolchain},
        )

    async def GetRequiredPackages(
        self, request: pb.GetRequiredPackagesRequest
    ) -> pb.GetRequiredPackagesResponse:
        files = {file.stem for file in Path(request.info.program_directory).glob("Pulumi*.*")}
        is_plugin = bool({"PulumiPlugin", "PulumiPolicy"} & files) and "Pulumi" not in files
        environment = await self.environment(request.info, plugin=is_plugin)
        # The CLI downloads all that we list, and a shared environment says nothing of a plugin.
        paths = () if is_plugin and not environment.virtualenv else environment.package_paths
        return pb.GetRequiredPackagesResponse(packages=packages.required_packages(paths))

    async def GetProgramDependencies(
        self, request: pb.GetProgramDependenciesRequest
    ) -> pb.GetProgramDependenciesResponse:
        paths = (await self.environment(request.info)).package_paths
        found = packages.dependencies(paths, transitive=request.transitiveDependencies)
        return pb.GetProgramDependenciesResponse(
            dependencies=[pb.DependencyInfo(name=name, version=found[name]) for name in found]
        )

    async def Run(self, request: pb.RunRequest) -> pb.RunResponse:
        task = asyncio.create_task(self._run(request))
        self._programs[task] = None
        try:
            verdict = await task
        except (HostError, ProjectError) as error:
            verdict = Verdict(ok=False, error=str(error))
        except asyncio.CancelledError:
            if task not in self._cancelled:
                raise
            verdict = Verdict(ok=False, error="the program was interrupted before it started")
        finally:
            del self._programs[task]
            self._cancelled.discard(task)
        return pb.RunResponse(error=verdict.error, bail=not verdict.ok and not verdict.error)

    async def _run(self, request: pb.RunRequest) -> Verdict:
        layout = _layout(request.info)
        entry_point = request.info.entry_point or "."
        entry = entry_of(layout.program_directory, entry_point, layout.options.module)
        environment = await self.environment(request.info)
        if layout.options.typechecker:
            await _check_types(layout, environment)
        worker = self._worker(environment)
        task = asyncio.current_task()
        assert task is not None
        self._programs[task] = worker
        job = Assignment(
            settings=_settings(request, layout),
            entry=entry,
            cwd=request.pwd or str(layout.program_directory),
            args=list(request.args),
            variables=environment.variables(os.environ),
            extra_paths=environment.extra_paths,
            target={"monitor": request.monitor_address, "engine": self.engine_address},
            attach_debugger=request.attach_debugger,
            rules=layout.options.outside_rules(layout.root),
        )
        return await worker.run(job)

    def _worker(self, environment: Environment) -> Worker:
        spare, self.spare = self.spare, None
        if spare is not None:
            if environment.is_current:
                return spare
            spare.discard()
        return Worker.spawn(environment)

    async def Cancel(self, request: pb.Empty) -> pb.Empty:
        stopping = []
        for task, worker in self._programs.items():
            if worker is None:
                self._cancelled.add(task)
                task.cancel()
            else:
                stopping.append(worker.child.stop())
        await asyncio.gather(*stopping)
        return pb.Empty()

    async def RunPlugin(self, request: pb.RunPluginRequest) -> AsyncIterator[pb.RunPluginResponse]:
        from pulumi_like._host import plugins

        environment = await self.environment(request.info, plugin=True)
        running = plugins.run_plugin(request, environment, self.engine_address)
        async with aclosing(running) as responses:
            async for response in responses:
                yield response

    async def InstallDependencies(
        self, request: pb.InstallDependenciesRequest
    ) -> AsyncIterator[pb.InstallDependenciesResponse]:
        self._environments.clear()
        if self.spare is not None:  # It may have imported what is about to be replaced.
            self.spare.discard()
            self.spare = None
        layout = _layout(request.info)
        layout = _with_own_virtualenv(layout) if request.is_plugin else _following_main(layout)
        async with aclosing(toolchains.install(layout, plugin=request.is_plugin)) as output:
            async for stream, data in output:
                yield pb.InstallDependenciesResponse(**{stream: data})

    async def Link(self, request: pb.LinkRequest) -> pb.LinkResponse:
        layout = _following_main(_layout(request.info))
        # The core SDK is offered under the name "pulumi", which pulumi_like supplies.
        linked = [each for each in request.packages if each.package.name != "pulumi"]
        folders = [layout.root / each.path for each in linked]
        await toolchains.link(layout, folders)
        manifests = (found for folder in folders for found in packages.manifests_in(str(folder)))
        lines = "".join(f"  import {manifest.parent.name}\n" for manifest in manifests)
        return pb.LinkResponse(import_instructions=lines and f"Import it like this:\n\n{lines}")

    async def RuntimeOptionsPrompts(
        self, request: pb.RuntimeOptionsRequest
    ) -> pb.RuntimeOptionsResponse:
        """The next question of `pulumi new`, which asks again until there is none."""
        layout = _layout(request.info)
        if layout.options.toolchain == "auto":
            usable = ["uv", "poetry"] if layout.nearest(PYPROJECT) else ["uv"]
            names = dict.fromkeys([layout.toolchain, "pip", *filter(shutil.which, usable)])
            prompts = [_prompt("toolchain", "The tool that installs dependencies", list(names))]
        elif layout.toolchain == "pip" and not layout.options.virtualenv:
            prompts = [
                _prompt("virtualenv", "The virtual environment's folder", [_DEFAULT_VIRTUALENV])
            ]
        else:
            prompts = []
        return pb.RuntimeOptionsResponse(prompts=prompts)

    async def GenerateProgram(self, request: pb.GenerateProgramRequest) -> Message:
        return await self._pass_on("GenerateProgram", request)

    async def GeneratePackage(self, request: pb.GeneratePackageRequest) -> Message:
        return await self._pass_on("GeneratePackage", request)

    async def Pack(self, request: pb.PackRequest) -> Message:
        return await self._pass_on("Pack", request)

    async def GenerateProject(self, request: pb.GenerateProjectRequest) -> Message:
        from pulumi_like._host import codegen

        response = await self._pass_on("GenerateProject", request)
        codegen.adopt_project(Path(request.target_directory))
        return response

    async def _pass_on(self, method: str, request: Message) -> Message:
        from pulumi_like._host import codegen

        return await codegen.call_stock_host(method, request, self.engine_address)


def _layout(info: pb.ProgramInfo) -> Layout:
    directory = Path(info.program_directory or info.root_directory).absolute()
    options = RuntimeOptions.parse(decode_struct(info.options))
    return Layout(Path(info.root_directory or directory), directory, options)


def _following_main(layout: Layout) -> Layout:
    """`pulumi package add` ignores `main`, but the dependencies may be listed where that is."""
    from pulumi_like._project.project import load_project

    with suppress(ProjectError):
        project = load_project(layout.root)
        if project.root == layout.root:
            return layout._replace(program_directory=project.program_directory)
    return layout


def _with_own_virtualenv(layout: Layout) -> Layout:
    """A plugin's dependencies are kept apart from those of the programs that use it."""
    if layout.options.virtualenv or layout.toolchain != "pip":
        return layout
    return layout._replace(options=layout.options._replace(virtualenv=_DEFAULT_VIRTUALENV))


def _prompt(key: str, description: str, names: list[str]) -> pb.RuntimeOptionPrompt:
    """A choice among `names`, of which the first is the default."""
    choices = [
        pb.RuntimeOptionPrompt.RuntimeOptionValue(stringValue=name, displayName=name)
        for name in names
    ]
    return pb.RuntimeOptionPrompt(
        key=key, description=description, choices=choices, default=choices[0]
    )


async def _check_types(layout: Layout, environment: Environment) -> None:
    checker = layout.options.typechecker
    if not environment.has(checker):
        raise HostError(
            f"the runtime option 'typechecker' is {checker}, which {environment.python} lacks. "
            "Add it to the project's dependencies and run `pulumi install`."
        )
    argv = [environment.python, "-m", checker, str(layout.program_directory)]
    if checker == "mypy" and environment.virtualenv:
        argv += ["--exclude", f"/{os.path.basename(environment.virtualenv)}/"]
    variables = environment.variables(os.environ)
    with process.Child.spawn(argv, cwd=layout.program_directory, env=variables) as child:
        if await child.wait() != 0:
            raise HostError(f"{checker} found errors, so the program was not run")


def _settings(request: pb.RunRequest, layout: Layout) -> Settings:
    return Settings(
        project=request.project,
        stack=request.stack,
        organization=request.organization or Settings.organization,
        root_directory=str(layout.root),
        dry_run=request.dryRun,
        parallel=request.parallel,
        config=dict(request.config),
        secret_keys=frozenset(request.configSecretKeys),
        strict=layout.options.strict,
        explain=layout.options.explain,
        log_changes=layout.options.explain,
        log_idle=layout.options.explain,
        debug=layout.options.debug,
    )
