"""Warnings for a test that asks about a name which the provider's SDK does not have.

Such a query finds nothing, so a test for absence would pass whatever the program does.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping

from pulumi_like._monitor.results.forms import Form, object_form
from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.urn import package_of
from pulumi_like._sdk.model import references
from pulumi_like._sdk.values import selectors
from pulumi_like._sdk.values.sdk_lookup import import_sdk, inputs_of, resource_tokens, sdk_name


class UnknownNameWarning(UserWarning):
    """A test asked for a type or a property that the provider's SDK does not have."""


def warn(message: str) -> None:
    """Warn at the line that called the caller."""
    warnings.warn(message, UnknownNameWarning, stacklevel=3)


def wrong_key(form: Form, key: object) -> str:
    """What is wrong with asking for a key of an object, or nothing."""
    if not form.described or not isinstance(key, str) or form.wire_name(key) in form.fields:
        return ""
    names = [field.python_name for field in form.fields.values()]
    return f"{form.described} has no property {key!r}{suggestion(key, names, 0)}"


def wrong_keys(form: Form, expected: object) -> Iterator[str]:
    """`wrong_key` for the keys of a value at any depth."""
    if isinstance(expected, list | tuple):
        for item in expected:
            yield from wrong_keys(form.child(), item)
    elif isinstance(expected, Mapping):
        for key, item in expected.items():
            yield from filter(None, [wrong_key(form, key)])
            yield from wrong_keys(form.child(form.wire_name(str(key))), item)


def wrong_token(selector: str) -> str:
    """What is wrong with a token or a pattern that selects no type of an installed SDK."""
    import_sdk(sdk_name(selector))
    tokens = resource_tokens(package_of(selector))
    if not tokens or any(selectors.selects(selector, token, None) for token in tokens):
        return ""
    names = tokens if "/" in selector else map(selectors.shortened, tokens)
    return f"the SDK has no type {selector!r}{suggestion(selector, names, 0)}"


def inputs_form(selector: type | str) -> Form | None:
    """The inputs of the one generated class that a selector names."""
    if isinstance(selector, str):
        tokens = [
            t for t in resource_tokens(package_of(selector)) if selectors.selects(selector, t, None)
        ]
        cls = references.class_of(tokens[0]) if len(tokens) == 1 else None
    else:
        cls = references.class_of(vars(selector).get("pulumi_type") or "") or selector
    record = inputs_of(cls) if cls else None
    if cls is None or record is None:
        return None
    # Nested inputs are declared as unions, and the outputs that repeat them as one class each.
    settable, outputs = object_form(record.cls), object_form(cls).fields
    fields = {key: outputs.get(key, field) for key, field in settable.fields.items()}
    return Form("object", fields=fields, described=settable.described)
