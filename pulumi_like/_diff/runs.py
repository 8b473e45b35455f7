"""The listing of a run on the embedded monitor."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from pulumi_like._diff.listing import Entry, Listing, comparable, with_saved_provider
from pulumi_like._diff.origins import SETTING, Question, Questions, digest, mocked_part, telling
from pulumi_like._diff.values import Opaque, rewrite
from pulumi_like._monitor.clouds.iam import POLICY_DOCUMENT
from pulumi_like._monitor.clouds.kubernetes import DECODE
from pulumi_like._monitor.clouds.placeholders import function_name
from pulumi_like._monitor.engine.cloud import Registration
from pulumi_like._monitor.engine.providers import provider_urn
from pulumi_like._monitor.engine.transforms import property_dependencies
from pulumi_like._monitor.results.stack import Stack
from pulumi_like._protocol.codec import UNKNOWN_STRING, decode_struct, decode_value
from pulumi_like._protocol.urn import STACK_REFERENCE, STACK_TYPE
from pulumi_like._protocol.values import Unknown
from pulumi_like._runtime.site import USERS, owner_of


def entry_of(resource: Registration, outline: bool = False) -> Entry:
    """A resource as far as its request says. `outline` is that of `with_saved_provider`."""
    request, parent = resource.request, resource.parent
    specs = (
        alias.urn or {key.name: value for key, value in alias.spec.ListFields() if value != ""}
        for alias in request.aliases
    )
    return Entry(
        urn=resource.urn,
        kind=resource.kind,
        inputs=with_saved_provider(comparable(resource.inputs, resource.digests), outline),
        parent=parent.urn if parent and parent.type != STACK_TYPE else "",
        provider=provider_urn(request.provider),
        dependencies=list(request.dependencies),
        property_dependencies=property_dependencies(request),
        id="" if resource.id == UNKNOWN_STRING else resource.id,
        outputs={} if resource.outputs is None else decode_struct(resource.outputs),
        is_default_provider=resource.is_default_provider,
        label=resource.label,
        aliases=[*request.aliasURNs, *specs],
        protect=request.protect,
        retain_on_delete=request.retainOnDelete,
        deleted_with=request.deletedWith,
        delete_before_replace=request.deleteBeforeReplace
        or (False if request.deleteBeforeReplaceDefined else None),
        ignore_changes=list(request.ignoreChanges),
        replace_on_changes=list(request.replaceOnChanges),
        replace_with=list(request.replace_with),
        replacement_trigger=comparable(decode_value(request.replacement_trigger), {}),
        import_id=request.importId,
        is_constructed=resource.kind == "remote" and not request.remote,
    )


def listing_of(stack: Stack, outline: bool = False) -> Listing:
    deployment = stack._deployment
    listing = Listing("run")
    for urn, resource in deployment.resources.items():
        if resource.type != STACK_TYPE:
            entry = listing.entries[urn] = entry_of(resource, outline)
            record = stack._index.resources[urn]
            entry.source, entry.changes = record.source, list(record.changes)
    listing.secrets = list(stack._secrets.known())
    return listing


def questions_of(stack: Stack, ciphertexts: Mapping[str, Sequence[str]]) -> Questions:
    """Those of a run that is over. `ciphertexts` has the origins of the settings that it read."""
    deployment, source = stack._deployment, stack._index.source
    questions: dict[str, Question] = {}

    def add(kind: str, name: str, place: str, what: object, provider: str, mock: object) -> None:
        found = deployment.resources.get(provider_urn(provider))
        origin = digest(kind, what, telling(kind, found.inputs if found else {}))
        answer = kind if mock is None else digest(kind, mock)
        questions.setdefault(origin, Question(kind, name, place, answer, mock is not None))

    for call in deployment.requests:
        if call.results and call.token not in (POLICY_DOCUMENT, DECODE):
            mock = [mocked_part(each, call.args) for each in call.results] if call.mocked else None
            what = call.args, call.receiver and call.receiver.name
            add(
                call.token,
                function_name(call.token),
                source(call.source),
                what,
                call.provider,
                mock,
            )
    for each in deployment.resources.values():
        if each.kind == "read" and each.type != STACK_REFERENCE:
            given = deployment.cloud.stand_ins.given.get(each.urn) or None  # type: ignore[attr-defined]
            place = source(each.request.sourcePosition)
            add(each.type, each.name, place, [each.id, each.inputs], each.provider, given)
    for key, origins in ciphertexts.items():
        for origin in origins:
            add(SETTING, key, "", origin, "", None)
    return questions


def code_of(program: object, root: Path | None) -> Callable[[], object]:
    """Call it as a run ends. What it returns gives the same for runs of the same code."""
    if root is None:
        from pulumi_like._diff.noting import Digests  # which most tests do not need

        return lambda: Digests(lambda text: text, with_bytecode=True)(program)
    files = (
        vars(each).get("__file__")
        for each in list(sys.modules.values())
        if type(each) is ModuleType
    )
    own = {
        Path(each).resolve()
        for each in files
        if each and owner_of(each) == USERS and each.endswith(".py")
    }
    sources = [each.read_bytes() for each in own if each.is_relative_to(root) and each.exists()]
    return lambda: sorted(ast.dump(ast.parse(each)) for each in sources)


def as_base(listing: Listing) -> Listing:
    """Make a run's listing the old side, on which an unknown says nothing of a change."""

    def convert(leaf: Any) -> Any:
        return Opaque("was unknown before", optional=True) if type(leaf) is Unknown else leaf

    for entry in listing.entries.values():
        entry.inputs = rewrite(entry.inputs, convert)
        entry.replacement_trigger = rewrite(entry.replacement_trigger, convert)
    return listing
