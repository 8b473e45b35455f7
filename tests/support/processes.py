"""Child processes that cannot hang a test or outlive it.

The engine gives each plugin its own process group, and orphans lose their ancestry, so a process
and all that it starts are recognised by a mark in their environment.
"""

import contextlib
import os
import shlex
import subprocess
import sysconfig
import tempfile
import uuid
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from tests.support.needs import require_tool

_MARK = "TEST_PROCESS_MARKS"


def script(name):
    """The path of a console script in the environment that runs the tests."""
    return Path(sysconfig.get_path("scripts")) / name


@dataclass(frozen=True)
class Finished:
    argv: list
    returncode: int
    stdout: str
    stderr: str

    @property
    def ok(self):
        return self.returncode == 0

    @property
    def output(self):
        return self.stdout + self.stderr

    def check(self):
        __tracebackhide__ = True
        if not self.ok:
            pytest.fail(f"{shlex.join(self.argv)} exited with {self.returncode}:\n{self.output}")


class Process:
    """A running command. Its output goes to files, so an orphan holding them blocks nobody."""

    def __init__(self, argv, *, cwd=None, env=None):
        self.argv = [str(argument) for argument in argv]
        if self.argv[0] in ("git", "sh", "bash"):
            require_tool(self.argv[0])
        self._mark = uuid.uuid4().hex
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._paths = [Path(self._folder.name, name) for name in ("stdout", "stderr")]
        self._files = [path.open("wb") for path in self._paths]
        self._finished = None
        env = {**(os.environ if env is None else env)}
        env[_MARK] = env.get(_MARK, "") + self._mark
        self._popen = subprocess.Popen(
            self.argv,
            cwd=cwd,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=self._files[0],
            stderr=self._files[1],
            start_new_session=True,
        )
        self.pid = self._popen.pid
        self._started = psutil.Process(self.pid).create_time()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def running(self):
        return self._popen.poll() is None

    def output_so_far(self):
        """What has been written to stdout and to stderr."""
        return [path.read_bytes().decode(errors="replace") for path in self._paths]

    def descendants(self):
        """The live processes that the command started, directly or not, as `psutil.Process`."""
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                younger = process.pid != self.pid and process.create_time() >= self._started
                if younger and self._mark in process.environ().get(_MARK, ""):
                    found.append(process)
        return found

    def kill(self):
        """End the command and all that it started."""
        self._popen.kill()
        while living := self.descendants():
            for process in living:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
        return self.wait()

    def wait(self, timeout=120):
        """Wait for the command to end. On a timeout, kill everything and fail the test."""
        __tracebackhide__ = True
        if self._finished is None:
            try:
                self._popen.wait(timeout)
            except subprocess.TimeoutExpired:
                output = self.kill().output
                pytest.fail(f"{shlex.join(self.argv)} still ran after {timeout} s:\n{output}")
            self._finished = self._result(self._popen.returncode, *self.output_so_far())
            for file in self._files:
                file.close()
            self._folder.cleanup()
        return self._finished

    def _result(self, returncode, stdout, stderr):
        return Finished(self.argv, returncode, stdout, stderr)


def run(argv, *, cwd=None, env=None, timeout=120, check=True):
    """Run a command to its end. `env` is the whole environment, as for `subprocess.run`."""
    __tracebackhide__ = True
    with Process(argv, cwd=cwd, env=env) as process:
        finished = process.wait(timeout)
    if check:
        finished.check()
    return finished
