"""What is reported of a converged atom: energies, ionisation, the edge's values and the pressures."""

from functools import partial

import numpy as np

from warmdense.arrays import Floats
from warmdense.atom import ionisation, pressure
from warmdense.atom.bands import band_edge_sums
from warmdense.atom.edge import EdgeSums
from warmdense.atom.kohn_sham import Electrons, Species
from warmdense.atom.mixing import Mixer
from warmdense.atom.response import relaxation_entropy, relaxation_pressure
from warmdense.errors import ConvergenceError
from warmdense.units import ATOMIC_PRESSURE_GPA

PRESSURES = ("fd", "st_rr", "st_tr", "vir_T", "vir_K12", "id")
IONISATIONS = ("mean_ionisation_edge", "mean_ionisation_chemical", "mean_ionisation_localisation")

# How much of the layer's exchange-correlation pressure reaches the stress tensor's trace. Dirichlet's stress
# is all radial; the other two shares were found by comparing with atoms solved to much higher energies.
_LAYER_TRACE = {"bands": 0.0, "dirichlet": 1 / 3, "neumann": 1.0}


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
    layer_potentials, layer_pressure, potential_slopes = _xc_at_edge(electrons, edges)
    edge_potentials = np.array([part.potential[-1] for part in electrons.species]) + layer_potentials
    mus = np.array([part.mu for part in electrons.species]) - edge_potentials
    ideal = sum(pressure.ideal(mu, temperature, problem.alpha2) for mu in mus) / problem.spins
    ions = pressure.ideal_ions(problem.volume, temperature)
    formulas = {
        "fd": lambda: pressure.finite_difference(
            edge, xc_pressure, relaxation_pressure(electrons, mixer, ideal + ions)
        ),
        "st_rr": lambda: pressure.stress_radial(edge, radius) - layer_pressure,
        "st_tr": lambda: pressure.stress_trace(edge) - _LAYER_TRACE[problem.boundary] * layer_pressure,
        "vir_T": lambda: pressure.virial_t(edge, radius, xc_pressure),
        "vir_K12": lambda: pressure.virial_k12(edge, radius, xc_pressure),
        "id": lambda: ideal,
    }
    free = free_energy(electrons)
    entropy = sum(part.entropy for part in electrons.species) + xc_entropy(electrons)
    counts = electrons.charge.sum(axis=1) + [part.layer_charge for part in electrons.species]
    shares = counts / counts.sum()  # two spins' potentials are averaged over their electrons
    unbound = list(map(partial(ionisation.above_threshold, electrons), electrons.species, edge_potentials))
    results = {
        "free_energy_Ha": free,
        "energy_Ha": free + temperature * entropy,
        "entropy_kB": entropy,
        "chemical_potential_Ha": shares @ mus,
        "mean_ionisation": sum(unbound),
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
        by_mu = sum(ionisation.from_chemical_potential(problem, mu) for mu in mus)
        by_shells = sum(map(partial(ionisation.outside_shells, electrons), electrons.species, unbound))
        results |= zip(IONISATIONS, (by_edge, by_mu, by_shells), strict=True)
    if problem.spins == 2:
        results["moment"] = counts[0] - counts[1]
    if not np.isfinite(list(results.values())).all():
        raise ConvergenceError("the solution is not finite")
    return results


def free_energy(electrons: Electrons) -> float:
    """Eqs. 11 to 17. The eigenvalues hold the kinetic energy and that in the input potential."""
    xc, interaction = electrons.xc, electrons.hartree / 2 - electrons.screening
    total = np.vdot(electrons.charge, interaction + xc.free_energy)
    for part, at_edge in zip(electrons.species, interaction[:, -1] + xc.potential[:, -1], strict=True):
        above = slice(len(part.occupations), None)
        total += np.vdot(part.occupations, electrons.energies(part))
        total += part.level_occupations * part.spectrum.capacity[above] @ part.spectrum.lower[above]
        total += part.layer_charge * at_edge - electrons.problem.temperature * part.entropy
    return float(total)


def xc_entropy(electrons: Electrons) -> float:
    """-dF_xc/dT at fixed density."""
    xc, temperature = electrons.problem.xc, electrons.problem.temperature
    if not xc.uses_temperature:
        return 0.0
    colder, hotter = (xc.field(electrons.density, temperature * f, electrons.grid) for f in (0.9999, 1.0001))
    change = electrons.charge.sum(axis=0) @ (colder.free_energy - hotter.free_energy)
    return float(change / (2e-4 * temperature))


def _xc_at_edge(electrons: Electrons, edges: list[EdgeSums]) -> tuple[Floats, float, Floats]:
    """What the continuum's layer adds to v_xc(R) and to its pressure, and v'(R), which is all v_xc's.

    The self-consistent density leaves that layer out, as it is too thin for the grid and to matter inside.
    """
    problem = electrons.problem
    density, slope = np.array([(edge.density, 2 * edge.mixed) for edge in edges]).T
    smooth = electrons.density[:, -1] if electrons.resolution.continuum else density
    step = 1e-6 * density.sum() / (np.abs(slope).sum() + 1e-300) + 1e-300
    densities = np.column_stack([density, smooth, density + step * slope])
    uniform = problem.xc.field(densities, problem.temperature)
    potential = uniform.potential
    xc_pressure = np.sum(densities * (potential - uniform.free_energy), axis=0)
    potential_slope = (potential[:, 2] - potential[:, 0]) / step
    if problem.xc.uses_gradient:
        potential_slope = np.gradient(electrons.xc.potential, electrons.grid.r, axis=1)[:, -1]
    return potential[:, 0] - potential[:, 1], xc_pressure[0] - xc_pressure[1], potential_slope


def edge_sums(electrons: Electrons, part: Species) -> EdgeSums:
    """Of the bands and the continuum."""
    problem, bands, positions = electrons.problem, part.bands, electrons.resolution.positions
    sums = EdgeSums(*band_edge_sums(bands, positions, part.occupations, part.at_edge))
    return sums + part.levels.edge_sums(problem, part.level_occupations) if part.levels else sums
