"""A provider with awkward types, and a provisioner, in one plugin."""

import enum
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pulumi_like import StringAsset, provider, terraform


class Desk(provider.Config):
    folder: Path


class Colour(enum.Enum):
    YELLOW = "yellow"
    PINK = "pink"


@dataclass
class Margin:
    top: int
    left: int = 2


class StickyNote(provider.Resource):
    name: str = provider.field(replace_on_change=True)
    text: str = ""
    colour: Colour = Colour.YELLOW
    weight: float | None = None
    labels: set[str] | None = None
    margins: list[Margin] | None = None
    extra: Any = None
    attachment: StringAsset | None = None
    pin: str | None = provider.field(default=None, secret=True)
    length: int = provider.computed()
    serial: str = provider.computed(stable=True)

    def check(self):
        if "/" in self.name:
            yield provider.InvalidInput("must not contain a slash", "name")

    def create(self, desk: Desk, ctx: provider.Context):
        self.id, self.serial = self.name, f"no-{self.name}"
        self.update(desk)
        if self.text == "smudge":
            raise provider.ProviderError(f"the ink ran over {self.pin}")
        if self.text == "slow":
            ctx.sleep(120)

    def update(self, desk: Desk):
        if self.text == "jam":
            raise provider.ProviderError("the pen is jammed")
        self.length = len(self.text)
        seen = {
            "text": self.text,
            "colour": self.colour.name,
            "weight": self.weight,
            "margins": [[each.top, each.left] for each in self.margins or ()],
            "extra": self.extra,
            "attachment": self.attachment and self.attachment.text,
        }
        (desk.folder / self.name).write_text(json.dumps(seen))

    def delete(self, desk: Desk):
        (desk.folder / self.name).unlink()

    @classmethod
    def read(cls, id, old, desk: Desk):
        if not (desk.folder / id).exists():
            return None
        note = old or cls(name=id, serial=f"no-{id}")
        note.text = json.loads((desk.folder / id).read_text())["text"]
        note.length = len(note.text)
        return note


class Copy(provider.Resource):
    """Its `diff` sees changes that its fields do not show, and overlooks one that they do."""

    source: Path
    comment: str | None = None
    count: int = 1

    def create(self):
        self.update()
        return "copy"

    def update(self):
        Path("copy").write_text(self.source.read_text() * self.count)

    def diff(self, diff):
        diff.ignore("comment")
        text = self.source.read_text()
        if text * self.count != Path("copy").read_text():
            (diff.replace if text == "new" else diff.changed).add("source")


def count_notes(desk: Desk, prefix: str = "") -> int:
    return len(list(desk.folder.glob(f"{prefix}*")))


def shout(text: str):
    return text.upper()


notes = provider.Provider(
    "notes", version="1.2.0", config=Desk, resources=[StickyNote, Copy], functions=[count_notes]
)

if __name__ == "__main__":
    print("early output must not spoil the handshake", flush=True)
    terraform.serve(provisioner=shout, provider=notes)
