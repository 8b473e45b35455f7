"""`testing.run`."""

from __future__ import annotations

import functools
import io
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any

from pulumi_like import compat
from pulumi_like._monitor.clouds.mocks import MockTables
from pulumi_like._monitor.clouds.stand_ins import encrypted_keys
from pulumi_like._monitor.clouds.unused import UNUSED_MOCK
from pulumi_like._monitor.embedded import PluginFactory, run_embedded
from pulumi_like._monitor.results.stack import Stack
from pulumi_like._monitor.verdicts.deciding import deciding
from pulumi_like._monitor.verdicts.trials import Sighting, Trial
from pulumi_like._project.rules import located
from pulumi_like._rules.checks.loading import Rules, with_rules
from pulumi_like._sdk.running.settings import Settings
from pulumi_like.testing._diffs import note_code
from pulumi_like.testing._errors import first_error
from pulumi_like.testing._isolation import isolated
from pulumi_like.testing._mistakes import WatchedConfig, stack_slips
from pulumi_like.testing._programs import Program, prepare

#: By class, function, token, pattern of tokens or, for resources, name.
Selected = Mapping[Any, Any]


class UnusedMockWarning(UserWarning):
    """A mock, a setting or a stack name had no effect, and looks like a misspelling."""


def run(
    program: Program,
    *,
    stack: str = "dev",
    project: str | None = None,
    organization: str = "organization",
    config: Mapping[str, Any] | None = None,
    secrets: Mapping[str, Any] | None = None,
    preview: bool = False,
    outputs: Selected | None = None,
    invokes: Selected | None = None,
    streams: Selected | None = None,
    methods: Selected | None = None,
    children: Selected | None = None,
    exists: Selected | None = None,
    stack_references: Mapping[str, Mapping[str, Any]] | None = None,
    failures: Selected | None = None,
    providers: Iterable[Any] = (),
    rules: Rules | Iterable[Rules] = (),
    continue_on_error: bool = False,
    strict: bool | None = None,
    check: bool = True,
) -> Stack:
    """Run a program to its end with no engine and no cloud, and return what it did.

    Args:
        program: A function, an async function, a project's folder or a Python file.
        stack: The stack's name. For a folder, it also picks `Pulumi.<stack>.yaml`.
        project: The project's name, where no `Pulumi.yaml` gives one.
        organization: What `get_organization` returns.
        config: Native values, which override the project's files. `Secret(value)` is secret.
        secrets: More configuration, all of it secret.
        preview: Run as `pulumi preview` would: what providers compute is unknown.
        outputs: For a resource, its outputs, or a function from `MockResource` to them.
        invokes: For a function, its result, or a function from `MockCall` to that.
        streams: For a stream, its items, or a function from `MockCall` to them.
        methods: Like `invokes`, for resources' methods.
        children: For a remote component, its children, each a mapping with a `type`, a `name` and
            `inputs`. Or the path of rendered Kubernetes YAML or of a stack's export.
        exists: For a type, whether its resources exist, or the IDs of those that do.
        stack_references: For a stack's name, its outputs.
        failures: For a resource or function, its provider's error, or one for each attempt.
        providers: Providers and component libraries to run for real.
        rules: Functions that register transforms and checks, or their names as `module:function`
            or `file.py:function`. They run before the program, which cannot weaken their checks.
            Those that the project's runtime options name are added.
        continue_on_error: Go on after a provider's error, like the CLI's flag of that name.
        strict: Turn warnings into errors. By default, as the project's runtime options say.
        check: Raise the error of a program that fails. If False, return the partial result.
    """
    __tracebackhide__ = True
    mocks = MockTables(
        outputs=outputs,
        invokes=invokes,
        streams=streams,
        methods=methods,
        children=children,
        exists=exists,
        stack_references=stack_references,
        failures=failures,
    )
    prepared = prepare(program, project, stack, config or {}, secrets or {})
    watched = WatchedConfig(prepared.config, prepared.origins)
    settings = Settings(
        project=prepared.project,
        stack=stack.rpartition("/")[2],
        organization=stack.partition("/")[0] if "/" in stack else organization,
        root_directory=str(prepared.root or os.getcwd()),
        dry_run=bool(preview),
        config=watched,
        secret_keys=prepared.secret_keys,
        outlines=prepared.outlines,
        strict=prepared.strict if strict is None else strict,
        explain=True,
        finish_after_failure=not check,
    )
    if isinstance(providers, str | os.PathLike):
        providers = [providers]
    plugins = list(map(_plugin_factory, providers))
    given = [rules] if isinstance(rules, str) or callable(rules) else rules
    given = [located(each, ".") if isinstance(each, str) else each for each in given]
    function = with_rules(prepared.function, [*given, *prepared.rules])

    def once(trial: Trial, seen: Sighting) -> Stack:
        own = replace(settings, strict=False, finish_after_failure=True)
        with isolated(prepared.function, prepared.root, prepared.directory, prepared.package):
            stack = run_embedded(
                function,
                own if trial.is_quiet else settings,
                mocks,
                plugins=plugins,
                continue_on_error=continue_on_error,
                trial=trial,
                seen=seen,
            )
            note_code(stack, prepared.function, prepared.root)
        if any(isinstance(problem.exception, KeyboardInterrupt) for problem in stack.errors):
            raise KeyboardInterrupt
        return stack

    usual = replace(settings, config=prepared.config)
    result = _decided(once, Trial(encrypted=encrypted_keys(usual, prepared.given_keys)))
    result._index.importing = compat.installed
    for mistake in (
        *(message for message in result.warnings if UNUSED_MOCK in message),
        *watched.mistakes(prepared.given_keys),
        *stack_slips(settings.stack, prepared.stacks),
    ):
        warnings.warn(mistake, UnusedMockWarning, stacklevel=2)
    if check and result.errors:
        raise first_error(result)
    vars(result)["_secrets"] = result._secrets.for_data()
    return result


def _decided(once: Callable[[Trial, Sighting], Stack], base: Trial) -> Stack:
    """The result of a run in which no finding depends on a stand-in."""
    result = once(replace(base, is_quiet=False), first := Sighting())
    trials, has_run_again = deciding(first, base), False
    try:
        trial = next(trials)
        while True:
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                once(trial, seen := Sighting())
            has_run_again = True
            trial = trials.send(seen)
    except StopIteration as end:
        verdicts = end.value.verdicts
    if not has_run_again and verdicts == first.verdicts:
        return result
    # Also so that whatever the test's own functions have noted last is from the usual stand-ins.
    with redirect_stdout(io.StringIO()):
        return once(replace(base, is_quiet=False, verdicts=verdicts), Sighting())


def _plugin_factory(provider: object) -> PluginFactory:
    from pulumi_like.provider._embedded import embed  # most tests need none of that package

    if isinstance(provider, str | os.PathLike):
        provider = os.path.abspath(provider)  # the run leaves the test's working directory
    return functools.partial(embed, provider)
