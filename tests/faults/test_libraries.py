"""Libraries that start threads, processes or loops of their own, in a program on the real CLI."""

import textwrap

import pytest

PRELUDE = """
import asyncio, threading, time
import pulumi

def thing(name, value=None):
    return pulumi.CustomResource("echo:index:Thing", name, {"value": value})

def echo(value):
    return pulumi.runtime.invoke("echo:index:echo", {"value": value}).value["value"]
"""

#: By the package that each needs. Each makes the resource `made` with the value 3.
PROGRAMS = {
    "anyio": """
        import anyio

        async def main():
            async with anyio.create_task_group() as group:
                group.start_soon(anyio.sleep, 0.01)
                thing("made", await anyio.to_thread.run_sync(echo, 3))

        pulumi.run(main)
    """,
    "gevent": """
        import gevent.monkey

        gevent.monkey.patch_all(thread=False)
        one, two = gevent.joinall([gevent.spawn(lambda n=n: time.sleep(0.01) or n) for n in (1, 2)])
        threading.Thread(target=lambda: thing("made", echo(one.value + two.value))).start()
    """,
    "joblib": """
        from joblib import Parallel, delayed

        in_processes = Parallel(2)(delayed(abs)(-n) for n in range(3))
        thing("made", sum(Parallel(2, prefer="threads")(delayed(echo)(n) for n in in_processes)))
    """,
    "debugpy": """
        import debugpy

        debugpy.listen(("127.0.0.1", 0))
        threading.Event().wait(0.1)
        thing("made", echo(3))
    """,
    "nest_asyncio": """
        import nest_asyncio

        nest_asyncio.apply()
        one = asyncio.get_event_loop().run_until_complete(thing("first", 1).value.future())
        thing("made", one + asyncio.run(thing("second", 2).value.future()))
    """,
    "multiprocessing": """
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        context = multiprocessing.get_context("spawn")
        with context.Pool(1) as pool:
            one = pool.apply(abs, [-1])
        thing("made", one + ProcessPoolExecutor(1, context).submit(abs, -2).result())
    """,
    "opentelemetry": """
        from opentelemetry.instrumentation.threading import ThreadingInstrumentor

        ThreadingInstrumentor().instrument()
        assert hasattr(threading.Thread.start, "__wrapped__")
        threading.Thread(target=lambda: (time.sleep(0.3), thing("made", echo(3)))).start()
    """,
}


@pytest.mark.parametrize(
    "package", [pytest.param(name, marks=pytest.mark.needs(packages=[name])) for name in PROGRAMS]
)
def test_the_program_ends_with_its_resource(project, package):
    project.program(PRELUDE + textwrap.dedent(PROGRAMS[package]))
    project.up()
    (made,) = (each for each in project.cloud.operations("create") if each["name"] == "made")
    assert made["inputs"]["value"] == 3
