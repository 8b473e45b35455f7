import pytest

from pulumi_like._runtime.concurrency import outsiders
from pulumi_like._runtime.liveness import supervisor, watchdog


@pytest.fixture
def impatient(monkeypatch):
    """Shortens the grace period, and the silence before a note."""
    monkeypatch.setattr(supervisor, "GRACE_SECONDS", 0.3)
    monkeypatch.setattr(watchdog, "NOTE_SECONDS", 0.15)
    # A thread of pytest's, or of an earlier test, might end any wait, so no stall would be certain.
    monkeypatch.setattr(outsiders.Outsiders, "have_a_thread", lambda _: False)
