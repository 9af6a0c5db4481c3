"""A fitted potential, and its JSON file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from warmdense.errors import InputError
from warmdense.files.stored import load_json, save_json
from warmdense.pair.lammps import default_cutoff, write_table
from warmdense.pair.notation import as_latex, as_text
from warmdense.pair.potential import Potential, Term
from warmdense.pair.safety import fault
from warmdense.pair.terms import PART_NAMES, TERMS

_KIND = "pair_fit"
_TAIL_FACTOR = 2.0
_KNOWN_TERMS = {(PART_NAMES[part], k, j) for part, k, j in TERMS.tolist()}

Front = list["PairFit"]


@dataclass(frozen=True, repr=False)
class PairFit(Potential):
    """A safe potential and its errors E. `front` has the best fit of each size, smallest first.

    `zero_K` is the energy of the separate atoms on the points' own scale. The potential tends to 0.
    `between_points_percent` is the E to expect between the points, where they are few enough to ask.
    """

    error_percent: float
    leave_one_out_percent: float
    r_range_angstrom: tuple[float, float]
    zero_K: float
    between_points_percent: float | None
    front: Front = field(compare=False)

    def __repr__(self) -> str:
        return (
            f"<PairFit of {self.parameters} parameters: {self.well.depth_K:.5g} K deep at "
            f"{self.well.r_min_angstrom:.4g} angstrom, E = {self.error_percent:.2g} %>"
        )

    @property
    def reaches_tail(self) -> bool:
        """Whether -C6 / r^6 is near the energy at the last point. If not, C6 says nothing of the atoms."""
        last = self.r_range_angstrom[1]
        return bool(1 / _TAIL_FACTOR < -self.energy(last) * last**6 / self.c6_K_angstrom6 < _TAIL_FACTOR)

    @property
    def formula(self) -> str:
        return as_text(self)

    @property
    def latex(self) -> str:
        return as_latex(self)

    def with_parameters(self, parameters: int) -> "PairFit":
        """The member of the front that has this many parameters."""
        for fit in self.front:
            if fit.parameters == parameters:
                return fit
        sizes = ", ".join(str(fit.parameters) for fit in self.front)
        raise InputError(f"the fit has no formula with {parameters} parameters, only with {sizes}")

    def summary(self) -> dict[str, float]:
        return {
            "parameters": self.parameters,
            "error_percent": self.error_percent,
            "leave_one_out_percent": self.leave_one_out_percent,
            **self.well._asdict(),
            "c6_K_angstrom6": self.c6_K_angstrom6,
        }

    def save(self, path: str | Path, settings: Mapping[str, Any] | None = None) -> None:
        save_json({**self._record(), "front": [fit._record() for fit in self.front]}, path, _KIND, settings)

    def save_lammps(
        self,
        path: str | Path,
        *,
        inner_angstrom: float | None = None,
        cutoff_angstrom: float | None = None,
        rows: int | None = None,
        units: str = "metal",
        keyword: str = "PAIR",
    ) -> str:
        """Write a `pair_style table` file, and return the LAMMPS commands that load it.

        By default it runs from the first point (sigma / 2 at most) to 5 sigma or more, in as many rows as
        LAMMPS needs to give the formula to 0.01 %. Too few `rows` are refused.
        """
        sigma = self.well.sigma_angstrom
        inner = (
            min(self.r_range_angstrom[0], round(sigma / 2, 3)) if inner_angstrom is None else inner_angstrom
        )
        cutoff = default_cutoff(self) if cutoff_angstrom is None else cutoff_angstrom
        return write_table(self, path, inner, cutoff, rows, units, keyword)

    def _record(self) -> dict[str, Any]:
        return {
            "formula": self.formula,
            "latex": self.latex,
            **self.summary(),
            "r_range_angstrom": self.r_range_angstrom,
            "zero_K": self.zero_K,
            "between_points_percent": self.between_points_percent,
            "epsilon_K": self.epsilon_K,
            "r_m_angstrom": self.r_m_angstrom,
            "terms": [term._asdict() for term in self.terms],
        }


def load_fit(path: str | Path) -> PairFit:
    """Read a fit from its terms, never from its text, and check again that it is safe."""
    content = load_json(path, _KIND)
    front: Front = []
    try:
        front += [_from_record(record, front) for record in content["front"]]
        return _from_record(content, front)
    except KeyError as error:
        raise InputError(f"{path} is a damaged pair fit: it lacks {error}") from None
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{path} is a damaged pair fit: {error}") from None


def _from_record(record: Mapping[str, Any], front: Front) -> PairFit:
    terms = tuple(
        Term(t["part"], float(t["coefficient"]), t["x_power"], t["u_power"]) for t in record["terms"]
    )
    kinds = {(term.part, term.x_power, term.u_power) for term in terms}
    if len(kinds & _KNOWN_TERMS) < len(terms) or not all(type(k) is type(j) is int for _, k, j in kinds):
        raise ValueError("a term is unknown or repeated")
    epsilon, r_m, error, left_out = (
        float(record[name])
        for name in ("epsilon_K", "r_m_angstrom", "error_percent", "leave_one_out_percent")
    )
    first, last = map(float, record["r_range_angstrom"])
    zero, between = float(record.get("zero_K", 0)), record.get("between_points_percent")
    between = None if between is None else float(between)
    fit = PairFit(epsilon, r_m, terms, error, left_out, (first, last), zero, between, front)
    if cause := fault(fit):
        raise ValueError(f"its formula {cause}")
    return fit
