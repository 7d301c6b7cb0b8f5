"""A batch that is stopped as it works ends at once and leaves nothing behind."""

import multiprocessing
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from helpers import COMMAND, RABBIT, files_here

from picmaze.system.workers import Workers, run_all

pytestmark = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs Linux's /proc")
PATIENCE = 15  # seconds; one of these mazes alone takes longer


def workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return [
        int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    ]


STARTING, WORKING = 0.05, 1.5  # seconds after the workers appear


@pytest.fixture
def batch(request):
    command = [*COMMAND, "sheets", RABBIT, "--count", "99", "--size", "1000", "--workers", "2"]
    # A test run in the background would pass on its own deafness to Ctrl-C.
    as_in_a_terminal = {
        "process_group": 0,
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    }
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, **as_in_a_terminal
    ) as process:
        while len(workers_of(process)) < 2:
            time.sleep(0.02)
        time.sleep(getattr(request, "param", WORKING))
        yield process
        process.kill()


def last_words(process):
    """The pipe closes only once the workers, which share it, have gone too."""
    said = process.communicate(timeout=PATIENCE)[1]
    assert files_here() == []
    return said.strip().splitlines()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("batch", "stop"),
    [(STARTING, "SIGINT"), (WORKING, "SIGINT"), (STARTING, "SIGHUP"), (STARTING, "SIGTERM")],
    indirect=["batch"],
)
def test_a_signal_given_twice_stops_it_in_one_line(batch, stop):
    for _ in range(2):
        os.killpg(batch.pid, getattr(signal, stop))
        time.sleep(0.005)
    assert last_words(batch) == ["Stopped; no file is half-written."]
    assert batch.returncode == 130


@pytest.mark.parametrize("batch", [STARTING], indirect=True)
def test_a_killed_worker_gets_one_line(batch):
    os.kill(workers_of(batch)[0], signal.SIGKILL)
    (line,) = last_words(batch)
    assert "worker was stopped" in line


def test_a_killed_parent_leaves_no_orphans(batch):
    batch.kill()
    # Python itself reports that it has removed the pool's semaphores.
    pythons_own = "resource_tracker", "warnings.warn("
    assert [line for line in last_words(batch) if not any(w in line for w in pythons_own)] == []


def test_workers_that_got_no_job_are_gone_too():
    with Workers(2) as workers:
        workers.get_ready(bytes, job_count=20)
        started = [child.pid for child in multiprocessing.active_children()]
    assert len(started) == 2
    assert not any(Path(f"/proc/{pid}").exists() for pid in started)


def test_a_batch_can_be_left_while_large_jobs_and_results_are_on_their_way():
    jobs = [bytes([number]) * 3_000_000 for number in range(20)]
    results = run_all(bytes, jobs, 2)
    assert [next(results) for _ in range(5)] == jobs[:5]
    results.close()
    assert multiprocessing.active_children() == []
