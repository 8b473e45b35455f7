"""What the echo provider (tests/engine/go/echo-provider) has made, and what it was asked to do."""

import hashlib
import json

from tests.support.results import reveal_secret


class Cloud:
    def __init__(self, path):
        self.path = path
        self._log = path / "log.jsonl"
        path.mkdir()

    def operations(self, *kinds, previews=False):
        """The operations of the given kinds, or of all, in the order in which they began."""
        lines = self._log.read_bytes().split(b"\n")[:-1] if self._log.exists() else []
        return [
            operation
            for operation in map(_parse, lines)
            if (not kinds or operation["op"] in kinds) and (previews or not operation["preview"])
        ]

    def forget_operations(self):
        self._log.unlink(missing_ok=True)

    def objects(self):
        """The outputs of all that exists, by ID."""
        found = (_parse(file.read_bytes()) for file in self.path.glob("*.json"))
        return {each["id"]: each["outputs"] for each in found}

    def put(self, id_, outputs):
        """Make or change an object behind the engine's back."""
        self._file(id_).write_text(json.dumps({"id": id_, "outputs": outputs}))

    def remove(self, id_):
        self._file(id_).unlink()

    def _file(self, id_):
        return self.path / f"{hashlib.sha256(id_.encode()).hexdigest()}.json"


def _parse(data):
    return json.loads(data, object_hook=reveal_secret)
