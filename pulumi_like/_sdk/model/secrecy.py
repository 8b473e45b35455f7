"""Keeps a value secret after user code has taken it out of its Output.

Normally secrecy travels with the Output. A bare Python value has no such flag, so two rules stand
in for it:

1. Each secret that user code gets in the clear is noted in `run.secrets.exposed`. Whatever holds it
   is marked secret just before it is sent, and its neighbours stay plain.
2. Once a transform has read a secret, all that it writes, declares or exports is secret, as the
   result of an apply is. If it has only tested one, what it writes over a secret is.

An apply's result is secret anyway, and its argument may hold much that is common, such as a user's
name or a line of a script. So the argument counts in full only if the function evidently lets it
out, by declaring something or by returning nothing. Otherwise only whole secret texts count.

`Output.unsecret` is the way out of both rules.
"""

from __future__ import annotations

import copy
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._protocol.masking import leaves_of
from pulumi_like._protocol.values import Archive, Asset, OutputValue, Secret, contains_secret
from pulumi_like._runtime.site import OURS, definition_of, owner_of
from pulumi_like._sdk.model.generated import is_generated
from pulumi_like._sdk.running.context import find_runtime
from pulumi_like._sdk.running.runtime import Runtime


class Reads:
    """What one call of a transform has done with secrets."""

    has_read = False
    has_tested = False
    #: The values that it has passed through `Output.unsecret`.
    public: tuple[object, ...] = ()
    #: Called just before its first read, to note what it has written so far.
    before_first: Callable[[], None] | None = None

    def note(self) -> None:
        if not self.has_read and self.before_first is not None:
            self.before_first()
        self.has_read = self.has_tested = True


#: None outside a transform.
READS: ContextVar[Reads | None] = ContextVar("pulumi_like_reads", default=None)
#: For each apply on a secret that the code runs in, its argument, until that has been exposed.
_HELD: ContextVar[tuple[list[object], ...]] = ContextVar("pulumi_like_held", default=())


def note_read(value: object) -> None:
    """Record that user code gets the bare value of a secret Output."""
    if (reads := READS.get()) is not None:
        reads.note()
    _expose(value)


def note_result(value: object, secret: bool, arguments: pb.Struct | None = None) -> None:
    """Record that a blocking call gives user code its result.

    With `arguments`, those held a secret, so all is secret that does not merely repeat them.
    """
    if arguments is not None and (run := find_runtime()):
        given = set(leaves_of(decode_struct(arguments)))
        run.secrets.add([leaf for leaf in leaves_of(value) if leaf not in given])
    if secret or arguments is not None:
        note_read([value])


def note_argument(value: object, function: object) -> None:
    """Record that the calling job is about to pass a secret to the function of an apply."""
    if (reads := READS.get()) is not None:
        reads.note()
    # A generated SDK only gives a function's result its type. This package has a plugin file too.
    path = definition_of(function)[0]
    if (run := find_runtime()) and (owner_of(path) == OURS or not is_generated(path)):
        _HELD.set((*_HELD.get(), [value]))
        texts = [value] if isinstance(value, str) else run.secrets.among(value, by_themselves=True)
        for text in texts:
            run.secrets.exposed.add_verbatim(str(text))


def let_out() -> None:
    """Record that the applies which the calling code runs in do more than return a value."""
    for held in _HELD.get():
        while held:
            _expose(held.pop())


def note_declaration() -> bool:
    """Record that the calling code declares a resource. True if all its inputs must be secret."""
    if _HELD.get():
        let_out()
    reads = READS.get()
    return reads is not None and reads.has_read


def _expose(value: object) -> None:
    """A collection is a secret Output if any part is, and only those parts count."""
    run = find_runtime()
    if run is not None and not run.settings.lenient:
        is_leaf = isinstance(value, str | bytes | int | float)
        secrets = value if is_leaf else run.secrets.among(value)
        run.secrets.exposed.add(secrets)
        run.secrets.exposed.add(run.secrets.inside(secrets))


def made_public(value: object) -> object:
    """The value for `Output.unsecret`. Its texts are copied, so that the originals stay secret."""
    original, value = value, _copied(value)
    if (reads := READS.get()) is not None:
        reads.public += (value,)
    if run := find_runtime():
        run.secrets.exposed.add_public(value, original)
    return value


def _copied(data: object) -> object:
    """Data with new objects for its texts, which `copy.deepcopy` would share."""
    copies: dict[int, Any] = {}
    shallow: list[Any] = []

    def new(value: Any) -> Any:
        if type(value) is str:
            return f"{value} "[:-1]
        if type(value) is tuple:
            return tuple(map(new, value))
        is_data = isinstance(value, dict | list | Asset | Archive)
        if id(value) not in copies and (is_data or hasattr(type(value), "_pulumi_input_type")):
            shallow.append(copies.setdefault(id(value), copy.copy(value)))
        return copies.get(id(value), value)

    result = new(data)
    for made in shallow:
        if isinstance(made, list):
            made[:] = map(new, tuple(made))
        else:
            fields = made if isinstance(made, dict) else vars(made)
            items = list(map(new, dict.items(fields)))
            dict.clear(fields)
            dict.update(fields, items)
    return result


def hide_replacements() -> None:
    """Keep secret whatever the calling transform writes over a secret."""
    if (reads := READS.get()) is not None:
        reads.has_tested = True


def hidden(run: Runtime, plain: object) -> object:
    """A plain value as a secret, unless it came from `Output.unsecret`."""
    bare = plain.value if type(plain) is OutputValue else plain
    reads = READS.get()
    is_public = (reads and bare in reads.public) or run.secrets.exposed.is_public(bare)
    return plain if is_public else as_secret(plain)


def replaces_a_secret(before: object, after: object) -> bool:
    is_secret = type(before) is Secret or (type(before) is OutputValue and before.secret)
    return is_secret or (contains_secret(before) and not contains_secret(after))


def as_secret(plain: object) -> Secret | OutputValue:
    """Mark a plain value as secret, keeping its dependencies."""
    if type(plain) is OutputValue:
        return OutputValue(plain.value, True, plain.dependencies)
    return plain if type(plain) is Secret else Secret(plain)
