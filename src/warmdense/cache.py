"""A folder for what is slow to make and safe to lose: compiled code, and mendeleev's tables."""

import atexit
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

_USER = os.getuid() if hasattr(os, "getuid") else 0  # on Windows every file's owner is 0


@cache
def cache_folder() -> Path:
    """The user's cache or, where the home folder is read-only, a private folder among the temporary files."""
    with suppress(OSError):
        return _own(platformdirs.user_cache_path("warmdense"))
    with suppress(OSError):
        return _own(Path(tempfile.gettempdir()) / f"warmdense-{_USER}")
    folder = tempfile.mkdtemp(prefix="warmdense-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def redirect_caches() -> None:
    """Where the home folder is read-only, send the caches of Numba, Matplotlib and Snakemake to ours."""
    if cache_folder() != platformdirs.user_cache_path("warmdense"):
        os.environ["XDG_CACHE_HOME"] = str(cache_folder())
        os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder() / "numba"))
        os.environ.setdefault("MPLCONFIGDIR", str(cache_folder() / "matplotlib"))


def _own(folder: Path) -> Path:
    """Compiled code is loaded from the folder, so it must be this user's."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.lstat().st_uid != _USER:
        raise PermissionError(folder)
    tempfile.TemporaryFile(dir=folder).close()
    return folder
