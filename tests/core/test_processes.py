"""Workers that must end, and folders that cannot be written."""

import os
import signal
import subprocess
import sys

import pytest

from warmdense.study.job import SNAKEMAKE_PID

POOL = """
import os, sys, time
from warmdense.errors import WarmdenseError
from warmdense.parallel import map_over_cores

def work(seconds):
    if seconds:
        os.write(1, b"%d\\n" % os.getpid())
    time.sleep(seconds)

try:
    list(map_over_cores(work, [0, *[60] * 40], 2, "naps"))
except WarmdenseError as error:
    sys.exit(str(error))
"""


@pytest.fixture
def pool():
    """A process with two busy workers. They hold its pipes, so `communicate` returns only once all end."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", POOL], text=True, **pipes) as process:
        yield process, [int(process.stdout.readline()) for _ in range(2)]
        process.kill()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_their_parent(pool, stop):
    process, _ = pool
    process.send_signal(stop)
    assert process.communicate(timeout=30) == ("", "")


def test_a_killed_worker_is_one_line(pool):
    process, workers = pool
    os.kill(workers[0], signal.SIGKILL)
    error = process.communicate(timeout=30)[1]
    assert (process.returncode, error.count("\n")) == (1, 1)
    assert error.startswith("a worker for the naps was killed")


def test_a_job_ends_when_snakemake_is_killed():
    code = "import time, warmdense.study.job as j; j._end_with_snakemake(); print(flush=True); time.sleep(60)"
    with subprocess.Popen(["sleep", "60"]) as snakemake:
        environment = os.environ | {SNAKEMAKE_PID: str(snakemake.pid)}
        job = subprocess.Popen([sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE)
        job.stdout.readline()
        snakemake.kill()
    job.communicate(timeout=30)
    assert job.returncode == 1


def test_with_no_writable_home_the_caches_go_to_a_private_folder(tmp_path):
    (tmp_path / "file").touch()
    code = "from warmdense.cache import *; redirect_caches(); import numba; print(numba.config.CACHE_DIR)"
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "file"), "TMPDIR": str(tmp_path)}
    environment.pop("NUMBA_CACHE_DIR", None)
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    (folder,) = tmp_path.glob("warmdense-*")
    assert (printed.strip(), folder.stat().st_mode & 0o777) == (str(folder / "numba"), 0o700)
