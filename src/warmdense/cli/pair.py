"""`warmdense pair`: fit a formula to pair energies, and use it."""

import argparse
import math
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from warmdense.files.atomic import check_output

if TYPE_CHECKING:
    from warmdense.arrays import Columns
    from warmdense.pair.fit import PairFit

_POOR_PERCENT, _LOOSE_PERCENT = 5.0, 2.0


def add_parser(commands: Any) -> None:
    about = "a short formula for a pair potential that is safe in molecular dynamics"
    actions = commands.add_parser("pair", help=about, description=about).add_subparsers(
        title="actions", metavar="ACTION", required=True
    )

    fit = actions.add_parser("fit", help="find a formula for pair energies")
    fit.add_argument(
        "points",
        metavar="POINTS.csv",
        help="with r_angstrom (or r_bohr, r_nm) and V_K (or V_hartree, V_cm-1, V_kJ/mol, V_kcal/mol, V_eV)",
    )
    fit.add_argument("--parameters", type=int, default=6, metavar="N", help="at most this many (default: 6)")
    fit.add_argument(
        "--zero",
        metavar="ENERGY",
        help="of the separate atoms, as in --zero=-1hartree or --zero 0K (default: found from the points)",
    )
    fit.add_argument("--seed", type=int, default=1, help="of the search (default: 1)")
    fit.add_argument("--rounds", type=int, default=3000, help="the work of the search (default: 3000)")
    fit.add_argument("--out", metavar="FIT.json", help="where to keep the fit")
    fit.set_defaults(run=_fit)

    def action(name: str, about: str, run: Any) -> Any:
        parser = actions.add_parser(name, help=about, description=about)
        parser.add_argument("fit", metavar="FIT.json")
        parser.add_argument(
            "--parameters", type=int, metavar="N", help="use the front's formula of this size"
        )
        parser.set_defaults(run=run)
        return parser

    show = action("show", "print a fit's formula and its front", _show)
    show.add_argument("--latex", action="store_true", help="print only the formula, as LaTeX")

    evaluate = action("evaluate", "energies at given distances", _evaluate)
    evaluate.add_argument("--points", required=True, metavar="R.csv", help="with r_angstrom, r_bohr or r_nm")
    evaluate.add_argument("--forces", action="store_true", help="add -dV/dr as force_K_angstrom")

    virial = action("virial", "the classical second virial coefficient", _virial)
    virial.add_argument(
        "--temperature", nargs="+", required=True, metavar="T", help="with units: 100K 300K, or 100K:300K:5"
    )
    for parser in (evaluate, virial):
        parser.add_argument("--out", metavar="OUT", help="a .csv or .nc file (default: print CSV)")

    table = action("table", "a file for LAMMPS's pair_style table", _table)
    table.add_argument("--out", required=True, metavar="OUT.table")
    table.add_argument(
        "--units", choices=("metal", "real"), default="metal", help="of LAMMPS (default: metal)"
    )
    table.add_argument("--keyword", default="PAIR", help="the name that pair_coeff gives (default: PAIR)")
    table.add_argument("--inner", metavar="ANGSTROM", help="default: the first point, or sigma / 2 if less")
    table.add_argument("--cutoff", metavar="ANGSTROM", help="default: 5 sigma, or further for a wide well")
    table.add_argument("--rows", type=int, help="default: 10000, or more if LAMMPS needs them")


def _fit(options: argparse.Namespace) -> None:
    from warmdense.datasets.pair_energies import read_pair_energies
    from warmdense.pair.api import fit_pair
    from warmdense.pair.points import MAX_POINTS
    from warmdense.units import PAIR_ENERGY

    if options.out:
        check_output(options.out, (".json",), options.points)
    energy = replace(PAIR_ENERGY, name="zero of energy", needs_unit=True)
    zero = None if options.zero is None else energy.array(options.zero).tolist()
    settings = {
        "parameters": options.parameters,
        "zero_K": zero,
        "seed": options.seed,
        "rounds": options.rounds,
    }
    fit = fit_pair(*read_pair_energies(options.points, MAX_POINTS), progress=True, **settings)
    if options.out:
        fit.save(options.out, settings)
    _print(fit)
    if fit.error_percent > _POOR_PERCENT:
        print(
            f"warmdense: warning: the formula misses the points by {fit.error_percent:.0f} %: "
            "allow more parameters, or check that they have one well and little noise",
            file=sys.stderr,
        )


def _show(options: argparse.Namespace) -> None:
    if options.latex:
        print(_load(options).latex)
    else:
        _print(_load(options))


def _evaluate(options: argparse.Namespace) -> None:
    from warmdense.datasets.pair_energies import read_distances

    fit = _load(options, (".csv", ".nc"), options.points)
    r = read_distances(options.points)
    forces = {"force_K_angstrom": fit.force(r)} if options.forces else {}
    _write({"r_angstrom": r, "V_K": fit.energy(r), **forces}, options.out, "pair_energies")


def _virial(options: argparse.Namespace) -> None:
    import numpy as np

    from warmdense.units import EV_K, TEMPERATURE

    fit = _load(options, (".csv", ".nc"))
    temperature = EV_K * np.hstack([TEMPERATURE.positive(text) for text in options.temperature])
    _write(
        {"temperature_K": temperature, "B_cm3_mol": fit.second_virial(temperature)},
        options.out,
        "pair_virial",
    )


def _table(options: argparse.Namespace) -> None:
    from warmdense.units import parse_positive

    inner, cutoff = (
        None if text is None else parse_positive(text, name)
        for name, text in (("--inner", options.inner), ("--cutoff", options.cutoff))
    )
    commands = _load(options).save_lammps(
        options.out,
        inner_angstrom=inner,
        cutoff_angstrom=cutoff,
        rows=options.rows,
        units=options.units,
        keyword=options.keyword,
    )
    print(commands)


def _load(
    options: argparse.Namespace, suffixes: tuple[str, ...] = (), points: str | None = None
) -> "PairFit":
    """The chosen formula, once it is clear that the output can be written."""
    from warmdense.pair.api import load_pair

    if getattr(options, "out", None):
        check_output(options.out, suffixes, options.fit, points)
    fit = load_pair(options.fit)
    return fit if options.parameters is None else fit.with_parameters(options.parameters)


def _write(columns: "Columns", out: str | None, kind: str) -> None:
    from warmdense.files.columns import save_columns, write_csv

    if out:
        save_columns(columns, out, kind)
    else:
        write_csv(columns, sys.stdout)


def _print(fit: "PairFit") -> None:
    if fit.zero_K:
        print(
            f"# The zero of energy is at {fit.zero_K:.10g} K on the points' scale, and was taken from them."
        )
    if (between := fit.between_points_percent or 0) > _LOOSE_PERCENT:
        print(f"# So few points fix the curve between them to about {between:.0f} % only.")
    print(f"# r in angstrom, V in K\n{fit.formula}\n")
    print("  parameters     E (%)  left out (%)  sigma (A)  r_min (A)  depth (K)  C6 (K A^6)")
    for member in fit.front:
        shown = member.summary() | ({} if member.reaches_tail else {"c6_K_angstrom6": math.nan})
        print(
            "{} {:10d} {:9.3g} {:13.3g} {:10.5f} {:10.5f} {:10.6g} {:11.5g}".format(
                "*" if member == fit else " ", *shown.values()
            )
        )
