"""Running many small, independent calculations on several cores."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from itertools import chain
from typing import TypeVar

from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from warmdense.errors import InputError, WarmdenseError
from warmdense.startup import exit_after

Task = TypeVar("Task")
Result = TypeVar("Result")

# Forked workers inherit the compiled code. Python 3.14 no longer forks by default.
_START = "fork" if sys.platform == "linux" else None


def available_cores() -> int:
    """The cores that this process may use, which under a scheduler are fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_over_cores(
    function: Callable[[Task], Result],
    tasks: Sequence[Task],
    cores: int,
    label: str,
    fewest_for_a_core: int = 8,
) -> Iterator[Result]:
    """The results in order, with a progress bar on a terminal once the work has taken two seconds."""
    if cores < 1:
        raise InputError(f"cores must be at least 1, not {cores}")
    workers = min(cores, len(tasks) // fewest_for_a_core)
    # Threads slow small matrices, and make the last digits depend on their number.
    with _blas().limit(limits=1):
        if workers < 2:
            yield from _progress(map(function, tasks), len(tasks), label)
            return
        first = function(tasks[0])  # loads the compiled code once, for the workers to inherit
        size = min(1 + len(tasks) // (32 * workers), 64)
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context(_START), _start_worker)
        try:
            # Not pool.map, whose cancelling of the rest races with the pool's own when a worker dies.
            chunks = [pool.submit(_map, function, tasks[n : n + size]) for n in range(1, len(tasks), size)]
            rest = chain.from_iterable(chunk.result() for chunk in chunks)
            yield from _progress(chain([first], rest), len(tasks), label)
        except BrokenProcessPool:
            raise WarmdenseError(
                f"a worker for the {label} was killed, perhaps for lack of memory: try fewer cores"
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)


def _map(function: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
    return [function(task) for task in tasks]


def _start_worker() -> None:
    """A worker ends with its parent, however that ends, and silently at Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    parent = multiprocessing.parent_process()
    assert parent
    exit_after(parent.join)


def _progress(results: Iterator[Result], total: int, label: str) -> Iterator[Result]:
    return iter(tqdm(results, label, total, leave=False, delay=2, disable=None)) if total > 1 else results


@cache
def _blas() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (Numba calls SciPy's BLAS, which must be loaded to be limited)

    return ThreadpoolController()
