"""Seeded programs of everyday pieces, written against whichever `pulumi` they are given."""

import asyncio
import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

#: Those that wait for the engine, so that inputs are read and applies may run.
LETS_THE_ENGINE_ANSWER = {"invoke", "enter_a_with", "run_a_coroutine"}
#: Those that read their container only when the engine has answered for another resource.
READS_AFTER_AN_ANSWER = {
    "declare_after_an_output",
    "declare_with_depends_on",
    "declare_with_a_transform",
    "read_in_an_apply",
    "declare_in_an_apply",
}
#: One wait of each program takes up to this many seconds.
LONGEST_WAIT = 8

WAITS = {
    "sleep": 2,
    "wait_with_a_timeout": 2,
    "retry": 2,
    "fill_in_a_thread": 2,
    "fill_from_a_pool": 2,
    "invoke_in_a_polled_thread": 1,
}
WEIGHTS = WAITS | {
    "declare": 4,
    "declare_before_an_output": 2,
    "declare_after_an_output": 2,
    "declare_with_depends_on": 1,
    "declare_with_a_transform": 2,
    "declare_after_a_deferred_output": 1,
    "declare_after_an_apply_that_fills": 1,
    "read_in_an_apply": 2,
    "declare_in_an_apply": 2,
    "fill": 8,
    "compute": 1,
    "invoke": 1,
    "invoke_in_a_thread": 1,
    "invoke_in_a_joined_thread": 1,
    "invoke_in_a_pool": 1,
    "start_a_task": 2,
    "run_a_coroutine": 0.5,
    "apply_inside_a_with": 2,
    "enter_a_with": 0.5,
}


def pieces_of(seed):
    """The kinds of a program's pieces, each with a number that varies what it does."""
    rng = random.Random(seed)
    kinds = rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=rng.randint(4, 14))
    kinds.insert(rng.randint(2, len(kinds)), rng.choice(list(WAITS)))
    return [("declare", 0), *((kind, rng.randrange(1000)) for kind in [*kinds, "fill"])]


def races_of(seed):
    """The pieces whose container is filled after the engine may, or may not, have answered."""
    return Plan(seed).races


class Plan:
    """Which container each piece fills, worked out without running anything."""

    def __init__(self, seed):
        self.fills, self.races = {}, set()
        owners, exposed = [], set()
        for index, (kind, number) in enumerate(pieces_of(seed)):
            name = f"{kind}-{index}"
            if kind in READS_AFTER_AN_ANSWER or kind in ("declare", "declare_before_an_output"):
                owners.append(name)
            elif kind in LETS_THE_ENGINE_ANSWER:
                exposed |= {o for o in owners if o.partition("-")[0] in READS_AFTER_AN_ANSWER}
            elif kind.startswith("fill"):
                self.fills[name] = owners[-1 - number % min(3, len(owners))]
                self.races |= exposed & {self.fills[name]}


class Program:
    def __init__(self, pulumi, seed, delays):
        self.pulumi, self.seed, self.delays = pulumi, seed, delays
        self.containers, self.resources = {}, []
        self.fills = Plan(seed).fills
        waits = [f"{kind}-{n}" for n, (kind, _) in enumerate(pieces_of(seed)) if kind in WAITS]
        self.long_wait = waits[-1]

    def __call__(self):
        for index, (kind, number) in enumerate(pieces_of(self.seed)):
            getattr(self, kind)(f"{kind}-{index}", number)

    def delay(self, name=""):
        if name == self.long_wait:
            return LONGEST_WAIT * random.Random(self.seed).choice([1 / 8, 1 / 4, 7 / 8, 1])
        return self.delays.choice([0, 0.001, 0.008])

    def thing(self, name, props, **options):
        options = self.pulumi.ResourceOptions(**options)
        return self.pulumi.CustomResource("test:index:Thing", name, props, options)

    def look_up(self, value):
        return self.pulumi.runtime.invoke("test:index:echo", {"value": value}).value["value"]

    def container(self, name, number):
        return self.containers.setdefault(name, [] if number % 2 else {})

    def earlier(self, number):
        return self.resources[number % len(self.resources)]

    def declare(self, name, number):
        self.resources.append(self.thing(name, {"nested": {"late": self.container(name, number)}}))

    def declare_before_an_output(self, name, number):
        props = {"late": self.container(name, number), "source": self.earlier(number).id}
        self.resources.append(self.thing(name, props))

    def declare_after_an_output(self, name, number):
        props = {"source": self.earlier(number).id.apply(str), "late": self.container(name, number)}
        self.resources.append(self.thing(name, props))

    def declare_with_depends_on(self, name, number):
        props = {"late": self.container(name, number)}
        self.resources.append(self.thing(name, props, depends_on=[self.earlier(number)]))

    def declare_with_a_transform(self, name, number):
        late = self.container(name, number)

        def add(args):
            return self.pulumi.ResourceTransformResult({"late": list(late)}, args.opts)

        self.thing(name, {}, transforms=[add])

    def declare_after_a_deferred_output(self, name, number):
        """An apply invokes, so that the engine can answer before the container is filled."""

        def declare(_):
            later, resolve = self.pulumi.deferred_output()
            self.thing(name, {"source": later, "late": (late := [])})
            self.look_up(name)
            late.append(name)
            resolve(self.pulumi.Output.from_input(1))

        self.earlier(number).id.apply(declare)

    def declare_after_an_apply_that_fills(self, name, number):
        late = []
        self.thing(name, {"source": self.earlier(number).id.apply(late.append), "late": late})

    def read_in_an_apply(self, name, number):
        late = self.container(name, number)
        self.thing(name, {"late": self.earlier(number).id.apply(lambda _: list(late))})

    def declare_in_an_apply(self, name, number):
        late = self.container(name, number)
        self.earlier(number).id.apply(lambda _: [self.thing(f"{name}/{n}", {}) for n in late])

    def fill(self, name, number, key=""):
        container, key = self.containers[self.fills[name]], name + key
        container.append(key) if isinstance(container, list) else container.update({key: "set"})

    def fill_in_a_thread(self, name, number):
        thread = threading.Thread(target=lambda: (self.sleep(name, 0), self.fill(name, number)))
        thread.start()
        thread.join()

    def fill_from_a_pool(self, name, number):
        with ThreadPoolExecutor(3) as pool:
            for key in pool.map(lambda key: (self.retry(name, 0), key)[1], "abc"):
                self.fill(name, number, key)

    def sleep(self, name, number):
        time.sleep(self.delay(name))

    def wait_with_a_timeout(self, name, number):
        threading.Event().wait(self.delay(name))

    def retry(self, name, number):
        for _ in range(8):
            (threading.Event().wait if number % 2 else time.sleep)(self.delay(name) / 8)

    def compute(self, name, number):
        end = time.monotonic() + self.delay()
        with open(os.devnull):
            while time.monotonic() < end:
                pass

    def invoke(self, name, number):
        self.thing(name, {"found": self.look_up(name)})

    def invoke_in_a_thread(self, name, number):
        thread = threading.Thread(target=lambda: (self.sleep(name, 0), self.look_up(name)))
        thread.start()
        return thread

    def invoke_in_a_joined_thread(self, name, number):
        self.invoke_in_a_thread(name, number).join()

    def invoke_in_a_polled_thread(self, name, number):
        thread = self.invoke_in_a_thread(name, number)
        while thread.is_alive():
            time.sleep(0.02)

    def invoke_in_a_pool(self, name, number):
        with ThreadPoolExecutor(2) as pool:
            self.thing(name, {"found": list(pool.map(self.look_up, "abc"))})

    async def declare_and_fill(self, name):
        await asyncio.sleep(self.delay())
        own = []
        self.thing(name, {"late": own})
        self.sleep(name, 0)
        own.append(name)
        return name

    def start_a_task(self, name, number):
        self.thing(f"{name}-user", {"value": asyncio.ensure_future(self.declare_and_fill(name))})

    def run_a_coroutine(self, name, number):
        from pulumi.runtime.sync_await import _sync_await

        _sync_await(self.declare_and_fill(name))

    def inside_a_with(self, name):
        with patch.dict(os.environ, {"REGION": name}):
            self.look_up(name)
            return os.environ["REGION"]

    def apply_inside_a_with(self, name, number):
        self.thing(name, {"own": self.earlier(number).id.apply(lambda _: self.inside_a_with(name))})

    def enter_a_with(self, name, number):
        self.thing(name, {"own": self.inside_a_with(name)})
