"""What is reported of a converged atom: energies, ionisation, the edge's values and the pressures."""

import numpy as np

from warmdense.atom import pressure
from warmdense.atom.edge import EdgeSums
from warmdense.atom.kohn_sham import Electrons
from warmdense.atom.occupations import fermi
from warmdense.atom.response import relaxation_entropy, relaxation_pressure
from warmdense.atom.scf import Mixer
from warmdense.errors import ConvergenceError
from warmdense.units import ATOMIC_PRESSURE_GPA

PRESSURES = ("fd", "st_rr", "st_tr", "vir_T", "vir_K12", "id")

# How much of the layer's exchange-correlation pressure reaches the stress tensor's trace. Dirichlet's stress
# is all radial; the other two shares were found by comparing with atoms solved to much higher energies.
_LAYER_TRACE = {"bands": 0.0, "dirichlet": 1 / 3, "neumann": 1.0}


def column_names(pressures: tuple[str, ...], thermodynamic: bool) -> list[str]:
    """What `observe` returns."""
    energies = ["free_energy_Ha", "energy_Ha", "entropy_kB", "chemical_potential_Ha"]
    edge = ["edge_density_slope_bohr4", "edge_potential_Ha", "edge_potential_slope_Ha_bohr"]
    edge += ["thermodynamic_energy_Ha", "thermodynamic_entropy_kB"] if thermodynamic else []
    return [
        *energies,
        "mean_ionisation",
        "edge_density_bohr3",
        *(f"P_{p}_GPa" for p in (*pressures, "ion")),
        *edge,
    ]


def observe(
    electrons: Electrons, mixer: Mixer, pressures: tuple[str, ...] = PRESSURES, thermodynamic: bool = False
) -> dict[str, float]:
    problem, xc = electrons.problem, electrons.xc
    radius, temperature = problem.radius, problem.temperature
    edge = electrons.band_edge_sums + _continuum_edge_sums(electrons)
    xc_pressure = electrons.density[-1] * (xc.potential[-1] - xc.free_energy[-1])
    layer_potential, layer_pressure, potential_slope = _xc_at_edge(electrons, edge)
    edge_potential = electrons.potential[-1] + layer_potential
    mu = electrons.mu - edge_potential
    ideal, ions = pressure.ideal(mu, temperature), pressure.ideal_ions(problem.volume, temperature)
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
    entropy = electrons.entropy + xc_entropy(electrons)
    results = {
        "free_energy_Ha": free,
        "energy_Ha": free + temperature * entropy,
        "entropy_kB": entropy,
        "chemical_potential_Ha": mu,
        "mean_ionisation": mean_ionisation(electrons, edge_potential),
        "edge_density_bohr3": edge.density,
        **{f"P_{name}_GPa": formulas[name]() * ATOMIC_PRESSURE_GPA for name in pressures},
        "P_ion_GPa": ions * ATOMIC_PRESSURE_GPA,
        "edge_density_slope_bohr4": 2 * edge.mixed,
        "edge_potential_Ha": edge_potential,
        "edge_potential_slope_Ha_bohr": potential_slope,
    }
    if thermodynamic:
        entropy += relaxation_entropy(electrons, mixer)
        results |= {
            "thermodynamic_energy_Ha": free + temperature * entropy,
            "thermodynamic_entropy_kB": entropy,
        }
    if not np.isfinite(list(results.values())).all():
        raise ConvergenceError("the solution is not finite")
    return results


def free_energy(electrons: Electrons) -> float:
    """Eqs. 11 to 17. The eigenvalues hold the kinetic energy and that in the input potential."""
    charge, layer, xc = electrons.charge, electrons.layer_charge, electrons.xc
    eigenvalues = np.sum(electrons.occupations * electrons.energies)
    interaction = electrons.hartree / 2 - electrons.screening
    return float(
        eigenvalues
        + charge @ (interaction + xc.free_energy)
        + layer * (interaction[-1] + xc.potential[-1])
        - electrons.problem.temperature * electrons.entropy
    )


def xc_entropy(electrons: Electrons) -> float:
    """-dF_xc/dT at fixed density."""
    xc, temperature = electrons.problem.xc, electrons.problem.temperature
    if not xc.uses_temperature:
        return 0.0
    colder, hotter = (
        xc.field(electrons.density, temperature * f, electrons.gradients) for f in (0.9999, 1.0001)
    )
    return float(electrons.charge @ (colder.free_energy - hotter.free_energy) / (2e-4 * temperature))


def mean_ionisation(electrons: Electrons, edge_potential: float) -> float:
    """Eq. 43: the electrons above the potential at the edge."""
    return electrons.spectrum.occupy(electrons.mu, edge_potential)[3]


def _continuum_edge_sums(electrons: Electrons) -> EdgeSums:
    continuum = electrons.resolution.continuum
    if continuum is None:
        return EdgeSums()
    occupation = fermi((continuum.levels[0] - electrons.mu) / electrons.problem.temperature)
    return continuum.edge_sums(electrons.problem.radius, electrons.potential[-1], occupation)


def _xc_at_edge(electrons: Electrons, edge: EdgeSums) -> tuple[float, float, float]:
    """What the continuum's layer adds to v_xc(R) and to its pressure, and v'(R), which is all v_xc's.

    The self-consistent density leaves that layer out, as it is too thin for the basis and to matter inside.
    """
    problem, basis = electrons.problem, electrons.basis

    def uniform(density: float) -> tuple[float, float]:
        field = problem.xc.field(np.array([density]), problem.temperature)
        return field.potential[-1], density * (field.potential[-1] - field.free_energy[-1])

    potential, xc_pressure = uniform(edge.density)
    smooth = uniform(electrons.density[-1]) if electrons.resolution.continuum else (potential, xc_pressure)
    if problem.xc.uses_gradient:
        slope = np.gradient(electrons.xc.potential, basis.r)[-1]
    else:
        change = uniform(edge.density * (1 + 1e-6))[0] - potential
        slope = change / (1e-6 * edge.density) * 2 * edge.mixed if change else 0.0
    return potential - smooth[0], xc_pressure - smooth[1], slope
