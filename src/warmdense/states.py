"""Arrays of (material, density, temperature), and what becomes of the rows that fail.

The functions behind `atom`, `eos` and `rdf` share this shape:

    states = States.of(element, density_g_cc, temperature_eV, temperature_K, errors)
    for member, rows in states.groups(materials.element):
        ...  # fill the rows, or call states.fail(rows, error)
    return states.finish(columns)
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warmdense.arrays import Columns, Floats, Ints
from warmdense.errors import InputError, WarmdenseError
from warmdense.units import EV_K

OK = "ok"
Errors = Literal["raise", "mark"]
Parsed = TypeVar("Parsed")


def axis_values(axis: Any) -> Floats:
    """An axis from the config: a list, or {from, to, count} for a logarithmic one."""
    if isinstance(axis, Mapping):
        return np.geomspace(axis["from"], axis["to"], axis["count"])
    return np.array(axis, dtype=float)


@dataclass
class States:
    """Flat, broadcast states. `alive` is false where a row has failed, and `status` then says why."""

    names: NDArray[Any]
    density_g_cc: Floats
    temperature_eV: Floats
    shape: tuple[int, ...]
    errors: Errors
    alive: NDArray[np.bool_]
    status: NDArray[np.object_]

    @classmethod
    def of(
        cls,
        names: ArrayLike,
        density_g_cc: ArrayLike,
        temperature_eV: ArrayLike | None,
        temperature_K: ArrayLike | None,
        errors: Errors,
        size_name: str = "density",
    ) -> "States":
        if errors not in ("raise", "mark"):
            raise InputError(f"errors must be 'raise' or 'mark', not {errors!r}")
        if (temperature_eV is None) == (temperature_K is None):
            raise InputError("give exactly one of temperature_eV and temperature_K")
        try:
            labels, density, temperature = np.broadcast_arrays(
                np.asarray(names, dtype=str),
                np.asarray(density_g_cc, dtype=float),
                np.asarray(temperature_K if temperature_eV is None else temperature_eV, dtype=float),
            )
        except (TypeError, ValueError) as error:
            raise InputError(
                f"densities and temperatures must be numbers of matching shape: {error}"
            ) from None
        status = np.empty(labels.size, dtype=object)
        status.fill(OK)
        states = cls(
            labels.flatten(),
            density.flatten(),
            temperature.ravel() / (EV_K if temperature_eV is None else 1.0),
            labels.shape,
            errors,
            np.ones(labels.size, dtype=bool),
            status,
        )
        states.require_positive(size_name, states.density_g_cc)
        states.require_positive("temperature", states.temperature_eV)
        return states

    def require_positive(self, name: str, values: Floats) -> None:
        bad = np.flatnonzero(~((values > 0) & (values < np.inf)))
        self.fail(bad, InputError(f"{name} must be a positive, finite number"))

    def fail(self, rows: Ints | int, error: WarmdenseError) -> None:
        """Raise `error`, or mark the rows with it. A row keeps its first cause."""
        rows = np.atleast_1d(rows)
        rows = rows[self.alive[rows]]
        if rows.size and self.errors == "raise":
            raise error if self.alive.size == 1 else type(error)(f"state {rows[0]}: {error}")
        self.status[rows] = str(error)
        self.alive[rows] = False

    def groups(self, parse: Callable[[str], Parsed]) -> Iterator[tuple[Parsed, Ints]]:
        """Each distinct name, parsed, with its rows that are still alive. One that cannot be parsed fails.

        The others take their standard spelling, so that the output shows how `al` or `CO` was read.
        """
        rows = np.flatnonzero(self.alive)
        names = self.names[rows]
        if (names != names[:1]).any():
            order = np.argsort(names, kind="stable")
            rows, names = rows[order], names[order]
        for group in np.split(rows, np.flatnonzero(names[1:] != names[:-1]) + 1) if rows.size else ():
            try:
                parsed = parse(str(self.names[group[0]]))
            except WarmdenseError as error:
                self.fail(group, error)
            else:
                self.names[group] = str(parsed)
                yield parsed, group

    def finish(self, results: Columns, name: str = "element") -> Columns:
        """The states and their results in the input's shape, with no number left in a failed row."""
        for values in results.values():
            if values.dtype.kind == "f":
                values[~self.alive] = np.nan
        columns = {name: self.names, "density_g_cc": self.density_g_cc, "temperature_eV": self.temperature_eV}
        columns |= results
        if self.errors == "mark":
            columns["status"] = self.status
        return {key: values.reshape(self.shape)[()] for key, values in columns.items()}
