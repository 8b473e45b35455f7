"""Windows, with the names of `posix.py`.

It uses ctypes and no package, since it also runs on a project's Python, which may have none.
"""

from __future__ import annotations

import sys

assert sys.platform == "win32"

import _winapi
import asyncio
import contextlib
import ctypes
import msvcrt
import os
import selectors
import signal
import subprocess
import time
from asyncio import windows_utils
from collections.abc import Callable, Mapping, Sequence
from ctypes import wintypes
from pathlib import Path
from typing import IO, Any, NoReturn
from urllib.parse import unquote

IS_LINUX = HAS_UNIX_SOCKETS = False
EXE = ".exe"
# `python3` is as a rule a stub that opens the Microsoft Store.
PYTHON_COMMANDS: Sequence[str] = ("python", "python3")
PYTHON_PATHS: Sequence[str] = ("Scripts/python.exe", "python.exe")

EventLoop = asyncio.ProactorEventLoop

# Nothing can wait for data in an ordinary pipe without taking it.
_POLL_SECONDS = 0.005
_CREATE_SUSPENDED = 0x4
_EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000
_QUERY_LIMITED_INFORMATION = 0x1000
_SHARE_ALL = 0x7

_kernel32, _ntdll = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")
_kernel32.CreateJobObjectW.restype = wintypes.HANDLE
#: Windows calls them for as long as the process lives.
_console_handlers: list[object] = []


_Proactor: Any = asyncio.IocpProactor


class Selector(_Proactor):  # type: ignore[misc]
    """Shows its operations as a selector shows its files."""

    _cache: dict[int, Any]

    def register(self, fileobj: Any, events: int, data: object = None) -> selectors.SelectorKey:
        return selectors.SelectorKey(fileobj, fileobj.address, events, data)

    def get_map(self) -> Mapping[int, Any]:
        return self._cache

    def _register(self, operation: Any, *others: Any) -> Any:
        self.register(operation, 0)
        return super()._register(operation, *others)

    def wait_for_handle(self, *arguments: Any) -> Any:
        future: Any = super().wait_for_handle(*arguments)
        self.register(future._ov, 0)
        return future


class _JobLimits(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("other_limits", ctypes.c_size_t * 4),
        ("classes", wintypes.DWORD * 2),
        ("io", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def _checked(result: int) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


class Tree:
    """A Job object, whose processes Windows ends when its one handle closes."""

    def __init__(self, pid: int, job: int) -> None:
        self._pid = pid
        self._job: int | None = job

    @classmethod
    def spawn(cls, argv: Sequence[str], **how: Any) -> tuple[subprocess.Popen[bytes], Tree]:
        flags = how.pop("creationflags", subprocess.CREATE_NEW_PROCESS_GROUP)
        # Suspended, because a launcher starts the real program at once.
        child = subprocess.Popen(argv, creationflags=flags | _CREATE_SUSPENDED, **how)
        process, limits = wintypes.HANDLE(vars(child)["_handle"]), _JobLimits()
        limits.flags, size = _KILL_ON_JOB_CLOSE, ctypes.sizeof(limits)
        try:
            job = wintypes.HANDLE(_checked(_kernel32.CreateJobObjectW(None, None)))
            _checked(
                _kernel32.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
            )
            _checked(_kernel32.AssignProcessToJobObject(job, process))
        except OSError:
            child.kill()
            raise
        _ntdll.NtResumeProcess(process)
        return child, cls(child.pid, job.value or 0)

    def interrupt(self) -> None:
        if self._job is not None:
            _kernel32.GenerateConsoleCtrlEvent(signal.CTRL_BREAK_EVENT, self._pid)

    def kill(self) -> None:
        if self._job is not None:
            _kernel32.TerminateJobObject(wintypes.HANDLE(self._job), 1)  # closing it would give 0
            _winapi.CloseHandle(self._job)
            self._job = None


def fork(streams: Sequence[int], ours: Sequence[int]) -> tuple[int, Tree] | None:
    raise OSError("Windows has no fork")


def cores() -> int:
    return os.cpu_count() or 1


def become(argv: Sequence[str], variables: Mapping[str, str]) -> NoReturn:
    """There is no `exec`. The child shares our group, and so gets Ctrl-Break itself."""
    _on_console_event(lambda: True)
    child, _ = Tree.spawn(argv, env=variables, creationflags=0, stdout=1, stderr=2)
    parent_is_gone = watch_parent()
    while not parent_is_gone():
        with contextlib.suppress(subprocess.TimeoutExpired):
            sys.exit(child.wait(0.5))
    sys.exit(1)


def _ancestors() -> list[tuple[int, str]]:
    """The handle and program of each launcher that stands above us, and then of their parent."""
    in_a_virtualenv = sys.prefix != sys.base_prefix
    launchers = [sys.executable] * in_a_virtualenv + [sys.argv[0], sys.argv[0] + EXE]
    found: list[tuple[int, str]] = []
    handle, basics = _winapi.GetCurrentProcess(), (ctypes.c_size_t * 6)()
    with contextlib.suppress(OSError):  # it has ended, or belongs to another user
        while not found or Path(found[-1][1]) in map(Path.absolute, map(Path, launchers)):
            size = ctypes.sizeof(basics)
            _ntdll.NtQueryInformationProcess(wintypes.HANDLE(handle), 0, basics, size, None)
            access = _winapi.SYNCHRONIZE | _QUERY_LIMITED_INFORMATION
            handle = _winapi.OpenProcess(access, False, basics[5])
            name, room = ctypes.create_unicode_buffer(32768), wintypes.DWORD(32768)
            _kernel32.QueryFullProcessImageNameW(
                wintypes.HANDLE(handle), 0, name, ctypes.byref(room)
            )
            found.append((handle, name.value))
    return found


def watch_parent(output: int | None = None) -> Callable[[], bool]:
    handles = [handle for handle, _ in _ancestors()]
    ended = _winapi.WAIT_OBJECT_0
    return lambda: any(_winapi.WaitForSingleObject(handle, 0) == ended for handle in handles)


def parent_program() -> str:
    return next((name for _, name in reversed(_ancestors())), "")


def _on_console_event(handler: Callable[[], bool]) -> None:
    """Ctrl-C and Ctrl-Break call it on a new thread. It says whether it has dealt with them."""
    kind = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
    _console_handlers.append(kind(lambda event: event <= signal.CTRL_BREAK_EVENT and handler()))
    _kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)


def on_interrupt(callback: Callable[[], object], *others: str) -> None:
    loop = asyncio.get_running_loop()
    _on_console_event(lambda: not loop.is_closed() and bool(loop.call_soon_threadsafe(callback)))


def accept_interrupts() -> None:
    """A handler for SIGBREAK would not wake `time.sleep`."""
    _on_console_event(lambda: not ctypes.cdll.ucrtbase["raise"](signal.SIGINT))


def duplex() -> tuple[int, int]:
    """A named pipe with one instance, which is taken before this returns."""
    ours, theirs = windows_utils.pipe(duplex=True, overlapped=(False, False))
    return msvcrt.open_osfhandle(ours, os.O_NOINHERIT), msvcrt.open_osfhandle(
        theirs, os.O_NOINHERIT
    )


def _waiting(descriptor: int) -> int | None:
    """How many bytes a pipe holds, or None once it has ended."""
    try:
        return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[-2]
    except OSError:
        return None


def read_now(descriptor: int) -> bytes | None:
    count = _waiting(descriptor)
    return b"" if count is None else os.read(descriptor, count) if count else None


def wait_for_data(descriptor: int) -> None:
    while _waiting(descriptor) == 0:
        time.sleep(_POLL_SECONDS)


async def data_or(other: asyncio.Future[Any], descriptors: Sequence[int]) -> None:
    await asyncio.sleep(0)
    while not other.done() and all(_waiting(each) == 0 for each in descriptors):
        await asyncio.wait([other], timeout=_POLL_SECONDS)


def hold(file: IO[str]) -> None:
    """Windows itself deletes it when the process ends, and each user has a temporary folder."""


def text_if_held(path: Path) -> str:
    read, existing = _winapi.GENERIC_READ, _winapi.OPEN_EXISTING
    handle = _winapi.CreateFile(
        str(path), read, _SHARE_ALL, _winapi.NULL, existing, 0, _winapi.NULL
    )
    with open(msvcrt.open_osfhandle(handle, os.O_RDONLY)) as file:
        return file.read()


def launcher(shell: str, python: str) -> bytes:
    """An .exe such as pip writes. A batch file would ask a question on Ctrl-Break."""
    import tempfile
    from unittest import mock

    from distlib import scripts

    # With a fixed date, the same source gives the same bytes, which a lock file may record.
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, SOURCE_DATE_EPOCH="400000000"),
    ):
        maker = scripts.ScriptMaker(None, folder)
        maker.executable = scripts.enquote_executable(sys.executable)
        maker.script_template = python.replace("%", "%%")
        return Path(maker.make("launcher = unused:unused")[0]).read_bytes()


def settings_folder(name: str) -> Path:
    return Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming", name)


def path_of(address: str) -> str:
    path = unquote(address.removeprefix("file:"))
    has_drive = path.lstrip("/")[1:2] == ":"
    return os.path.normpath(path.lstrip("/") if has_drive else "//" + path.lstrip("/"))


def terminal() -> str:
    """NUL passes for one with `isatty`."""
    handle = wintypes.HANDLE(_winapi.GetStdHandle(_winapi.STD_INPUT_HANDLE))
    return "CONIN$" if _kernel32.GetConsoleMode(handle, ctypes.byref(wintypes.DWORD())) else ""


def open_terminal(name: str) -> IO[str]:
    return open(name, encoding="utf-8")
