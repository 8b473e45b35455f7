"""How often a library's many runs are asked whether they have finished."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from pulumi_like.provider._components import rounds


@pytest.mark.parametrize(("runs", "asked"), [(1, 10), (1000, 1)])
def test_a_costly_round_is_not_repeated_at_once_but_is_never_forgotten(monkeypatch, runs, asked):
    clock = SimpleNamespace(now=0.0)
    clock.monotonic = clock.thread_time = lambda: clock.now
    monkeypatch.setattr(rounds, "time", clock)

    def on_idle():
        clock.now += 5e-6
        return 0.1

    scheduler, first = SimpleNamespace(idle_hooks=[]), Mock(side_effect=on_idle)
    watched = rounds.Rounds(scheduler).watched
    for hook in [first, *[on_idle] * (runs - 1)]:
        watched[type("Run", (), {"supervisor": SimpleNamespace(on_idle=hook)})] = None
    [idle] = scheduler.idle_hooks

    sleeps = [idle() for _ in range(10)]
    assert first.call_count == asked
    clock.now += sleeps[-1]
    idle()
    assert first.call_count == asked + 1
