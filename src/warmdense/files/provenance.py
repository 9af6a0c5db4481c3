"""The record of what made a file: package version, code hash and settings."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

import warmdense

PACKAGE = Path(warmdense.__file__).parent

# A pattern, as parsing every module would add half a second to each run and each cluster job.
_IMPORT = re.compile(r"^ *(?:from|import) (warmdense[\w.]*)(?: import (\([^)]*\)|.*))?", re.MULTILINE)

# Set while a workflow job runs, so that each file it writes carries the job's record.
job_record: ContextVar[Mapping[str, Any] | None] = ContextVar("job_record", default=None)


def record(settings: Mapping[str, Any] | None = None) -> dict[str, str]:
    """Attributes for an output. Outside a workflow job the hash is that of the whole package."""
    job = job_record.get() or {"code_hash": _package_hash(), "settings": {}}
    return {
        "warmdense_version": warmdense.__version__,
        "code_hash": job["code_hash"],
        "settings": json.dumps({**job["settings"], **(settings or {})}, sort_keys=True, default=str),
    }


def code_hash(script: Path) -> str:
    """A hash of `script`, the package's modules that it imports at any depth, and their data.

    A module's data are the files under `data/<its name>/` beside it. Only what is imported counts, so an
    edit to a plot leaves the hash of a solver alone.
    """
    sources, pending = set(), [script]
    while pending:
        if (source := pending.pop()) not in sources:
            sources.add(source)
            pending += imported_modules(source)
    modules = sorted(sources - {script})
    data = [file for module in modules for file in sorted((module.parent / "data" / module.stem).glob("*"))]
    return _hash([script, *modules, *data])


@cache
def imported_modules(source: Path) -> list[Path]:
    """The package's files that `source` imports itself, at its top or inside a function."""
    names = []
    for module, members in _IMPORT.findall(source.read_text(encoding="utf-8")):
        names += [module, *(f"{module}.{member}" for member in re.findall(r"\w+", members))]
    paths = (PACKAGE.parent / f"{name.replace('.', '/')}.py" for name in names)
    return [path for path in paths if path.is_file()]


@cache
def _package_hash() -> str:
    return _hash(sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("data/*/*")]))


def _hash(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(map(_digest, files))).hexdigest()[:16]


@cache
def _digest(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()
