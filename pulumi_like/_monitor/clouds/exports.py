"""The values in a file that `pulumi stack export` wrote."""

from __future__ import annotations

import json
import struct
from typing import Any

from pulumi_like._protocol import codec, pb
from pulumi_like._protocol.values import UNKNOWN, Secret

#: Marks the bits of a number that JSON cannot hold, such as `inf`.
_FLOAT_SIGNATURE = "8ad145fe-0d11-4827-bfd7-1abcbf086f5c"


def saved_value(value: Any, secrets: list[Any]) -> Any:
    """A state's value as a plain one. Secrets go into `secrets`; an encrypted one is unknown."""
    message = pb.Value()
    codec.encode_value(_opened(value, secrets), message)
    return codec.decode_value(message)


def _opened(value: Any, secrets: list[Any], depth: int = 0) -> Any:
    if depth > codec.MAX_DEPTH:
        raise ValueError
    if type(value) is list:
        return [_opened(item, secrets, depth + 1) for item in value]
    if type(value) is not dict:
        return value
    if value.get(codec.SIGNATURE_KEY) == _FLOAT_SIGNATURE:
        return struct.unpack(">d", int(value["value"], 16).to_bytes(8, "big"))[0]
    if value.get(codec.SIGNATURE_KEY) != codec.SECRET_SIGNATURE:
        return {key: _opened(item, secrets, depth + 1) for key, item in value.items()}
    if "ciphertext" in value:
        return Secret(UNKNOWN)
    inner = json.loads(value["plaintext"]) if "plaintext" in value else value["value"]
    secrets.append(inner := _opened(inner, secrets, depth + 1))
    return Secret(inner)
