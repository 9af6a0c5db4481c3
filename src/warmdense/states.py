"""Arrays of (material, density, temperature), and what becomes of the rows that fail.

The functions behind `atom`, `eos` and `rdf` share this shape:

    states = States.of(element, density_g_cc, temperature_eV, temperature_K, errors)
    for member, rows in states.groups(materials.element):
        ...  # fill the rows, or call states.fail(rows, error)
    return states.finish(columns)
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warmdense.arrays import Columns, Floats, Ints, NamedArrays
from warmdense.errors import InputError, WarmdenseError
from warmdense.limits import Limits
from warmdense.units import DENSITY, MAX_VALUES, TEMPERATURE, Quantity, is_positive, kelvin_or_eV

OK = "ok"
Errors = Literal["raise", "mark"]
Rows = slice | Ints
Parsed = TypeVar("Parsed")


@dataclass
class States:
    """Flat, broadcast states. `alive` is false where a row has failed, and `status` then says why.

    A name or a status that all rows share is held once, as a read-only view, so a state costs a few ns.
    """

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
        size: Quantity = DENSITY,
        zero_temperature: bool = False,
    ) -> "States":
        """Each quantity is what `Quantity.array` takes. Two range texts make a grid, density by temperature.

        >>> States.of("Al", "1:10:3", "0K+1eV:1keV:4", None, "raise", zero_temperature=True).shape
        (3, 5)
        """
        if errors not in ("raise", "mark"):
            raise InputError(f"errors must be 'raise' or 'mark', not {errors!r}")
        given, unit = kelvin_or_eV(temperature_eV, temperature_K)
        labels = np.asarray(names, dtype=str)
        density, temperature = size.array(density_g_cc), TEMPERATURE.array(given, unit)
        if isinstance(density_g_cc, str) and isinstance(given, str) and density.ndim and temperature.ndim:
            if density.size * temperature.size > MAX_VALUES:
                raise InputError(f"two ranges may make at most {MAX_VALUES:,} states")
            density = density[:, None]
        try:
            spread, density, temperature = np.broadcast_arrays(labels, density, temperature)
        except ValueError:
            shapes = f"{labels.shape}, {density.shape} and {temperature.shape}"
            raise InputError(
                f"names, {size.name} and temperature need matching shapes, not {shapes}"
            ) from None
        status = np.broadcast_to(np.array(OK, dtype=object), spread.size)
        states = cls(
            np.broadcast_to(labels.ravel(), spread.size) if labels.size == 1 else spread.flatten(),
            density.flatten(),
            temperature.flatten(),
            spread.shape,
            errors,
            np.ones(spread.size, dtype=bool),
            status.copy() if errors == "mark" else status,
        )
        states.fail(~is_positive(states.density_g_cc), size.sign_error())
        states.fail(
            ~is_positive(states.temperature_eV, zero_temperature), TEMPERATURE.sign_error(zero_temperature)
        )
        return states

    def fail(
        self, where: Ints | NDArray[np.bool_] | int, error: WarmdenseError, among: Rows | None = None
    ) -> None:
        """Raise `error`, or mark rows with it. A row keeps its first cause.

        `where` is row numbers or a mask, over all the rows or over those of the group `among`.
        """
        rows = np.atleast_1d(where)
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        if not rows.size:
            return
        if among is not None:
            rows = self._numbers(among)[rows]
        rows = rows[self.alive[rows]]
        if rows.size and self.errors == "raise":
            raise error if self.alive.size == 1 else type(error)(f"state {rows[0]}: {error}")
        if rows.size:
            self.status[rows], self.alive[rows] = str(error), False

    def require(self, limits: Limits, values: ArrayLike, among: Rows | None = None) -> None:
        """Fail the rows whose `values` are outside the limits."""
        self.fail(limits.outside(values), limits.error(), among)

    def living(self, among: Rows = slice(None)) -> Rows:
        """Those of these rows that are alive; still a slice if they all are."""
        alive = self.alive[among]
        return among if alive.all() else self._numbers(among)[alive]

    def groups(self, parse: Callable[[str], Parsed]) -> Iterator[tuple[Parsed, Rows]]:
        """Each distinct name, parsed, with its rows that are still alive. One that cannot be parsed fails.

        The others take their standard spelling, so that the output shows how `al` or `[3He]` was read.
        """
        for name, rows in list(self._by_name()):
            try:
                parsed = parse(name)
            except WarmdenseError as error:
                self.fail(self._numbers(rows), error)
            else:
                self.rename(rows, str(parsed))
                if self.alive[rows].any():
                    yield parsed, self.living(rows)

    def finish(self, results: Columns, name: str = "element") -> Columns:
        """The states and their results in the input's shape, with no number left in a failed row."""
        for values in () if self.alive.all() else results.values():
            if values.dtype.kind == "f":
                values[~self.alive] = np.nan
        columns = {name: self.names, "density_g_cc": self.density_g_cc, "temperature_eV": self.temperature_eV}
        columns |= results
        if self.errors == "mark":
            columns["status"] = self.status
        return NamedArrays({key: values.reshape(self.shape)[()] for key, values in columns.items()})

    def _numbers(self, rows: Rows) -> Ints:
        return np.arange(self.alive.size)[rows] if isinstance(rows, slice) else rows

    def _by_name(self) -> Iterator[tuple[str, Rows]]:
        if self.names.strides != (0,) and (self.names != self.names[:1]).any():
            order = np.argsort(self.names, kind="stable")
            names = self.names[order]
            for rows in np.split(order, np.flatnonzero(names[1:] != names[:-1]) + 1):
                yield str(self.names[rows[0]]), rows
        elif self.names.size:
            yield str(self.names[0]), slice(None)

    def rename(self, rows: Rows, name: str) -> None:
        if isinstance(rows, slice):
            self.names = np.broadcast_to(name, self.names.size)
        else:
            self.names = self.names.astype(np.result_type(self.names, np.array(name)), copy=False)
            self.names[rows] = name
