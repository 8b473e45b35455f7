"""Objects as text, only for the private socket between a command and its worker."""

from __future__ import annotations

import base64
import pickle
from typing import Any


def pack(message: object) -> str:
    return base64.b64encode(pickle.dumps(message, protocol=4)).decode()


def unpack(text: str) -> Any:
    return pickle.loads(base64.b64decode(text))
