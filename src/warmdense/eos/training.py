"""Training the ensemble on first-principles states, and on thermodynamics where there are none."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from warmdense.arrays import Columns, Floats
from warmdense.eos.correction import Ensemble, Layers, apply_outputs, identity
from warmdense.eos.features import Inputs, describe
from warmdense.eos.reference import energy_unit, pressure_times_volume
from warmdense.eos.unlabelled import Unlabelled

_LABELLED_BATCH, _UNLABELLED_BATCH = 128, 32


@dataclass(frozen=True)
class Design:
    """The settings of one ensemble, as the config's section `model` gives them."""

    members: int
    width: int
    steps: int
    learning_rate: float
    weight_decay: float
    anonymous: float  # the share of samples that hide their element, as a new element does
    consistency: float
    stability: float


class Labelled(NamedTuple):
    inputs: Inputs
    log_pv: Any
    energy: Any  # the correction to the baseline, which single precision can hold
    energy_weight: Any  # 0 where the tables give no energy


class Perceptron(nn.Module):
    widths: Sequence[int]

    @nn.compact
    def __call__(self, x: jax.Array) -> jax.Array:
        for width in self.widths[:-1]:
            x = nn.silu(nn.Dense(width)(x))
        return nn.Dense(self.widths[-1], kernel_init=nn.initializers.normal(0.01))(x)


class Correction(nn.Module):
    """Separate networks, so that making the energy consistent costs the pressure no accuracy."""

    width: int

    @nn.compact
    def __call__(self, inputs: Inputs, flags: jax.Array) -> tuple[jax.Array, jax.Array]:
        x, hidden = jnp.hstack([inputs.features, flags]), (self.width, self.width)
        for_pressure = Perceptron((*hidden, 1 + inputs.terms.shape[1]), name="pressure")(x)
        return apply_outputs(jnp, inputs, for_pressure, Perceptron((*hidden, 1), name="energy")(x))


def train(
    reference: Columns, used: NDArray[np.bool_], grid: Unlabelled, design: Design, seed: int
) -> Ensemble:
    """Fit the rows `used` of `reference`, which holds average atoms with their true pressures and energies.

    The other rows stay in the arrays, never drawn, so that every fold runs the same compiled code.
    """
    z, inputs = describe(reference)
    mean, deviation = inputs.features[used].mean(axis=0), inputs.features[used].std(axis=0) + 1e-9
    both = np.vstack([inputs.features[used], grid.inputs.features])
    scaling = np.array([mean, deviation, both.min(axis=0), both.max(axis=0)])
    known = np.unique(z)  # an element that is left out keeps its column, which no state then sets
    known[~np.isin(known, z[used])] = 0

    def prepared(each: Inputs) -> Inputs:
        return each._replace(features=(each.features - mean) / deviation, energy=0 * each.energy)

    true_energy = reference["true_energy_Ha"]
    labelled = Labelled(
        prepared(inputs),
        np.log(pressure_times_volume(reference)),
        np.nan_to_num(true_energy - inputs.energy),
        np.isfinite(true_energy) / energy_unit(reference),
    )
    grid = grid._replace(
        inputs=prepared(grid.inputs), slopes=grid.slopes._replace(features=grid.slopes.features / deviation)
    )
    data = jax.tree.map(jnp.asarray, ((labelled, identity(z, known)), (grid, identity(grid.z, known))))
    random = np.random.default_rng(seed)

    def batches(chances: Floats, size: int) -> tuple[Any, Any]:
        rows = random.choice(len(chances), (design.steps, size), p=chances / chances.sum())
        return rows, random.random(rows.shape) >= design.anonymous

    members = [
        _train_member(
            design,
            jax.random.key(random.integers(2**31)),
            data,
            (batches(used.astype(float), _LABELLED_BATCH), batches(grid.chance, _UNLABELLED_BATCH)),
        )["params"]
        for _ in range(design.members)
    ]
    stacked = jax.tree.map(lambda *each: np.array(each, dtype=float), *members)

    def layers(name: str) -> Layers:
        return [(layer["kernel"], layer["bias"]) for _, layer in sorted(stacked[name].items())]

    return Ensemble(known, scaling, layers("pressure"), layers("energy"))


@partial(jax.jit, static_argnums=0)
def _train_member(design: Design, key: jax.Array, data: Any, batches: Any) -> Any:
    network = Correction(design.width)
    (labelled, flags), _ = data
    start = network.init(key, labelled.inputs, flags)
    for each in start["params"].values():  # an element starts as any other
        each["Dense_0"]["kernel"] = each["Dense_0"]["kernel"].at[-flags.shape[1] :].set(0)
    rate = optax.warmup_cosine_decay_schedule(
        0, design.learning_rate, design.steps // 20, design.steps, design.learning_rate / 500
    )
    optimiser = optax.adamw(rate, b2=0.99, weight_decay=design.weight_decay)

    def draw(source: Any, rows: jax.Array, named: jax.Array) -> tuple[Any, jax.Array]:
        states, flags = jax.tree.map(lambda values: values[rows], source)
        return states, flags * named[:, None]

    def loss(parameters: Any, batch: Any) -> jax.Array:
        predict = partial(network.apply, parameters)
        inconsistency, instability = _violations(predict, *draw(data[1], *batch[1]))
        misfit = _misfit(predict, *draw(data[0], *batch[0]))
        return misfit + design.consistency * inconsistency + design.stability * instability

    def step(state: Any, batch: Any) -> tuple[Any, None]:
        parameters, moments = state
        updates, moments = optimiser.update(jax.grad(loss)(parameters, batch), moments, parameters)
        return (optax.apply_updates(parameters, updates), moments), None

    return jax.lax.scan(step, (start, optimiser.init(start)), batches)[0][0]


def _misfit(predict: Any, states: Labelled, flags: jax.Array) -> jax.Array:
    """The mean relative error of the pressure and of the energy."""
    log_pv, energy = predict(states.inputs, flags)
    energy_error = (energy - states.energy) * states.energy_weight
    return jnp.mean(_size(log_pv - states.log_pv, 0.003) + _size(energy_error, 0.003))


def _violations(predict: Any, states: Unlabelled, flags: jax.Array) -> tuple[jax.Array, jax.Array]:
    """How far dE/dV = T dP/dT - P fails, and how far the response leaves its bounds.

    The bounds: ln P rises at least 0.4 times as fast as ln(density), P rises with T, and the heat capacity
    is at least the ions' 3/2 and not far above the average atom's.
    """
    (log_pv, _), derivative = jax.linearize(lambda inputs: predict(inputs, flags), states.inputs)
    log_pv_slopes, energy_slopes = jax.vmap(derivative, in_axes=1)(states.slopes)
    # Slopes by ln(density) and by ln T: of ln(P V), and of E.
    (stiffness, heating), (compressing, warming) = log_pv_slopes, energy_slopes
    pv = jnp.exp(jax.lax.stop_gradient(log_pv))
    # The energy adapts to the pressure. Only where the baseline's energy is good may it pull back.
    pull = 0.5 * (1 - states.inputs.cold)
    residual = compressing + pv * (pull * heating + (1 - pull) * jax.lax.stop_gradient(heating) - 1)
    most_warming = 2 * states.slopes.energy[:, 1] + 6 * states.temperature
    excess = (
        nn.relu(-0.6 - stiffness)
        + nn.relu(0.3 * states.temperature / (pv + states.temperature) - heating)
        + (nn.relu(1.5 * states.temperature - warming) + nn.relu(warming - most_warming)) / (0.3 * pv + 0.02)
    )
    return jnp.mean(_size(residual / (pv + 0.02), 0.02)), jnp.mean(excess)


def _size(error: jax.Array, rounding: float) -> jax.Array:
    """The absolute value, rounded off at zero."""
    return jnp.sqrt(error**2 + rounding**2)
