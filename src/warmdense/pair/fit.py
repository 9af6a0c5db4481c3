"""A fitted potential, and its JSON file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from warmdense.errors import InputError
from warmdense.files.stored import load_json, save_json
from warmdense.pair.lammps import write_table
from warmdense.pair.notation import as_latex, as_text
from warmdense.pair.potential import Potential, Term
from warmdense.pair.safety import fault
from warmdense.pair.terms import PART_NAMES, TERMS

_KIND = "pair_fit"
_KNOWN_TERMS = {(PART_NAMES[part], k, j) for part, k, j in TERMS.tolist()}

Front = list["PairFit"]


@dataclass(frozen=True)
class PairFit(Potential):
    """A safe potential and its errors E. `front` has the best fit of each size, smallest first."""

    error_percent: float
    leave_one_out_percent: float
    r_range_angstrom: tuple[float, float]
    front: Front = field(repr=False, compare=False)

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
        rows: int = 10_000,
        units: str = "metal",
        keyword: str = "PAIR",
    ) -> None:
        """A `pair_style table` file, by default from the first point (sigma / 2 at most) to 5 sigma."""
        sigma = self.well.sigma_angstrom
        inner = (
            min(self.r_range_angstrom[0], round(sigma / 2, 3)) if inner_angstrom is None else inner_angstrom
        )
        cutoff = round(5 * sigma, 1) if cutoff_angstrom is None else cutoff_angstrom
        write_table(self, path, inner, cutoff, rows, units, keyword)

    def _record(self) -> dict[str, Any]:
        return {
            "formula": self.formula,
            "latex": self.latex,
            **self.summary(),
            "r_range_angstrom": self.r_range_angstrom,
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
    fit = PairFit(epsilon, r_m, terms, error, left_out, (first, last), front)
    if cause := fault(fit):
        raise ValueError(f"its formula {cause}")
    return fit
