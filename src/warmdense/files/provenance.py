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
    graph = _import_graph()
    names = _imports(script) & graph.modules
    names = names.union(*map(graph.find_upstream_modules, names)) - {"warmdense"}  # only a list of the API
    modules = sorted(map(_source, names))
    data = [file for module in modules for file in sorted((module.parent / "data" / module.stem).rglob("*"))]
    return _hash([script, *modules, *filter(Path.is_file, data)])


@cache
def _import_graph() -> Any:
    import grimp

    return grimp.build_graph("warmdense", exclude_type_checking_imports=True, cache_dir=None)


def _imports(script: Path) -> set[str]:
    """What a script, which is in no package, imports: modules, and names that may be modules."""
    names = set()
    for node in ast.walk(ast.parse(script.read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names


def _source(module: str) -> Path:
    path = PACKAGE.parent.joinpath(*module.split("."))
    return path / "__init__.py" if (path / "__init__.py").exists() else path.with_suffix(".py")


@cache
def _package_hash() -> str:
    return _hash(sorted({*PACKAGE.rglob("*.py"), *filter(Path.is_file, PACKAGE.rglob("data/**/*"))}))


def _hash(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(map(_digest, files))).hexdigest()[:16]


@cache
def _digest(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()
