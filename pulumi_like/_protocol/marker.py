"""The text that stands in for an Output's value, and how to recognise what is left of it.

Each character is a lone surrogate, so the text cannot be encoded and any cut of it gives it away.
Just inside each end is a plain word, which survives where other characters are dropped or escaped.
"""

from __future__ import annotations

import re

# In two parts, so that an archive which holds this package does not hold the word.
WORD = "".join(("xout", "qz"))

# Low surrogates, which never pair up, above those that `surrogateescape` uses.
_OFFSET = 0xDD00
_HIDE = {code: _OFFSET + code for code in range(0x20, 0x7F)}
_SHOW = {hidden: code for code, hidden in _HIDE.items()}

#: A marker, or a part of one.
PIECE = re.compile(f"[\udd20-\udd7e](?:[\udd20-\udd7e]|{WORD}|{WORD.upper()})*")
_ESCAPE = r"\\u[dD][dD]([2-7][0-9a-fA-F])"
# In both cases, since cleaning may keep either.
_BOTH = WORD + WORD.upper()
_ESCAPED = re.compile(f"{_ESCAPE}{_BOTH}(?:{_ESCAPE})+{_BOTH}{_ESCAPE}")
# Patterns for emoji have such escapes too, so these count only if they spell part of a label.
_ESCAPES = re.compile(r"(?:udd[2-7][0-9a-f][\W_]*){4,}")
_labels: set[str] = set()
_WORDS = [WORD, WORD.upper(), WORD.title()]
_WORDS += [word.encode().hex() for word in _WORDS]


def marker(label: str, start: str = "<", end: str = ">") -> str:
    """The text that `readable` shows as `<label>`."""
    plain = label.encode("unicode_escape").decode()
    _labels.add(plain)
    return _BOTH.join(part.translate(_HIDE) for part in (start, plain, end))


def unescaped(text: str) -> str:
    """`text` with each marker restored that `repr` or JSON has escaped."""
    if WORD not in text:
        return text
    return _ESCAPED.sub(lambda found: found[0].encode().decode("unicode_escape"), text)


def readable(text: str) -> str:
    """`text` with each marker spelt out, also one that `repr` or JSON has escaped."""
    text = unescaped(text)
    if text.isascii():
        return text
    return PIECE.sub(
        lambda found: found[0].replace(WORD, "").replace(WORD.upper(), "").translate(_SHOW), text
    )


def has_trace(text: str) -> bool:
    """Whether a text holds a marker, even one that was cut, recased, cleaned or escaped."""
    for word in _WORDS:
        if word in text:
            return True
    if not text.isascii() and PIECE.search(text):
        return True
    for found in _ESCAPES.findall(text.lower()):
        spelt = "".join(chr(int(code, 16)) for code in re.findall("udd(..)", found))
        if any(spelt in label or spelt[::-1] in label for label in list(_labels)):
            return True
    return False
