"""Not deleting a resource that the stack still has.

A replacement creates the new resource and then deletes the old one. If both got one ID they are one
resource, and the engine does not notice. It may also put that delete off to a later update, after a
failure. So the plugin notes what each update creates or keeps, and spares that.

The order of the engine's calls tells which resources it keeps: one that gets a Check and then a
Diff stays, unless a second Check announces its replacement.
"""

from __future__ import annotations

import asyncio
import contextlib
import hashlib
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from pulumi_like import _system
from pulumi_like._protocol import pb_provider as pb
from pulumi_like._protocol import urn as urns
from pulumi_like._runtime.connection import RpcError
from pulumi_like.provider._plugin.base import Handler, ProviderPlugin


class ResourcePlugin(ProviderPlugin):
    """A plugin that creates and deletes resources."""

    def __init__(self, name: str, version: str) -> None:
        super().__init__(name, version)
        #: The settings that say where resources are. Elsewhere, the same ID is another resource.
        self.place = ""
        self.shared: SharedNotes | None = None
        self._living: dict[str, set[str]] = {}
        self._checked: set[str] = set()
        self._predecessors: dict[str, tuple[str, set[str]]] = {}
        self._deleting: defaultdict[tuple[str, str], asyncio.Lock] = defaultdict(asyncio.Lock)
        self._deleted: set[tuple[str, str]] = set()

    @property
    def handlers(self) -> dict[str, Handler]:
        plain = super().handlers

        async def check(request: pb.CheckRequest) -> Any:
            self._checked.add(request.urn)
            self._note(request.urn, set())
            return await plain["Check"](request)

        async def diff(request: pb.DiffRequest) -> Any:
            marks = await self._marks(request.urn, request.id, request.old_inputs)
            self._predecessors[request.urn] = request.id, marks
            self._note(request.urn, marks if request.urn in self._checked else set())
            self._checked.discard(request.urn)
            return await plain["Diff"](request)

        async def create(request: pb.CreateRequest) -> Any:
            response: Any = await plain["Create"](request)
            if request.preview:
                return response
            marks = await self._marks(request.urn, response.id, request.properties)
            old_id, old_marks = self._predecessors.pop(request.urn, (None, set()))
            self._note(request.urn, marks | old_marks if old_id == response.id else marks)
            return response

        async def delete(request: pb.DeleteRequest) -> Any:
            marks = await self._marks(request.urn, request.id, request.old_inputs)
            living = (*self._living.values(), *(self.shared.read() if self.shared else ()))
            if not all(map(marks.isdisjoint, living)):
                await self.report_spared(request)
                return pb.Empty()
            # An interrupted replacement leaves two records of one resource.
            async with self._deleting[record := (request.urn, request.id)]:
                try:
                    await plain["Delete"](request)
                except RpcError:
                    if record not in self._deleted:
                        raise
                self._deleted.add(record)
            return pb.Empty()

        return plain | {"Check": check, "Diff": diff, "Create": create, "Delete": delete}

    async def report_spared(self, request: pb.DeleteRequest) -> None:
        await self._log("info", "not deleted: the stack still has it, under this ID", request.urn)

    async def contents(self, inputs: pb.Struct) -> object:
        """What is equal for equal inputs."""
        return inputs.SerializeToString(deterministic=True)

    async def _marks(self, urn: str, id_: str, inputs: pb.Struct) -> set[str]:
        """Two records are of one resource if they share one of these.

        Some providers give all their resources one ID, so under another name the inputs must agree.
        """
        contents = await self.contents(inputs)
        return {
            hashlib.sha256(ascii((self.name, self.place, id_, *rest)).encode()).hexdigest()
            for rest in ([urn], [urns.parse(urn).type, contents])
        }

    def _note(self, urn: str, marks: set[str]) -> None:
        if self.shared and (marks or self._living.get(urn)):
            self.shared.write(urn, marks)
        self._living[urn] = marks


class SharedNotes:
    """The same notes for the other processes of one update, in a temporary file for each.

    When a resource changes its provider, one process creates the new and another deletes the old.
    A file counts only while its writer lives.
    """

    def __init__(self, engine: str) -> None:
        self._prefix = f"pulumi-like-{hashlib.sha256(engine.encode()).hexdigest()[:16]}-"
        self._file: IO[str] | None = None

    def write(self, urn: str, marks: set[str]) -> None:
        with contextlib.suppress(OSError):  # a plugin must work without a temporary folder
            if self._file is None:
                self._file = tempfile.NamedTemporaryFile("w", prefix=self._prefix)  # noqa: SIM115
                _system.hold(self._file)
            print(hashlib.sha256(urn.encode()).hexdigest(), *marks, file=self._file, flush=True)

    def read(self) -> Iterator[list[str]]:
        """The marks of each resource that another process has created or kept."""
        with contextlib.suppress(OSError):
            for path in Path(tempfile.gettempdir()).glob(f"{self._prefix}*"):
                if not (self._file and self._file.name == str(path)):
                    lines = map(str.split, _text_if_locked(path).splitlines())
                    yield from {line[0]: line[1:] for line in lines}.values()

    def close(self) -> None:
        if self._file:
            with contextlib.suppress(OSError):
                self._file.close()


def _text_if_locked(path: Path) -> str:
    with contextlib.suppress(OSError):
        return _system.text_if_held(path)
    return ""
