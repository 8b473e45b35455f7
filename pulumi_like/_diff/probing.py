"""Finding out which inputs depend on made-up values, by running a program again with others.

A placeholder may be hashed, cut, counted or tested on its way to an input, and then no search would
find it. But an input that differs between two runs of one program depends on the placeholders, or
else on the time or on chance. In either case its real value is not known.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from pulumi_like._diff.listing import Listing
from pulumi_like._diff.runs import encrypted_settings
from pulumi_like._diff.values import Opaque
from pulumi_like._monitor.clouds.stand_ins import other_setting
from pulumi_like._protocol.values import Secret, Unknown
from pulumi_like._sdk.running.settings import Settings

_VARIES = "depends on an encrypted setting or on something that has no mock"


def with_other_secrets(settings: Settings) -> Settings:
    other = {key: other_setting(text) for key, text in encrypted_settings(settings).items()}
    return replace(settings, config={**settings.config, **other})


def apply_probe(listing: Listing, probe: Listing) -> None:
    """Put in doubt whatever a second run of the same program declared otherwise."""
    listing.probed = True
    for urn, entry in listing.entries.items():
        other = probe.entries.get(urn)
        if other is None:
            entry.doubt = f"its name, or whether it exists, {_VARIES}"
            continue
        keys = entry.inputs | other.inputs
        entry.inputs = {
            k: _blurred(entry.inputs.get(k), other.inputs.get(k), listing) for k in keys
        }
        triggers = entry.replacement_trigger, other.replacement_trigger
        entry.replacement_trigger = _blurred(*triggers, listing)
    listing.possible = [
        entry.urn for entry in probe.entries.values() if entry.urn not in listing.entries
    ]


def _blurred(value: Any, other: Any, listing: Listing) -> Any:
    if value == other or type(value) is Unknown:
        return value
    if type(value) is type(other) is Secret:
        return Secret(_blurred(value.value, other.value, listing))
    if type(value) is type(other) is dict and value.keys() == other.keys():
        return {key: _blurred(item, other[key], listing) for key, item in value.items()}
    if type(value) is type(other) is list and len(value) == len(other):
        return [_blurred(item, twin, listing) for item, twin in zip(value, other, strict=True)]
    if type(value) is str and any(text in value for text in listing.guesses):
        return value  # which the comparison recognises, and can say more about
    return Opaque(_VARIES, optional=value is None or other is None)
