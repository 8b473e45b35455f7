"""Random programs, with the monitor answering in a random order and at most one fault."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from hypothesis import given
from hypothesis import strategies as st

import pulumi_like as pulumi
from pulumi_like import Output
from pulumi_like._runtime.connection import RpcError
from tests.runtime.harness import Thing, echo, execute


def in_an_apply(name, total):
    return total.apply(lambda number: Thing(name, number).value)


def in_a_task(name, total):
    async def declare():
        return Thing(name, await total.future()).value

    return Output.from_input(asyncio.ensure_future(declare()))


def in_a_thread(name, total):
    value, resolve = pulumi.deferred_output()
    ThreadPoolExecutor(1).submit(lambda: resolve(Thing(name, echo(total)).value))
    return value


def with_a_transform(name, total):
    return Thing(name, total, transforms=[lambda args: echo(total) and None]).value


WAYS = {
    "directly": lambda name, total: Thing(name, total).value,
    "after an invoke": lambda name, total: Thing(name, total.apply(echo)).value,
    "blocking the program": lambda name, total: Thing(name, echo(total)).value,
    "in an apply": in_an_apply,
    "in a task": in_a_task,
    "in a thread": in_a_thread,
    "with a transform": with_a_transform,
}
# Each resource is declared in some way, and its value is one more than the sum of earlier ones.
graphs = st.lists(
    st.tuples(st.sampled_from([*WAYS]), st.lists(st.integers(0, 11), max_size=3)),
    min_size=1,
    max_size=12,
)


def program_of(graph):
    def program():
        values = []
        for n, (way, sources) in enumerate(graph):
            parts = Output.all(1, *(values[source % n] for source in sources if n))
            values.append(WAYS[way](f"r{n}", parts.apply(sum)))

    return program


def expected_values(graph):
    values = []
    for n, (_, sources) in enumerate(graph):
        values.append(1 + sum(values[source % n] for source in sources if n))
    return {f"r{n}": value for n, value in enumerate(values)}


class Shuffler:
    """Delays each answer by a random number of turns, and checks the order of the requests."""

    def __init__(self, chance, refuse=None):
        self._chance, self._refuse = chance, refuse
        self._answered, self._open = set(), 0
        self.violations = []

    async def __call__(self, method, request):
        if method == "SignalAndWaitForShutdown" and self._open:
            self.violations.append("the signal came while calls were open")
        registers = method == "RegisterResource"
        needs = {urn.rpartition("::")[2] for urn in request.dependencies} if registers else set()
        if not needs <= self._answered:
            self.violations.append(f"{request.name} came before {needs - self._answered}")
        self._open += 1
        for _ in range(self._chance.choice([0, 1, 2, 5, 30])):
            await asyncio.sleep(0)
        self._open -= 1
        if registers and request.name == self._refuse:
            raise RpcError("UNKNOWN", "refused")
        if registers:
            self._answered.add(request.name)


chances = st.randoms(use_true_random=True)


@given(graphs, chances)
def test_the_result_does_not_depend_on_the_order_of_replies(graph, chance):
    shuffler = Shuffler(chance)
    ran = execute(program_of(graph), shuffler).succeeded()
    assert ran.values == expected_values(graph)
    assert len(ran.sent("RegisterResource")) == len(graph) + 1
    assert shuffler.violations == []


@given(graphs, chances)
def test_one_refusal_is_one_error_and_no_signal_in_any_order(graph, chance):
    victim = f"r{chance.randrange(len(graph))}"
    ran = execute(program_of(graph), Shuffler(chance, victim))
    assert ran.error().endswith(f"'{victim}': refused")
    assert ran.values.items() <= expected_values(graph).items()
