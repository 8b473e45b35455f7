"""The stored form of a dynamic provider: the text in a resource's `__provider`.

It is base64 of a pickle made by dill. In version 0, the official SDK's, that is all. From version 1
the pickle is followed by `_MARK`, the version and a newline, which an unpickler never reaches, and
then by zlib-compressed JSON: `python`, the interpreter's cache tag, and `modules`, the source of
the project's own modules that the pickle needs.

States outlive releases. Keep reading every version, and give any change a new one.
"""

from __future__ import annotations

import base64
import json
import re
import zlib
from dataclasses import dataclass, field

from pulumi_like.provider._model import ProviderError

VERSION = 1

_MARK = b"\npylike-dynamic:"
# A pickle ends with a full stop. The greedy start finds the last mark, not one among its data.
_LAYOUT = re.compile(rb"(.*\.)" + re.escape(_MARK) + rb"(\d+)\n(.*)", re.DOTALL)


@dataclass(frozen=True)
class Stored:
    pickle: bytes
    version: int = 0
    #: Which interpreter can run the pickle's bytecode. Empty if that was not recorded.
    python: str = ""
    #: Source by path below an import root, such as `util/__init__.py`.
    modules: dict[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> Stored:
        try:
            data = base64.b64decode(text, validate=True)
            match = _LAYOUT.fullmatch(data)
            if match is None:
                return cls(data)
            version = int(match[2])
            if version > VERSION:
                raise ProviderError(
                    f"this dynamic provider was saved in format {version}, and this pulumi_like "
                    f"reads up to {VERSION}. Upgrade pulumi-like."
                )
            extras = json.loads(zlib.decompress(match[3]))
            return cls(match[1], version, extras["python"], extras["modules"])
        except (ValueError, KeyError, TypeError, zlib.error):
            raise ProviderError("the resource's __provider is not a saved provider") from None

    def text(self) -> str:
        data = self.pickle
        if self.version:
            extras = json.dumps({"python": self.python, "modules": self.modules}, sort_keys=True)
            data += b"%b%d\n%b" % (_MARK, self.version, zlib.compress(extras.encode()))
        return base64.b64encode(data).decode()
