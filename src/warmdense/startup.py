"""The start and end of the processes that are warmdense's own: its command, its workers and its jobs."""

import atexit
import gc
import os
import threading
from collections.abc import Callable


def collect_garbage_rarely() -> None:
    """Importing a library makes many objects and no garbage; searching them can take a fifth of a run."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # spares them the last search, at exit


def exit_after(wait: Callable[[], object]) -> None:
    """End this process as soon as `wait` returns, whatever it is doing."""

    def watch() -> None:
        wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
