"""The fenced code blocks of the README and the docs, so that tests can run them."""

from dataclasses import dataclass

from markdown_it import MarkdownIt

from tests.support import ROOT


@dataclass(frozen=True)
class Block:
    code: str
    language: str
    heading: str
    line: int


def blocks(page, language=None):
    """The blocks of a page, given from the top of the checkout, in order. Never empty."""
    tokens = MarkdownIt().parse((ROOT / page).read_text(encoding="utf-8"))
    found, heading = [], ""
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[index + 1].content
        elif token.type == "fence":
            its_language = token.info.strip().partition(" ")[0]
            if language in (None, its_language):
                found.append(Block(token.content, its_language, heading, token.map[0] + 2))
    assert found, f"{page} has no {language or 'code'} block"
    return found


def block(page, containing):
    """The code of the one block that contains the given text."""
    found = [each.code for each in blocks(page) if containing in each.code]
    assert len(found) == 1, f"{len(found)} blocks of {page} contain {containing!r}"
    return found[0]
