"""A quicker start and end for the processes that are warmdense's own: its command and its jobs."""

import atexit
import gc


def collect_garbage_rarely() -> None:
    """Importing a library makes many objects and no garbage; searching them can take a fifth of a run."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # spares them the last search, at exit
