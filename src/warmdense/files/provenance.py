"""The record of what made a file: package version, code hash and settings."""

import ast
import hashlib
import json
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

import warmdense

PACKAGE = Path(warmdense.__file__).parent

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
            pending += _imports(source)
    modules = sorted(sources - {script})
    data = [file for module in modules for file in sorted((module.parent / "data" / module.stem).glob("*"))]
    return _hash([script, *modules, *data])


@cache
def _imports(source: Path) -> list[Path]:
    names = []
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    paths = (
        PACKAGE.parent / f"{name.replace('.', '/')}.py" for name in names if name.startswith("warmdense.")
    )
    return [path for path in paths if path.is_file()]


@cache
def _package_hash() -> str:
    return _hash(sorted([*PACKAGE.rglob("*.py"), *PACKAGE.glob("*/data/*/*")]))


def _hash(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]
