"""Work that failed unseen, or could not be registered, never ends as a success."""

import _thread
import asyncio
import concurrent.futures
import contextlib
import multiprocessing
import multiprocessing.pool
import queue
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import greenlet
import pytest

from pulumi_like import export
from tests.runtime.harness import Thing, at, echo, execute, starts_at
from tests.support import ROOT
from tests.support.processes import run, script

pytestmark = [
    pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning"),
    pytest.mark.filterwarnings("ignore:coroutine .* was never awaited"),
    pytest.mark.filterwarnings("ignore::ResourceWarning"),
]

fork = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
FORKS = pytest.mark.not_on_windows("it forks")


def fail(*_):
    time.sleep(0.02)
    raise ValueError("unseen")


async def fail_soon():
    await asyncio.sleep(0.01)
    raise ValueError("unseen")


async def declare(*_):
    Thing("lost")


def in_a_thread(function, *args):
    (thread := threading.Thread(target=function, args=args)).start()
    thread.join()


@pytest.fixture
def own():
    """Makes pools and loops for a program, and ends them after the test."""

    class Own(contextlib.ExitStack):
        def threads(self):
            return self.enter_context(multiprocessing.pool.ThreadPool(2))

        def processes(self):
            return self.enter_context(fork.Pool(1))

        def executor(self):
            return self.enter_context(ProcessPoolExecutor(1, fork))

        def loop(self):
            loop = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, daemon=True).start()
            self.callback(loop.call_soon_threadsafe, loop.stop)
            return loop

    with Own() as stack:
        yield stack


def on_a_threads_own_loop(start):
    async def main():
        made.append(start())
        await asyncio.sleep(0.05)

    made = []
    in_a_thread(asyncio.run, main())
    return made[0]


def only_waited_for(_):
    async def main():
        tasks.extend(map(asyncio.ensure_future, [fail_soon(), asyncio.sleep(0.05)]))
        await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)

    tasks = []
    in_a_thread(asyncio.run, main())
    return tasks[0]


def by_hand(future):
    future.set_exception(ValueError("unseen"))
    return future


def read(future):
    with pytest.raises(ValueError):
        if isinstance(future, asyncio.Future):
            future.result()
        else:
            in_any_way = getattr(future, "result", None) or getattr(future, "get", None)
            (in_any_way or future.next)()


FUTURES = {
    "a task of a thread's loop": lambda _: on_a_threads_own_loop(
        lambda: asyncio.ensure_future(fail_soon())
    ),
    "a gather there": lambda _: on_a_threads_own_loop(lambda: asyncio.gather(fail_soon())),
    "asyncio.wait there": only_waited_for,
    "apply_async": lambda own: own.threads().apply_async(fail),
    "map_async": lambda own: own.threads().map_async(fail, [1, 2]),
    "imap": lambda own: own.threads().imap(fail, [1, 2]),
    "imap_unordered": lambda own: own.threads().imap_unordered(fail, [1, 2]),
    "a pool of processes": lambda own: own.processes().apply_async(fail),
    "an executor of processes": lambda own: own.executor().submit(fail),
    "run_coroutine_threadsafe": lambda own: asyncio.run_coroutine_threadsafe(
        fail_soon(), own.loop()
    ),
    "a future made by hand": lambda _: by_hand(concurrent.futures.Future()),
    "a future of the loop": lambda _: by_hand(asyncio.get_event_loop().create_future()),
}


@pytest.mark.parametrize("keep", [False, True], ids=["dropped", "kept"])
@pytest.mark.parametrize("kind", FUTURES)
def test_an_error_that_nobody_reads_fails_the_run(kind, keep, own):
    kept = []

    def program():
        future = FUTURES[kind](own)
        kept.append(future if keep else None)

    assert "unseen" in execute(program).error()


@pytest.mark.parametrize("kind", FUTURES)
def test_an_error_that_the_program_reads_is_its_own_business(kind, own):
    execute(lambda: read(FUTURES[kind](own)), strict=True).succeeded()


def test_so_is_one_that_goes_to_an_error_callback(own):
    errors = []
    execute(lambda: own.threads().apply_async(fail, error_callback=errors.append)).succeeded()
    assert len(errors) == 1


def test_a_coroutine_that_a_thread_gives_to_the_programs_loop_is_not_lost():
    def program():
        loop = asyncio.get_event_loop()
        in_a_thread(asyncio.run_coroutine_threadsafe, fail_soon(), loop)

    assert "unseen" in execute(program).error()


def test_the_end_waits_for_calls_whose_results_nobody_asks_for(own):
    async def later():
        await asyncio.sleep(0.05)
        Thing("from a loop")

    def program():
        own.threads().apply_async(lambda: (time.sleep(0.1), Thing("from a pool")))
        asyncio.run_coroutine_threadsafe(later(), own.loop())

    assert sorted(execute(program).succeeded().values) == ["from a loop", "from a pool"]


def test_and_for_those_that_the_program_has_stopped_waiting_for(own):
    def program():
        with pytest.raises(multiprocessing.TimeoutError):
            own.threads().apply_async(lambda: (time.sleep(0.1), Thing("late"))).get(0.001)

    assert "late" in execute(program, strict=True).succeeded().values


def test_a_call_that_its_thread_pool_drops_fails_the_run():
    def program():
        with multiprocessing.pool.ThreadPool(1) as pool:
            pool.apply_async(time.sleep, [0.2])  # here

    message = execute(program).error()
    assert starts_at(message, at(program)) and "terminated" in message


def test_reading_the_first_result_of_imap_does_not_read_a_later_error(own):
    def program():
        results = own.threads().imap(lambda index: index and fail(), [0, 1])
        assert next(results) == 0

    assert "unseen" in execute(program).error()


def cancelling_futures():
    with ThreadPoolExecutor() as pool:
        concurrent.futures.wait([future := pool.submit(fail)])
        future.cancel()


async def cancelling_tasks():
    await asyncio.wait([task := asyncio.ensure_future(fail_soon())])
    task.cancel()


@pytest.mark.parametrize("program", [cancelling_futures, cancelling_tasks])
def test_nor_does_cancelling_what_has_failed(program):
    assert "unseen" in execute(program).error()


def test_the_end_waits_for_a_task_on_another_loop(own):
    async def later():
        await asyncio.sleep(0.1)
        Thing("late")

    def program():
        loop, started = own.loop(), threading.Event()
        loop.call_soon_threadsafe(lambda: (loop.create_task(later()), started.set()))
        started.wait()

    assert "late" in execute(program).succeeded().values


@pytest.mark.parametrize(
    "start",
    [
        lambda own: ThreadPoolExecutor().submit(declare),
        lambda own: list(ThreadPoolExecutor().map(declare, [1])),
        lambda own: own.threads().apply_async(declare),
        lambda own: own.threads().map(declare, [1]),
        lambda own: in_a_thread(declare),
    ],
)
def test_an_async_function_in_a_pool_fails_the_run(start, own):
    kept = []
    message = execute(lambda: kept.append(start(own))).error()
    assert "declare() is a coroutine that was never awaited" in message


def test_unless_the_program_awaits_what_the_pool_returns():
    async def program():
        await ThreadPoolExecutor().submit(declare).result()

    assert "lost" in execute(program).succeeded().values


def swallowing(function, *args):
    with contextlib.suppress(Exception):
        function(*args)


def in_a_native_thread(*call):
    (done := threading.Lock()).acquire()
    _thread.start_new_thread(lambda: (swallowing(*call), done.release()), ())
    done.acquire()


def in_a_fork(*call):
    (child := fork.Process(target=swallowing, args=call)).start()
    child.join()


@pytest.mark.parametrize("action", [Thing, echo])
@pytest.mark.parametrize(
    ("place", "word"),
    [
        (lambda *call: greenlet.greenlet(swallowing).switch(*call), "greenlet"),
        (in_a_native_thread, "thread"),
        pytest.param(in_a_fork, "child process", marks=FORKS),
        pytest.param(
            lambda *call: in_a_fork(lambda: greenlet.greenlet(swallowing).switch(*call)),
            "child",
            marks=FORKS,
        ),
    ],
)
def test_what_cannot_be_registered_fails_the_run_although_it_is_caught(place, word, action):
    assert word in execute(lambda: place(action, "lost")).error()


@pytest.mark.parametrize(
    "place",
    [
        lambda *call: greenlet.greenlet(swallowing).switch(*call),
        pytest.param(in_a_fork, marks=FORKS),
    ],
)
@pytest.mark.parametrize("action", [lambda output: output.apply(Thing), lambda _: export("a", 1)])
def test_so_does_an_apply_or_an_export_there(place, action):
    assert "plain values" in execute(lambda: place(action, Thing("source").id)).error()


def test_so_does_a_worker_that_an_earlier_run_started():
    def work():
        for name in iter(names.get, None):
            swallowing(Thing, name)
            names.task_done()

    def program():
        if worker.ident is None:
            worker.start()
        names.put("made")
        names.join()

    names, worker = queue.Queue(), threading.Thread(target=work, daemon=True)
    assert "made" in execute(program).succeeded().values
    assert "thread" in execute(program).error()
    names.put(None)


def test_so_does_a_thread_that_began_before_the_run(own):
    pool = own.threads()
    assert "thread" in execute(lambda: pool.apply(swallowing, [Thing, "lost"])).error()


def test_so_does_a_second_resource_with_one_urn():
    assert "Duplicate" in execute(lambda: (Thing("a"), swallowing(Thing, "a"))).error()


def test_so_does_any_python_that_the_program_starts():
    source = "import pulumi_like\ntry: pulumi_like.Stash('lost', input=1)\nexcept Exception: pass"
    assert "child" in execute(lambda: subprocess.run([sys.executable, "-c", source])).error()
    execute(lambda: subprocess.run([sys.executable, "-c", "import pulumi_like"])).succeeded()


@pytest.mark.parametrize("method", ["spawn", pytest.param("forkserver", marks=FORKS)])
@pytest.mark.parametrize("declares", [False, True])
def test_so_does_a_spawned_child_that_imports_pulumi(method, declares, tmp_path):
    (tmp_path / "Pulumi.yaml").write_text("name: shop\nruntime: pylike\n")
    (tmp_path / "work.py").write_text(
        "import pulumi\n"
        "size = pulumi.Config().get('size')\n"
        "def work(declares):\n"
        "    if declares:\n"
        "        pulumi.ComponentResource('shop:index:Part', 'lost')\n"
    )
    (tmp_path / "__main__.py").write_text(
        "import multiprocessing, work\n"
        f"context = multiprocessing.get_context({method!r})\n"
        f"child = context.Process(target=work.work, args=[{declares}])\n"
        "child.start()\n"
        "child.join()\n"
        f"assert {declares} or child.exitcode == 0\n"
    )
    command = [script("pulumi-like"), "preview", str(tmp_path)]
    result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert bool(result.returncode) == declares, result.stderr
    assert ("work.py:5: a child process" in result.stdout + result.stderr) == declares


@pytest.mark.needs(packages=["gevent"])
@pytest.mark.parametrize("when", ["before", "during"])
def test_gevents_threads_are_refused_by_name(when):
    source = f"""
import gevent.monkey
if {when == "before"}:
    gevent.monkey.patch_all()
import pulumi_like, pytest
from pulumi_like import testing

def program():
    gevent.monkey.patch_all()
    pulumi_like.runtime.invoke("test:index:echo", {{}})

with pytest.raises(pulumi_like.RunError, match="gevent"):
    testing.run(program)
"""
    run([sys.executable, "-c", source], cwd=ROOT)
