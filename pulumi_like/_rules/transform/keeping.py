"""What a transform keeps for later, once it has read a secret, is secret too."""

from __future__ import annotations

from pulumi_like._protocol.masking import Secrets, leaves_of
from pulumi_like._sdk.model.secrecy import Reads

_LARGE = 1000


class WatchedReads(Reads):
    """Compares what the function can reach at its first read with what it can at its end."""

    def __init__(self, function: object) -> None:
        self._function = function

    def note(self) -> None:
        if not self.has_read:
            self._before = self._data()
        super().note()

    def _data(self) -> set[str | bytes | float]:
        """Without small numbers, which a count would make secret wherever they occur."""
        from pulumi_like._rules.transform.reach import reachable_from  # few transforms need it

        found = (v for v in reachable_from(self._function) if type(v) in (str, bytes, int, float))
        return {each for each in found if isinstance(each, str | bytes) or abs(each) >= _LARGE}

    def expose_what_it_kept(self, secrets: Secrets, given: object) -> None:
        """`given` is what the transform was shown, in which secrets are known already."""
        kept = list(self._data() - self._before - {*leaves_of([given, *self.public])})
        secrets.add(kept)
        secrets.exposed.add(kept)
