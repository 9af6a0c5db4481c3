"""What is reported of a converged atom: energies, ionisation, the edge's values and the pressures."""

from functools import partial

import numpy as np

from warmdense.atom import ionisation, pressure
from warmdense.atom.bands import band_edge_sums
from warmdense.atom.edge import EdgeSums
from warmdense.atom.energy import free_energy, xc_entropy
from warmdense.atom.kohn_sham import Electrons, Species
from warmdense.atom.layer import TRACE_SHARES, xc_at_edge
from warmdense.atom.mixing import Mixer
from warmdense.atom.problem import Problem
from warmdense.atom.response import relaxation_entropy, relaxation_pressure
from warmdense.atom.solve import solve
from warmdense.errors import ConvergenceError
from warmdense.units import ATOMIC_PRESSURE_GPA

PRESSURES = ("fd", "st_rr", "st_tr", "vir_T", "vir_K12", "id")
IONISATIONS = ("mean_ionisation_edge", "mean_ionisation_chemical", "mean_ionisation_localisation")


def column_names(pressures: tuple[str, ...], thermodynamic: bool, ionisations: bool, spin: bool) -> list[str]:
    """What `observe` returns."""
    return [
        *("free_energy_Ha", "energy_Ha", "entropy_kB", "chemical_potential_Ha"),
        *("mean_ionisation", "edge_density_bohr3"),
        *(f"P_{p}_GPa" for p in (*pressures, "ion")),
        *("edge_density_slope_bohr4", "edge_potential_Ha", "edge_potential_slope_Ha_bohr"),
        *(("thermodynamic_energy_Ha", "thermodynamic_entropy_kB") if thermodynamic else ()),
        *(IONISATIONS if ionisations else ()),
        *(("moment",) if spin else ()),
    ]


def solve_and_observe(
    problem: Problem, pressures: tuple[str, ...], thermodynamic: bool, ionisations: bool
) -> dict[str, float]:
    """A GGA can be unstable in the ripples that a wall makes in a thin gas, so there it is solved twice."""
    results = observe(*solve(problem), pressures, thermodynamic, ionisations)
    if problem.xc.uses_gradient and problem.boundary != "bands":
        coarse, results = results, observe(*solve(problem, 1.3), pressures, thermodynamic, ionisations)
        names = [name for name in results if name.startswith("P_")]
        if max(abs(results[name] - coarse[name]) for name in names) > 1e-3 * max(
            abs(results[n]) for n in names
        ):
            raise ConvergenceError("this GGA's pressures do not converge at a wall: try the boundary 'bands'")
    return results


def observe(
    electrons: Electrons,
    mixer: Mixer,
    pressures: tuple[str, ...] = PRESSURES,
    thermodynamic: bool = False,
    ionisations: bool = False,
) -> dict[str, float]:
    problem, xc = electrons.problem, electrons.xc
    radius, temperature = problem.radius, problem.temperature
    edges = [edge_sums(electrons, part) for part in electrons.species]
    edge = sum(edges, EdgeSums())
    xc_pressure = electrons.density[:, -1] @ (xc.potential[:, -1] - xc.free_energy[-1])
    layer_potentials, layer_pressure, potential_slopes = xc_at_edge(electrons, edges)
    edge_potentials = np.array([part.potential[-1] for part in electrons.species]) + layer_potentials
    mus = np.array([part.mu for part in electrons.species]) - edge_potentials
    ideal = sum(pressure.ideal(mu, temperature, problem.alpha2) for mu in mus) / problem.spins
    ions = pressure.ideal_ions(problem.volume, temperature)
    trace_share = TRACE_SHARES[problem.boundary][problem.xc.uses_gradient]
    formulas = {
        "fd": lambda: pressure.finite_difference(
            edge, xc_pressure, relaxation_pressure(electrons, mixer, ideal + ions)
        ),
        "st_rr": lambda: pressure.stress_radial(edge, radius) - layer_pressure,
        "st_tr": lambda: pressure.stress_trace(edge) - trace_share * layer_pressure,
        "vir_T": lambda: pressure.virial_t(edge, radius, xc_pressure),
        "vir_K12": lambda: pressure.virial_k12(edge, radius, xc_pressure),
        "id": lambda: ideal,
    }
    free = free_energy(electrons)
    entropy = sum(part.entropy for part in electrons.species) + xc_entropy(electrons)
    shares = electrons.counts / problem.z  # two spins' potentials are averaged over their electrons
    unbound = sum(map(partial(ionisation.above_threshold, electrons), electrons.species, edge_potentials))
    results = {
        "free_energy_Ha": free,
        "energy_Ha": free + temperature * entropy,
        "entropy_kB": entropy,
        "chemical_potential_Ha": shares @ mus,
        "mean_ionisation": unbound,
        "edge_density_bohr3": edge.density,
        **{f"P_{name}_GPa": formulas[name]() * ATOMIC_PRESSURE_GPA for name in pressures},
        "P_ion_GPa": ions * ATOMIC_PRESSURE_GPA,
        "edge_density_slope_bohr4": 2 * edge.mixed,
        "edge_potential_Ha": shares @ edge_potentials,
        "edge_potential_slope_Ha_bohr": shares @ potential_slopes,
    }
    if thermodynamic:
        entropy += relaxation_entropy(electrons, mixer)
        results |= {
            "thermodynamic_energy_Ha": free + temperature * entropy,
            "thermodynamic_entropy_kB": entropy,
        }
    if ionisations:
        by_edge = ionisation.from_edge_density(problem, edge.density)
        by_mu = [ionisation.from_chemical_potential(problem, mu) for mu in mus]
        by_shells = sum(map(partial(ionisation.outside_shells, electrons), electrons.species, by_mu))
        results |= zip(IONISATIONS, (by_edge, sum(by_mu), by_shells), strict=True)
    if problem.spins == 2:
        results["moment"] = electrons.moment
    if not np.isfinite(list(results.values())).all():
        raise ConvergenceError("the solution is not finite")
    return results


def edge_sums(electrons: Electrons, part: Species) -> EdgeSums:
    """Of the bands and the continuum."""
    problem, bands, positions = electrons.problem, part.bands, electrons.resolution.positions
    sums = EdgeSums(*band_edge_sums(bands, positions, part.occupations, part.at_edge))
    return sums + part.levels.edge_sums(problem, part.level_occupations) if part.levels else sums
