"""One Yukawa state from start to finish: equilibrate, run to the precision asked for, and check the run."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from warmdense.arrays import Floats
from warmdense.errors import ConvergenceError, RangeError
from warmdense.ions import yukawa
from warmdense.ions.dynamics import Scheme, System, crystal, disordered
from warmdense.ions.hnc import hypernetted_chain
from warmdense.ions.peak import FURTHEST
from warmdense.ions.sampling import (
    FOLLOWED_SAMPLES,
    SAMPLES_PER_CHUNK,
    STEPS_PER_CHUNK,
    STRETCH,
    Peak,
    Record,
)
from warmdense.ions.settings import Settings
from warmdense.ions.transport import Transport

MAX_ENERGY_DRIFT = 1e-4
DEEPEST_SOLID = 10  # times the coupling at freezing
_MAX_STEPS = 300_000
_ATTEMPTS = 3
# The peak's variance over its bare variance is 1.1 to 1.6. A run's length is planned as if it were this.
_PLANNED_MEMORY = 2.0
_FLAT = 1.03  # a lower peak is read where the hypernetted chain puts it, as noise would pick the place
_CAGED = 0.5  # mean square displacement: a crystal at melting stays near 0.2, a fluid passes 1


@dataclass(frozen=True)
class Run:
    """The results, in the units of `yukawa`. Where g only rises, the height is 1 and has no position."""

    r_over_a: Floats
    g: Floats
    peak_height: float
    peak_height_error: float
    peak_r_over_a: float
    transport: Transport
    phase: Literal["fluid", "solid"]
    energy_drift: float
    temperature: float
    scheme: Scheme
    ions: int
    steps: int


def simulate(gamma: float, kappa: float, settings: Settings | None = None) -> Run:
    """Molecular dynamics of the fluid, or of the body-centred cubic crystal beyond freezing."""
    settings = settings or Settings()
    yukawa.check_parameters(gamma, kappa)
    melting = yukawa.melting_gamma(kappa)
    if gamma > DEEPEST_SOLID * melting:
        raise RangeError(
            f"gamma = {gamma:.4g} is a cold solid: the limit is {DEEPEST_SOLID} times the {melting:.4g} "
            "of freezing"
        )
    guide = hypernetted_chain(min(gamma, melting), kappa)
    peakless = not guide.peak_r_over_a < FURTHEST
    position = FURTHEST if peakless else guide.peak_r_over_a if guide.peak_height < _FLAT else None
    slowness = 1 + round(3 * min(gamma / melting, 1))  # structure relaxes more slowly towards freezing

    random = np.random.default_rng(settings.seed)
    scheme = Scheme.of(gamma, kappa)
    positions = crystal(settings.ions) if gamma > melting else disordered(settings.ions, random)
    for attempt in range(1, _ATTEMPTS + 1):
        system = System(gamma, kappa, scheme, positions)
        equilibrate(system, 1200 * slowness * attempt, random)
        record = Record(system, guide.compressibility)
        record.extend(2 * STRETCH * slowness)
        if not (fault := _fault(record)):
            _outlast_velocities(record)
            height, place, error, _ = _refine(record, position, settings.precision)
            if not (fault := _fault(record)):
                break
        positions = system.positions
        if record.energy_drift > MAX_ENERGY_DRIFT:
            scheme = replace(scheme, step=scheme.step / 1.5)
    else:
        raise ConvergenceError(f"the run at gamma = {gamma:.4g}, kappa = {kappa:.3g} {fault}")

    if peakless and height < 1 + 5 * error:
        height, place = 1.0, math.nan
    motion = record.transport()
    solid = record.mean_square_displacement < _CAGED
    return Run(
        *record.curve(),
        peak_height=height,
        peak_height_error=error,
        peak_r_over_a=place,
        transport=replace(motion, diffusion=math.nan, diffusion_error=math.nan) if solid else motion,
        phase="solid" if solid else "fluid",
        energy_drift=record.energy_drift,
        temperature=float(record.temperatures.mean()),
        scheme=scheme,
        ions=system.ions,
        steps=record.chunks * STEPS_PER_CHUNK,
    )


def equilibrate(system: System, steps: int, random: np.random.Generator) -> None:
    """Run with the thermostat, and leave the system with the mean total energy of T = 1."""
    system.thermostat(0.0, random)
    potentials, excess = [], []
    for _ in range(steps // 4):
        system.advance(4)
        potentials.append(system.potential)
        excess.append(system.temperature * system.freedoms / 2 - system.kinetic)
        system.thermostat(0.85, random)
    settled = slice(len(potentials) // 3, None)
    kinetic = system.freedoms / 2 - np.mean(excess[settled]) + np.mean(potentials[settled]) - system.potential
    system.velocities *= math.sqrt(max(kinetic, 0) / system.kinetic)


def _outlast_velocities(record: Record) -> None:
    """At weak coupling an ion keeps its velocity for long. Run on if the record can then hold the decay."""
    motion = record.transport()
    needed = motion.record_needed / (STEPS_PER_CHUNK * record.system.scheme.step)
    if math.isnan(motion.diffusion) and record.chunks < needed <= FOLLOWED_SAMPLES / SAMPLES_PER_CHUNK:
        _run_to(record, needed)


def _refine(record: Record, position: float | None, precision: float) -> Peak:
    """Run on until the peak is precise enough.

    A run that stopped as soon as its noisy error dipped below the target would understate that error. So the
    length is planned from the steady bare error, with a margin, and the error itself seldom has a say.
    """
    while True:
        peak = record.peak(position)
        allowed = (precision * peak.height) ** 2
        planned, found = _PLANNED_MEMORY * peak.bare_error**2, peak.error**2
        if planned <= allowed and found <= allowed:
            return peak
        needed = record.chunks * max(planned, 1.2 * found) / allowed
        if not needed * STEPS_PER_CHUNK < _MAX_STEPS:
            raise ConvergenceError(
                f"a precision of {precision:g} would take {needed * STEPS_PER_CHUNK:.0f} steps, and the "
                f"limit is {_MAX_STEPS}: ask for less, or use more ions"
            )
        _run_to(record, needed)


def _run_to(record: Record, chunks: float) -> None:
    record.extend(STRETCH * math.ceil((chunks - record.chunks) / STRETCH))


def _fault(record: Record) -> str | None:
    """Why the run cannot be trusted. Latent heat shows as a drift of the temperature."""
    if not record.energy_drift <= MAX_ENERGY_DRIFT:
        return f"changed its energy by {record.energy_drift:.1e}, more than {MAX_ENERGY_DRIFT:g}"
    early, late = (half.mean() for half in np.array_split(record.temperatures, 2))
    if max(abs(early - 1), abs(late - 1), abs(late - early)) > max(
        0.5 / math.sqrt(record.system.ions), 0.005
    ):
        return (
            f"did not equilibrate, and may be freezing or melting: its temperature went from {early:.3f} to "
            f"{late:.3f} of the target"
        )
    return None
