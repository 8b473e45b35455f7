"""Seeded programs of everyday pieces, written against whichever `pulumi` they are given."""

import asyncio
import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

#: The official SDK waits for ever in these.
OURS_ONLY = {"wait_for_an_apply", "share_a_lock"}
#: Those that let the engine answer. Rule 2's error needs one of them before a late change.
LETS_THE_ENGINE_ANSWER = {"invoke", "enter_a_with", "wait_for_an_apply", "run_a_coroutine"}

WEIGHTS = {
    "declare": 6,
    "declare_with_an_output": 3,
    "declare_with_depends_on": 1,
    "fill": 8,
    "fill_in_a_thread": 2,
    "fill_from_a_pool": 2,
    "sleep": 2,
    "wait_with_a_timeout": 2,
    "compute": 1,
    "invoke": 2,
    "invoke_in_a_thread": 1,
    "invoke_in_a_joined_thread": 1,
    "invoke_in_a_pool": 1,
    "start_a_task": 2,
    "run_a_coroutine": 1,
    "apply_inside_a_with": 3,
    "enter_a_with": 1,
    "wait_for_an_apply": 0.2,
    "share_a_lock": 0.2,
}


def pieces_of(seed):
    """The names of a program's pieces, each with a number that varies what it does."""
    rng = random.Random(seed)
    names = rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=rng.randint(4, 14))
    return [("declare", 0), *((name, rng.randrange(1000)) for name in names)]


class Program:
    def __init__(self, pulumi, seed, delays):
        self.pulumi, self.seed, self.delays = pulumi, seed, delays
        self.containers, self.resources = [], []
        self.lock = threading.Lock()

    def __call__(self):
        for index, (name, number) in enumerate(pieces_of(self.seed)):
            getattr(self, name)(f"{name}-{index}", number)

    def delay(self):
        return self.delays.choice([0, 0.001, 0.008])

    def thing(self, name, props, **options):
        options = self.pulumi.ResourceOptions(**options)
        return self.pulumi.CustomResource("test:index:Thing", name, props, options)

    def look_up(self, value):
        return self.pulumi.runtime.invoke("test:index:echo", {"value": value}).value["value"]

    def container(self, number):
        self.containers.append([] if number % 2 else {})
        return self.containers[-1]

    def earlier(self, number):
        return self.resources[number % len(self.resources)]

    def declare(self, name, number):
        self.resources.append(self.thing(name, {"nested": {"late": self.container(number)}}))

    def declare_with_an_output(self, name, number):
        props = [("source", self.earlier(number).id), ("late", self.container(number))]
        self.resources.append(self.thing(name, dict(props[:: 1 if number % 3 else -1])))

    def declare_with_depends_on(self, name, number):
        props = {"late": self.container(number)}
        self.resources.append(self.thing(name, props, depends_on=[self.earlier(number)]))

    def fill(self, name, number):
        container = self.containers[number % len(self.containers)]
        container.append(name) if isinstance(container, list) else container.update({name: "set"})

    def fill_in_a_thread(self, name, number):
        thread = threading.Thread(target=lambda: (self.sleep(name, 0), self.fill(name, number)))
        thread.start()
        thread.join()

    def fill_from_a_pool(self, name, number):
        with ThreadPoolExecutor(2) as pool:
            for key in pool.map(lambda n: (self.sleep(name, 0), f"{name}-{n}")[1], range(3)):
                self.fill(key, number)

    def sleep(self, name, number):
        time.sleep(self.delay())

    def wait_with_a_timeout(self, name, number):
        threading.Event().wait(self.delay())

    def compute(self, name, number):
        end = time.monotonic() + self.delay()
        with open(os.devnull):
            while time.monotonic() < end:
                pass

    def invoke(self, name, number):
        self.thing(name, {"found": self.look_up(name)})

    def invoke_in_a_thread(self, name, number):
        thread = threading.Thread(target=self.look_up, args=[name])
        thread.start()
        return thread

    def invoke_in_a_joined_thread(self, name, number):
        self.invoke_in_a_thread(name, number).join()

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

    def wait_for_an_apply(self, name, number):
        done = threading.Event()
        self.earlier(number).id.apply(lambda _: done.set())
        done.wait()

    def share_a_lock(self, name, number):
        def look_up(value):
            with self.lock:
                return self.look_up(value)

        self.thing(name, {"found": [self.earlier(number).id.apply(look_up) for _ in range(3)]})
