"""The process that does long work. It reads pickled calls from standard input, and ends when that closes."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from typing import Any

import psutil


def _listen(calls: "queue.SimpleQueue[bytes]") -> None:
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # The server has gone, however it ended.


def main() -> None:
    """Answer each call with any number of ("progress", (step, done)), then ("result", value) or ("error", error)."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the server's end is ours.
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 19))
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not land among the answers.

    def answer(kind: str, value: Any) -> None:
        answers.write(pickle.dumps((kind, value)))
        answers.flush()

    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    while True:
        try:
            environment, call = pickle.loads(calls.get())
            os.environ.update(environment)
            answer("result", call(progress=lambda step, done: answer("progress", (step, done))))
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer("error", error)


if __name__ == "__main__":
    main()
