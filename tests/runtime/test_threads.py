"""Resources declared from threads are waited for, and their failures fail the run."""

import asyncio
import gc
import multiprocessing
import multiprocessing.pool
import os
import queue
import sys
import threading
import time
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, ThreadPoolExecutor, wait
from concurrent.futures import TimeoutError as FutureTimeout
from unittest import mock

import pytest

from pulumi_like._protocol import pb
from pulumi_like._runtime.concurrency import patches
from pulumi_like._runtime.concurrency.threads import Threads, Work
from tests.runtime.harness import Thing, at, echo, execute, starts_at
from tests.support import ROOT
from tests.support.processes import run


def declare_late(name="late"):
    time.sleep(0.05)
    Thing(name, echo(1))


def started(target, *args, **options):
    thread = threading.Thread(target=target, args=args, **options)
    thread.start()
    return thread


def in_a_pool_that_is_closed():
    with ThreadPoolExecutor() as pool:
        pool.submit(declare_late)


def in_a_multiprocessing_thread_pool():
    with multiprocessing.pool.ThreadPool(2) as pool:
        pool.map(declare_late, ["late"])


def in_a_daemon_that_serves_a_queue():
    def serve():
        while name := inbox.get():
            declare_late(name)
            inbox.task_done()

    inbox = queue.Queue()
    started(serve, daemon=True)
    inbox.put("late")
    inbox.join()


def in_a_daemon_that_has_begun_to_declare():
    begun = threading.Event()
    started(lambda: (Thing("early"), begun.set(), declare_late()), daemon=True)
    begun.wait()


def in_a_threads_own_loop():
    async def declare():
        Thing("late", await Thing("early", 1).value.future())

    ThreadPoolExecutor().submit(asyncio.run, declare()).result()


def waited_for_by_polling():
    thread = started(declare_late)
    while thread.is_alive():
        time.sleep(0.01)


def waited_for_through_a_raw_lock():
    lock = threading.Lock()
    lock.acquire()
    started(lambda: (declare_late(), lock.release()))
    lock.acquire()


def waited_for_through_a_simple_queue():
    outbox = queue.SimpleQueue()
    started(lambda: outbox.put(declare_late()))
    outbox.get()


def holding_a_conditions_lock():
    condition = threading.Condition()

    def work():
        with condition:
            condition.notify()
            declare_late()

    with condition:
        started(work)
        condition.wait()


WAYS = {
    "left running": lambda: started(declare_late),
    "joined": lambda: started(declare_late).join(),
    "joined with a timeout": lambda: started(declare_late).join(30),
    "started by a thread": lambda: started(started, declare_late),
    "a timer": lambda: threading.Timer(0.05, declare_late).start(),
    "a pool left open": lambda: ThreadPoolExecutor().submit(declare_late),
    "a pool's callback": lambda: (
        ThreadPoolExecutor().submit(time.sleep, 0.05).add_done_callback(lambda _: declare_late())
    ),
    "to_thread": lambda: asyncio.to_thread(declare_late),
    "an executor": lambda: asyncio.get_event_loop().run_in_executor(None, declare_late),
    "joined in an apply": lambda: Thing("a").id.apply(lambda _: started(declare_late).join()),
} | {
    way.__name__: way
    for way in (
        in_a_pool_that_is_closed,
        in_a_multiprocessing_thread_pool,
        in_a_daemon_that_serves_a_queue,
        in_a_daemon_that_has_begun_to_declare,
        in_a_threads_own_loop,
        holding_a_conditions_lock,
        waited_for_by_polling,
        waited_for_through_a_raw_lock,
        waited_for_through_a_simple_queue,
    )
}


@pytest.mark.parametrize("way", WAYS)
def test_a_resource_from_a_thread_is_registered(way):
    assert execute(WAYS[way]).succeeded().values["late"] == 1


def test_many_threads_declare_and_invoke_at_once():
    def program():
        with ThreadPoolExecutor(16) as pool:
            list(pool.map(lambda n: Thing(f"r{n}", echo(n)), range(300)))

    assert execute(program).succeeded().values == {f"r{n}": n for n in range(300)}


def fail():
    time.sleep(0.02)
    raise ValueError("in the background")  # here


def polled_for_ever():
    started(fail)
    while True:
        threading.Event().wait(0.01)


FAILING = {
    "a thread": lambda: started(fail),
    "a joined daemon": lambda: started(fail, daemon=True).join(),
    "a future that nobody reads": lambda: ThreadPoolExecutor().submit(fail),
    "a map that nobody reads": lambda: [ThreadPoolExecutor().map(lambda _: fail(), [1, 2])],
    "a future that is only waited for": lambda: [
        wait([future], return_when=FIRST_EXCEPTION)
        for future in [ThreadPoolExecutor().submit(fail)] * 2
    ],
    "a future's callback": lambda: (
        ThreadPoolExecutor().submit(time.sleep, 0.02).add_done_callback(lambda _: fail())
    ),
    "an executor": lambda: [asyncio.get_event_loop().run_in_executor(None, fail)],
    "a wrapped future": lambda: [asyncio.wrap_future(ThreadPoolExecutor().submit(fail))],
    "a thread that is waited for": lambda: (started(fail), threading.Event().wait()),
    "a thread that is polled for": polled_for_ever,
}


@pytest.mark.parametrize("way", FAILING)
def test_an_uncaught_exception_in_a_thread_fails_the_run(way, impatient):
    message = execute(FAILING[way]).error()
    assert starts_at(message, at(fail)) and "in the background" in message


def test_an_exit_in_a_thread_fails_the_run():
    assert "exited with status 0" in execute(lambda: started(sys.exit, 0)).error()


def test_an_exception_that_the_program_reads_from_a_future_is_its_own_business():
    def program():
        with pytest.raises(ValueError):
            ThreadPoolExecutor().submit(fail).result()

    execute(program).succeeded()


def test_a_librarys_daemon_is_not_waited_for():
    stop = threading.Event()
    execute(lambda: started(stop.wait, 3600, daemon=True), strict=True).succeeded()
    stop.set()


def test_the_programs_own_daemon_is_left_behind_with_a_warning():
    stop, begun = threading.Event(), threading.Event()

    def program():
        started(lambda: (begun.set(), stop.wait(3600)), name="spinner", daemon=True)
        begun.wait()

    (warning,) = execute(program).succeeded().logs(pb.WARNING)
    stop.set()
    assert "'spinner' is a daemon" in warning


def test_a_declaring_daemon_that_outlasts_the_grace_period_is_named(impatient):
    stop, begun = threading.Event(), threading.Event()

    def work():
        Thing("a")
        begun.set()
        stop.wait(3600)  # here

    message = execute(lambda: (started(work, name="worker", daemon=True), begun.wait())).error()
    stop.set()
    assert "'worker' is still running" in message and starts_at(message, at(work))


def test_joining_a_thread_that_needs_nothing_leaves_inputs_unread():
    def program():
        names = []
        Thing("a", names)
        for n in range(20):
            started(time.sleep, 0.004).join()
            names.append(n)

    assert execute(program).succeeded().values == {"a": list(range(20))}


forking = pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")


@forking
@pytest.mark.not_on_windows("it forks")
def test_child_processes_may_compute_values():
    def program():
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
            Thing("a", pool.submit(abs, -1).result())

    assert execute(program).succeeded().values == {"a": 1}


def wrapped_names():
    return [vars(owner)[name] for owner, name, _ in patches._TARGETS]


def test_only_python_code_of_the_standard_library_is_wrapped_and_only_during_a_run():
    script = """
import _thread, queue, time, types
from tests.runtime.test_threads import execute, wrapped_names

def in_c():
    kinds = _thread.LockType, _thread.RLock, queue.SimpleQueue
    return [time.sleep, *(dict(vars(kind)) for kind in kinds)]

before, untouched, during = wrapped_names(), in_c(), []
execute(lambda: during.extend([wrapped_names(), in_c()])).succeeded()
assert wrapped_names() == before and not set(during[0]) & set(before)
assert during[1] == untouched
"""
    run([sys.executable, "-c", script], cwd=ROOT)


@pytest.mark.parametrize("wrapped", ["before the run", "during the run"])
def test_a_library_that_wraps_start_does_not_hide_a_thread(wrapped, monkeypatch):
    original, seen = threading.Thread.start, []

    def instrument():
        monkeypatch.setattr(threading.Thread, "start", lambda t: (seen.append(t), original(t)))

    def program():
        if wrapped == "during the run":
            instrument()
        started(declare_late)

    if wrapped == "before the run":
        instrument()
    assert execute(program).succeeded().values == {"late": 1} and seen


def test_errors_that_the_program_walked_away_from_do_not_fail_the_run():
    both_began = threading.Barrier(2)

    async def program():
        with ThreadPoolExecutor(2) as pool, pytest.raises(ValueError):
            list(pool.map(lambda _: (both_began.wait(), fail()), [1, 2]))
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(asyncio.to_thread(fail), 0.005)
        with pytest.raises(FutureTimeout):
            ThreadPoolExecutor().submit(fail).result(0.001)

    execute(program).succeeded()


def test_a_librarys_idle_thread_is_not_waited_for():
    inbox = queue.Queue()
    execute(lambda: started(inbox.get), strict=True).succeeded()
    inbox.put(None)


@forking
@pytest.mark.not_on_windows("it forks")
def test_a_callback_of_a_process_pools_future_may_declare():
    def program():
        pool = ProcessPoolExecutor(1, multiprocessing.get_context("fork"))
        pool.submit(time.sleep, 0.1).add_done_callback(lambda _: declare_late())
        pool.shutdown(wait=False)

    assert execute(program).succeeded().values == {"late": 1}


@forking
@pytest.mark.not_on_windows("it forks")
def test_so_may_a_callback_of_the_loops_future_for_it():
    def program():
        pool = ProcessPoolExecutor(1, multiprocessing.get_context("fork"))
        future = asyncio.get_event_loop().run_in_executor(pool, time.sleep, 0.1)
        future.add_done_callback(lambda _: declare_late())
        pool.shutdown(wait=False)

    assert execute(program).succeeded().values == {"late": 1}


def test_a_thread_that_retries_in_a_library_is_waited_for(impatient):
    source = "def retry(then):\n    for _ in range(10): time.sleep(0.05)\n    then()"
    library = from_a_library(source)
    assert execute(lambda: started(library["retry"], declare_late)).succeeded().values["late"] == 1


def from_a_library(source):
    library = {"threading": threading, "time": time}
    exec(compile(source, os.path.normpath("/site-packages/library.py"), "exec"), library)
    return library


@pytest.mark.parametrize(
    "how", ["while main.is_alive() and not ended.wait(0.01): pass", "main.join()"]
)
def test_a_librarys_own_thread_that_watches_for_the_end_is_not_waited_for(how):
    script = f"""
import threading
from tests.runtime.test_threads import declare_late, execute, from_a_library

library = from_a_library('''
main, ended = threading.main_thread(), threading.Event()
def watch():
    {how}
def start():
    threading.Thread(target=watch).start()
''')
assert execute(lambda: (library["start"](), declare_late())).succeeded().values == {{"late": 1}}
"""
    run([sys.executable, "-c", script], cwd=ROOT)


def test_any_other_thread_of_a_librarys_outlasts_the_grace_period(impatient):
    library = from_a_library("""
def retry(then):
    for _ in range(10): threading.Event().wait(0.05)
    then()
def start(then):
    threading.Thread(target=retry, args=[then]).start()
""")
    assert execute(lambda: library["start"](declare_late)).succeeded().values == {"late": 1}


def test_a_thread_may_begin_while_garbage_is_being_collected():
    """A finalizer lets other threads run, wherever Python collects."""

    def begin(*_):
        threads.by_thread[-len(threads.by_thread) - 1] = work

    threads, work = Threads(mock.Mock()), Work("a thread")
    begin()
    before = gc.get_threshold()
    gc.callbacks.append(begin)
    try:
        for every in range(1, 10):
            gc.set_threshold(every)
            assert all(work in threads.running() for _ in range(20))
    finally:
        gc.callbacks.remove(begin)
        gc.set_threshold(*before)
