"""`testing.diff`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from pulumi_like._diff.comparison import compare
from pulumi_like._diff.listing import Listing
from pulumi_like._diff.origins import SETTING
from pulumi_like._diff.probing import question_steps, stack_urn, without_a_probe
from pulumi_like._diff.readers import DiffError, read_base
from pulumi_like._diff.runs import as_base, code_of, listing_of, questions_of
from pulumi_like._diff.schema_sources import load_schemas
from pulumi_like._diff.steps import Diff
from pulumi_like._monitor.clouds.mocked_cloud import MockedCloud
from pulumi_like._monitor.clouds.stand_ins import StandIns
from pulumi_like._monitor.results.stack import Stack
from pulumi_like._sdk.model.shapes import ANY
from pulumi_like._sdk.values.names import parse_path, wire_path
from pulumi_like._sdk.values.sdk_lookup import inputs_named

File = str | os.PathLike[str]


def diff(
    before: Stack | File,
    after: Stack,
    *,
    schemas: File | Iterable[object] = (),
    replaces: Mapping[Any, Iterable[str]] | None = None,
) -> Diff:
    """Say what the engine would do to get from one version of a stack to another.

        change = testing.diff("snapshots/prod.json", testing.run("infra/", stack="prod"))
        assert not change.destructive

    Args:
        before: A result of `run`, a snapshot file, or a file that `pulumi stack export` wrote.
        after: A result of `run`.
        schemas: What says which changes replace a resource: files from `pulumi package get-schema`,
            `Provider` objects, or their folders. The `providers` that `after` ran with count too.
        replaces: For resource classes or type tokens, the paths of all the inputs that replace
            them. Their other inputs count as changing in place, unless a shipped table knows more.

    Returns:
        The steps, also by kind: `created`, `updated`, `replaced`, `deleted`, `moved` and `unknown`.
        `destructive` has those that delete or replace, or may.

    Raises:
        DiffError: A file cannot be read, or a run failed, so that resources may be missing from it.
    """
    new = _listing(after, "after")
    is_file = isinstance(before, str | os.PathLike)
    old = read_base(before) if is_file else as_base(_listing(before, "before"))  # type: ignore[arg-type]
    settings = after._deployment.settings
    doubts = without_a_probe(old, new, urn := stack_urn(settings.project, settings.stack))
    known = load_schemas([schemas] if isinstance(schemas, str | os.PathLike) else schemas)
    for schema in after._deployment.cloud.schemas:
        known.add(schema)
    for selector, texts in (replaces or {}).items():
        if isinstance(texts, str):
            raise TypeError(f"`replaces` takes a list of paths for each type, not {texts!r}")
        selected = {each.type for each in after.all(selector)}
        patterns = [parse_path(wire_path(text, inputs_named(selector) or ANY)) for text in texts]
        for type_ in selected:
            known.declared.setdefault(type_, []).extend(patterns)
    change = compare(old, new, known)
    if isinstance(before, Stack) and not (change or doubts):
        made_up = [q for q in (*new.questions.values(), *old.questions.values()) if not q.is_mocked]
        lookups = [each for each in made_up if each.kind != SETTING][:1]
        if lookups and _program(before) != _program(after):
            why = "the program changes to no effect, perhaps where this placeholder did not lead"
            doubts = question_steps(lookups, urn, why)
    return replace(change, steps=[*doubts, *change.steps])


def note_code(stack: Stack, program: object, root: Path | None) -> None:
    if (stand_ins := _stand_ins(stack)).foreign:
        stand_ins.code = code_of(program, root)


def _stand_ins(stack: Stack) -> StandIns:
    return cast(MockedCloud, stack._deployment.cloud).stand_ins


def _program(stack: Stack) -> object:
    return _stand_ins(stack).code(), dict(stack._deployment.settings.config)


def _listing(stack: object, side: str) -> Listing:
    if not isinstance(stack, Stack):
        raise TypeError(f"`{side}` must be a result of testing.run, not {type(stack).__name__}")
    if not stack.ok:
        cause = stack.errors[0].message.strip().splitlines()[-1]
        raise DiffError(f"the run given as `{side}` failed, so it may lack resources: {cause}")
    listing = listing_of(stack)
    config: Any = stack._deployment.settings.config
    listing.questions = questions_of(stack, config.ciphertexts(stack._deployment.settings.project))
    return listing
