"""The listing of a run on the embedded monitor."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from pulumi_like._diff.listing import Entry, Listing, comparable, with_saved_provider
from pulumi_like._diff.values import Blob, Opaque, leaves, rewrite
from pulumi_like._monitor.clouds.placeholders import function_name
from pulumi_like._monitor.engine.cloud import Registration
from pulumi_like._monitor.engine.providers import provider_urn
from pulumi_like._monitor.engine.transforms import property_dependencies
from pulumi_like._monitor.results.stack import Stack
from pulumi_like._protocol.codec import UNKNOWN_STRING, decode_struct, decode_value
from pulumi_like._protocol.urn import STACK_TYPE
from pulumi_like._protocol.values import ENCRYPTED, Secret, Unknown
from pulumi_like._sdk.running.settings import Settings

#: What an encrypted setting reads as if Pulumi.yaml gives it one of the types that are not text.
_TYPED_STAND_INS = ("1234567", "false", "[]", "{}")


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
            listing.files |= {digest: path for path, digest in resource.digests.items()}
            record = stack._index.resources[urn]
            entry.source, entry.changes = record.source, list(record.changes)
    for call in deployment.requests:
        name = function_name(call.token)
        made_up = {
            text
            for _, text in leaves(call.results)
            if type(text) is str and (text == name or text.startswith(f"{name}-"))
        } - {text for _, text in leaves(call.args) if type(text) is str}
        # A method's name, such as `login`, is too like an ordinary word to be looked for alone.
        made_up -= {name} if call.kind == "method" else set()
        listing.guesses |= dict.fromkeys(made_up, f"comes from {name}, which has no mock")
        if not call.mocked:
            listing.unmocked.setdefault(call.token, set()).add(repr(call.args))
    listing.secrets = [text for text in stack._secrets.known() if text not in listing.guesses]
    if encrypted_settings(deployment.settings):
        listing.has_encrypted = True
        listing.guesses[ENCRYPTED] = "comes from an encrypted setting"
    return listing


def encrypted_settings(settings: Settings) -> Mapping[str, str]:
    """The settings for which a placeholder stands in."""
    return {
        key: text
        for key, text in settings.config.items()
        if ENCRYPTED in text or (key in settings.secret_keys and text in _TYPED_STAND_INS)
    }


def as_base(listing: Listing) -> Listing:
    """Make a run's listing the old side, on which an unknown says nothing of a change."""

    def convert(leaf: Any) -> Any:
        return Opaque("was unknown before", optional=True) if type(leaf) is Unknown else leaf

    for entry in listing.entries.values():
        entry.inputs = rewrite(entry.inputs, convert)
        entry.replacement_trigger = rewrite(entry.replacement_trigger, convert)
    return listing


def doubt_files(listing: Listing, digests: Collection[str], reason: str) -> None:
    """Put in doubt the assets and archives that have one of these digests."""

    def convert(leaf: Any) -> Any:
        is_meant = type(leaf) is Blob and leaf.digest in digests
        return Blob(leaf.is_archive, Opaque(reason)) if is_meant else leaf

    for entry in listing.entries.values() if digests else ():
        entry.inputs = rewrite(entry.inputs, convert)


def doubt_secrets(listing: Listing) -> None:
    """Without a second run, any secret input may have been computed from an encrypted setting."""

    def doubted(value: Any) -> Any:
        if type(value) is Secret and not any(type(leaf) is Unknown for _, leaf in leaves(value)):
            return Secret(Opaque("is secret, and may come from an encrypted setting"))
        if type(value) is dict:
            return {key: doubted(item) for key, item in value.items()}
        return list(map(doubted, value)) if type(value) is list else value

    for entry in listing.entries.values() if listing.has_encrypted and not listing.probed else ():
        entry.inputs = doubted(entry.inputs)
        entry.replacement_trigger = doubted(entry.replacement_trigger)


def doubt_other_calls(before: Listing, after: Listing) -> None:
    """Without a second run, a function that is now asked something else may have changed anything.

    That is so only if no text of its answer can be found, which would show where the answer went.
    """
    for token, calls in after.unmocked.items():
        name = function_name(token)
        inputs = (leaves(entry.inputs) for entry in after.entries.values())
        texts = (text for each in inputs for _, text in each if type(text) is str)
        if calls - before.unmocked.get(token, calls) and not any(name in text for text in texts):
            for entry in after.entries.values():
                if entry.kind != "component" and entry.urn in before.entries:
                    entry.doubt = f"it may use {name}, which has other arguments and no mock"
