"""Long work, done in low-priority processes so that no visitor waits on another's. Jobs belong to the server.

These are plain subprocesses: `multiprocessing` would run the main module again, which under Streamlit is the page,
and a task in a pool cannot be stopped.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any

from folkcore.errors import FolklensError

_AT_ONCE = 2
_KEPT_JOBS = 32
_IDLE_SECONDS = 120
"""A worker waits this long for another job, which then starts without imports. After that it frees its memory."""

_lock = threading.Lock()
_slots = threading.Semaphore(_AT_ONCE)
_jobs: dict[Hashable, "Job"] = {}
_idle: dict["subprocess.Popen[bytes]", threading.Timer] = {}


class Job:
    """One call. When `finished` is set, it is `cancelled`, or has an `error`, or else a `result`."""

    def __init__(self, call: Callable[..., Any]) -> None:
        self.step, self.done = "Waiting for other work to finish", 0.0
        self.result: Any = None
        self.error: Exception | None = None
        self.cancelled = False
        self.finished = threading.Event()
        self._worker: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._run, args=(pickle.dumps((dict(os.environ), call)),), daemon=True).start()

    def cancel(self) -> None:
        """Stop the work at once. Files are written whole or not at all, so this leaves none half done."""
        with _lock:
            if not self.finished.is_set():
                self.cancelled = True
                if self._worker is not None:
                    self._worker.kill()
                self.finished.set()

    def _run(self, message: bytes) -> None:
        with _slots:
            try:
                with _lock:
                    if self.cancelled:
                        return
                    self._worker = _take_worker()
                self._follow(self._worker, message)
            except (EOFError, BrokenPipeError, pickle.UnpicklingError):
                self.error = FolklensError("The work stopped before it was done, most likely for lack of memory.")
            except Exception as error:
                self.error = error
            finally:
                with _lock:
                    self.finished.set()
                    if self._worker is not None:
                        _release(self._worker, reusable=self.error is None and not self.cancelled)

    def _follow(self, worker: "subprocess.Popen[bytes]", message: bytes) -> None:
        assert worker.stdin and worker.stdout
        self.step = "Starting"
        pickle.dump(message, worker.stdin)
        worker.stdin.flush()
        while (answer := pickle.load(worker.stdout))[0] == "progress":
            self.step, self.done = answer[1]
        if answer[0] == "error":
            raise answer[1]
        self.result = answer[1]


def start(key: Hashable, call: Callable[..., Any]) -> Job:
    """The job under this key. If there is none, start `call(progress=...)`, which must be picklable."""
    with _lock:
        if key not in _jobs:
            for old in [old for old, job in _jobs.items() if job.finished.is_set()][:-_KEPT_JOBS]:
                del _jobs[old]
            _jobs[key] = Job(call)
        return _jobs[key]


def find(key: Hashable) -> Job | None:
    """The job under this key, running or finished."""
    return _jobs.get(key)


def idle() -> bool:
    """Is no job running or waiting?"""
    with _lock:
        return all(job.finished.is_set() for job in _jobs.values())


def forget(key: Hashable) -> None:
    """Drop a job, so that the next `start` does the work again."""
    with _lock:
        _jobs.pop(key, None)


def _take_worker() -> "subprocess.Popen[bytes]":
    while _idle:
        worker, timer = _idle.popitem()
        timer.cancel()
        if worker.poll() is None:
            return worker
    # -P keeps the working folder off the path, where a user's own `dashboard.py` would shadow this package.
    command = [sys.executable, "-P", "-m", "dashboard.shell.worker"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _release(worker: "subprocess.Popen[bytes]", *, reusable: bool) -> None:
    if reusable:
        _idle[worker] = timer = threading.Timer(_IDLE_SECONDS, _retire, (worker,))
        timer.daemon = True
        timer.start()
    else:
        with suppress(OSError), worker:
            worker.kill()


def _retire(worker: "subprocess.Popen[bytes]") -> None:
    with _lock:
        if _idle.pop(worker, None):
            _release(worker, reusable=False)
