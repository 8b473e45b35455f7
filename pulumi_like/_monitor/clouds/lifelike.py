"""Made-up texts that ordinary code can parse, for the commands that run whole programs.

A property's name chooses only the look of its stand-in. No verdict depends on that.
"""

from __future__ import annotations

import hashlib
import json
import re
import uuid
from collections.abc import Callable, Mapping
from typing import Any

#: The region and the account of a made-up ARN, and those of a diff's probe.
ARN_PLACES = "us-east-1:123456789012", "xx-other-2:210987654321"
#: For a function that repeats its provider's settings: the setting behind each field.
_FROM_SETTINGS = {
    "aws:index/getRegion:getRegion": dict.fromkeys(("id", "name", "region"), "region"),
    "aws-native:index:getRegion": {"region": "region"},
    "gcp:organizations/getClientConfig:getClientConfig": {
        key: key for key in ("project", "region", "zone")
    },
}


def number_for(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:16], "big")


def _policy(text: str, _: int) -> str:
    statement = {"Effect": "Allow", "Action": text, "Resource": text}
    return json.dumps({"Version": "2012-10-17", "Statement": [statement]})


#: By the last words of a property's name. Each takes the plain stand-in, and a number for it.
_LOOKS: dict[str, Callable[[str, int], str]] = {
    "arn": lambda text, n: f"arn:aws:service:{ARN_PLACES[0]}:resource/{text}",
    "ipv6 cidr( block| range)?": lambda _, n: f"2001:db8:{n % 0xFFFF + 1:x}::/56",
    "cidr( block| range)?|address (prefixe?|space)": lambda _, n: f"10.{n % 256}.0.0/16",
    "ip(v4)?( addresse?)?|ip addres": lambda _, n: f"10.{n % 251}.{n % 256}.{n % 241 + 1}",
    "(account|owner) id|number": lambda _, n: str(10**11 + n % (9 * 10**11)),
    "(subscription|tenant|client|object|principal) id": lambda _, n: str(uuid.UUID(int=n)),
    "ur[li]|issuer": lambda text, _: f"https://{text}.example.com/path",
    "policy": _policy,
}
_ENDINGS = [(re.compile(rf"\b({words})s?( \d+| more)*$"), look) for words, look in _LOOKS.items()]


def lifelike(text: str, key: str) -> str:
    """The stand-in for a property, given its plain one. Different texts stay different."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[-_]", " ", key).lower()
    look = next((look for ending, look in _ENDINGS if ending.search(words)), None)
    return look(text, number_for(text)) if look else text


def from_settings(token: str, args: Mapping[str, Any], settings: Mapping[str, Any]) -> Any:
    """The part of a function's result that its arguments or its provider's settings decide."""
    fields = _FROM_SETTINGS.get(token, {})
    asked = next((args[field] for field in fields if args.get(field)), None)
    if args and not asked:
        return {}
    return {
        field: asked or settings[key] for field, key in fields.items() if asked or key in settings
    }
