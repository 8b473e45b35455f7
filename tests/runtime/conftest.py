import pytest

from pulumi_like._runtime.concurrency import suspensions
from pulumi_like._runtime.core import waits
from pulumi_like._runtime.liveness import outsiders, supervisor, watchdog


@pytest.fixture
def impatient(monkeypatch):
    """Shortens the waits that are measured in seconds."""
    monkeypatch.setattr(supervisor, "GRACE_SECONDS", 0.3)
    monkeypatch.setattr(supervisor, "CLAIM_SECONDS", 0.1)
    monkeypatch.setattr(watchdog, "NOTE_SECONDS", 0.15)
    monkeypatch.setattr(waits, "POLLING_SECONDS", 0.2)
    monkeypatch.setattr(waits, "PATIENCE_SECONDS", 0.2)
    monkeypatch.setattr(waits, "CLEANUP_SECONDS", 0.2)
    monkeypatch.setattr(suspensions, "LAST_RESORT_SECONDS", 1.0)
    # A thread of pytest's, or of an earlier test, might end any wait, so no stall would be certain.
    monkeypatch.setattr(outsiders.Outsiders, "have_a_thread", lambda _: False)
