"""Writing a file so that it is either whole or untouched."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from warmdense.errors import InputError


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """A temporary path that replaces `path` only if the block succeeds."""
    target = Path(path).resolve()
    temporary = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary.touch()
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        temporary.replace(target)
    except OSError as error:
        if error.filename not in (None, str(temporary), temporary):
            raise
        raise OSError(f"could not write {path}: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_text(path: str | Path, text: str) -> None:
    with atomic_path(path) as temporary:
        temporary.write_text(text, encoding="utf-8")


def check_output(path: str | Path, suffixes: tuple[str, ...], *inputs: str | Path | None) -> None:
    """Refuse, before any work, an output of an unknown kind or one that would overwrite an input."""
    if suffixes and Path(path).suffix.lower() not in suffixes:
        raise InputError(f"cannot write {path}: its suffix must be one of {', '.join(suffixes)}")
    target = Path(path).resolve()
    if not next(folder for folder in target.parents if folder.exists()).is_dir():
        raise InputError(f"cannot write {path}: a part of it is a file, not a folder")
    if target.exists() and not target.is_file():
        raise InputError(f"cannot write {path}: it is not a regular file")
    sources = (Path(source) for source in inputs if source)
    if target.exists() and any(source.exists() and target.samefile(source) for source in sources):
        raise InputError(f"cannot write {path}: it is also the input")
