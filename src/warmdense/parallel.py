"""Running many small, independent calculations on several cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import chain
from typing import TypeVar

from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from warmdense.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")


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
        pool = ProcessPoolExecutor(workers)
        try:
            rest = pool.map(function, tasks[1:], chunksize=min(1 + len(tasks) // (32 * workers), 64))
            yield from _progress(chain([first], rest), len(tasks), label)
        finally:
            pool.shutdown(cancel_futures=True)


def _progress(results: Iterator[Result], total: int, label: str) -> Iterator[Result]:
    return iter(tqdm(results, label, total, leave=False, delay=2, disable=None)) if total > 1 else results


@cache
def _blas() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (Numba calls SciPy's BLAS, which must be loaded to be limited)

    return ThreadpoolController()
