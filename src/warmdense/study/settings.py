"""Checking a study's settings, and finding its outside data."""

import difflib
import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from warmdense.errors import InputError


def check_settings(config: Mapping[str, Any], schemas: Path) -> None:
    """Refuse settings that break a schema: `top.yaml`, and `<section>.yaml` for the value of each section.

    Numbers that arrived as text are converted in place.
    """
    parts = {
        file.stem: yaml.load(file.read_bytes(), yaml.CSafeLoader) for file in sorted(schemas.glob("*.yaml"))
    }
    top = parts.pop("top")
    top["properties"] |= dict.fromkeys(parts, True)
    checks = [([], top, config), *(([key], parts[key], config[key]) for key in parts if key in config)]
    for place, schema, value in checks:
        validator = Draft202012Validator(schema)
        if errors := list(validator.iter_errors(value)):
            _convert_text(value, errors)
            errors = list(validator.iter_errors(value))
        # A misspelt key often leaves a required one missing too, and the misspelling is the cause.
        unknown = [error for error in errors if error.validator == "additionalProperties"]
        if error := best_match(unknown or errors):
            raise InputError(_explain(error, [*place, *map(str, error.absolute_path)]))


def _convert_text(settings: Any, errors: Iterable[ValidationError]) -> None:
    """YAML reads 1e6 as text, and --config reads all nested values so. Convert those that may not be text."""
    for error in errors:
        _convert_text(settings, error.context)
        if (
            isinstance(error.instance, str)
            and error.validator in ("type", "enum", "not")
            and error.absolute_path
        ):
            *parents, key = error.absolute_path
            with suppress(ValueError):
                reduce(getitem, parents, settings)[key] = _scalar(error.instance)


def _scalar(text: str) -> Any:
    words = {"null": None, "true": True, "false": False}
    if text.lower() in words:
        return words[text.lower()]
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return int(number) if number.is_integer() else number


def _explain(error: ValidationError, place: list[str]) -> str:
    if error.validator == "additionalProperties" and "patternProperties" not in error.schema:
        known = list(error.schema.get("properties", {}))
        key = next(str(key) for key in error.instance if key not in known)
        close = difflib.get_close_matches(key, known, n=1)
        advice = f"did you mean {close[0]}?" if close else f"the settings there are {', '.join(known)}"
        return f"unknown setting {'.'.join([*place, key])!r}: {advice}"
    if error.validator == "pattern" and "description" in error.schema:
        return f"setting {'.'.join(place)}: {error.instance!r} must be {error.schema['description']}"
    return f"setting {'.'.join(place)}: {error.message}"
