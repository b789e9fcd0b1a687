import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from dashboard.shell import jobs
from dashboard.shell.text import failure
from folkcore.errors import FolklensError

TASKS = """
import os, time, psutil
from folkcore.errors import FolklensError

def describe(progress):
    print("noise")
    progress("Half way", 0.5)
    return os.getpid(), psutil.Process().nice(), os.environ["FOLKLENS_HOME"]

def endless(progress):
    progress(str(os.getpid()), 0.1)
    time.sleep(600)

def refuse(progress):
    raise FolklensError("Too small.")

def die(progress):
    os._exit(9)
"""


@pytest.fixture
def tasks(tmp_path, monkeypatch):
    (tmp_path / "job_tasks.py").write_text(TASKS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(jobs, "_jobs", {})
    for worker in list(jobs._idle):
        jobs._retire(worker)
    return __import__("job_tasks")


def finished(job):
    assert job.finished.wait(60)
    return job


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_job_runs_once_in_a_low_priority_process_that_is_used_again(tasks, home, monkeypatch):
    job = finished(jobs.start("one", tasks.describe))
    pid, niceness, seen_home = job.result
    assert pid != os.getpid() and niceness > 0 and seen_home == str(home)
    assert (job.step, job.done) == ("Half way", 0.5)
    assert jobs.start("one", tasks.describe) is job

    jobs.forget("one")
    monkeypatch.setenv("FOLKLENS_HOME", "elsewhere")
    assert finished(jobs.start("one", tasks.describe)).result == (pid, niceness, "elsewhere")


def test_cancelling_ends_the_process_and_frees_its_place_in_the_queue(tasks):
    running = [jobs.start(name, tasks.endless) for name in "ab"]
    until(lambda: all(job.step.isdigit() for job in running))
    queued = jobs.start("c", tasks.describe)
    assert queued.step.startswith("Waiting")
    for job in running:
        job.cancel()
    assert finished(queued).result
    assert all(job.cancelled for job in running)
    until(lambda: all(is_gone(int(job.step)) for job in running))


def test_failures_come_back_as_sentences(tasks):
    refused = finished(jobs.start("refuse", tasks.refuse))
    assert isinstance(refused.error, FolklensError) and failure(refused.error) == "Too small."
    assert "stopped before it was done" in failure(finished(jobs.start("die", tasks.die)).error)
    assert failure(finished(jobs.start("fault", partial(tasks.describe, 1))).error) is None


def test_a_worker_ends_with_its_server(tasks):
    script = (
        "import time, job_tasks; from dashboard.shell import jobs\n"
        "job = jobs.start(1, job_tasks.endless)\n"
        "while not job.step.isdigit(): time.sleep(0.01)\n"
        "print(job.step, flush=True); time.sleep(600)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as server:
        worker = int(server.stdout.readline())
        server.kill()
    until(lambda: is_gone(worker))
