import pytest

from pulumi_like._runtime import threads, watch, watchdog


@pytest.fixture
def impatient(monkeypatch):
    """Shortens the waits that are measured in seconds."""
    monkeypatch.setattr(watch, "GRACE_SECONDS", 0.3)
    monkeypatch.setattr(watch, "NOTE_SECONDS", 0.15)
    monkeypatch.setattr(watch, "CONFIRM_SECONDS", 0.1)
    monkeypatch.setattr(watch, "CLAIM_SECONDS", 0.1)
    # Threads of pytest's, or of earlier tests, would stretch a stall to the grace period.
    monkeypatch.setattr(threads.Threads, "have_company", lambda _: False)
    monkeypatch.setattr(watchdog, "_PATIENCE_SECONDS", 0.2)
