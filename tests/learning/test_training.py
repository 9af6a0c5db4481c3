"""The Flax network, the NumPy forward pass and the trainer, against each other and a plain Optax loop."""

import jax
import numpy as np
import optax
import pytest
import xarray as xr

from warmdense.errors import ConvergenceError
from warmdense.learning import fitting
from warmdense.learning.fitting import Schedule, fit_layers, shuffled_batches
from warmdense.learning.network import forward, glorot_layers, loaded_layers, stored_layers
from warmdense.learning.training import Perceptron, Trainer, as_layers, as_variables


@pytest.mark.parametrize("activation", ["relu", "tanh", "silu"])
def test_numpy_gives_what_flax_gives(activation):
    random = np.random.default_rng(0)
    layers = [(w, random.normal(size=b.shape)) for w, b in glorot_layers((3, 7, 5, 2), random)]
    inputs = 3 * random.normal(size=(11, 3))
    expected = jax.jit(Perceptron((7, 5, 2), activation).apply)(as_variables(layers), inputs)
    np.testing.assert_allclose(forward(layers, inputs, activation), expected, atol=1e-5)


def test_a_stack_is_stored_whole_and_predicts_as_its_networks_do(tmp_path):
    random = np.random.default_rng(0)
    networks = [[(w, b + n) for w, b in glorot_layers((3, 4, 2), random)] for n in range(4)]
    stack = jax.tree.map(lambda *each: np.stack(each), *networks)
    xr.Dataset(stored_layers(stack, "stack")).to_netcdf(tmp_path / "stack.nc")
    loaded = loaded_layers(xr.load_dataset(tmp_path / "stack.nc"), "stack")
    inputs = random.normal(size=(4, 3))
    np.testing.assert_allclose(
        forward(loaded, inputs, "silu"), [forward(n, inputs, "silu") for n in networks]
    )


def test_each_network_of_a_stack_takes_its_own_rows_of_each_table():
    def loss(parameters, batch):
        return sum((parameters[name] - batch[name].mean()) ** 2 for name in batch)

    data = {"a": np.arange(5.0), "b": -np.arange(9.0)}
    trainer = Trainer(loss, optax.sgd(1.0), [{"a": 0, "b": 0}] * 2, data, rate=1e-4)
    steps = 2500  # more than one call of the compiled loop
    trainer.run({"a": np.tile([[[1, 2]], [[4, 4]]], (steps, 1)), "b": np.tile([[[8]], [[3]]], (steps, 1))})
    travelled = 1 - (1 - 2e-4) ** steps
    np.testing.assert_allclose(trainer.parameters["a"], travelled * np.array([1.5, 4]), rtol=2e-5)
    np.testing.assert_allclose(trainer.parameters["b"], travelled * np.array([-8, -3]), rtol=2e-5)


@pytest.mark.parametrize(("hidden", "short_run"), [((20,), 0), ((37, 18), 0), ((37, 18), np.inf)])
def test_padded_networks_train_like_the_small_ones_they_stand_for(hidden, short_run, monkeypatch):
    monkeypatch.setattr(fitting, "_SHORT_RUN", short_run)
    inputs = np.random.default_rng(0).normal(size=(60, 3))
    # Off centre: where a batch's signs cancel exactly, Adam would magnify the round-off that is left.
    targets = 1 + np.sin(inputs.sum(axis=1))
    tables = [(inputs, targets), (inputs[1:], targets[1:])]
    found = fit_layers(tables, Schedule(hidden, 6, 23, 1e-3, averaged_fraction=0.5), np.random.default_rng(1))

    network, adam = Perceptron((*hidden, 1), "relu"), optax.adam(1e-3, eps=1e-7)

    @jax.jit
    def step(variables, state, x, y):
        gradient = jax.grad(lambda v: abs(network.apply(v, x)[:, 0] - y).mean())(variables)
        updates, state = adam.update(gradient, state)
        return optax.apply_updates(variables, updates), state

    random = np.random.default_rng(1)
    starts = [glorot_layers((3, *hidden, 1), random) for _ in tables]
    epochs = shuffled_batches(60, 23, 23, random, 6).reshape(6, 3, 23)
    for (x, y), start, layers in zip(tables, starts, found, strict=True):
        variables, history = as_variables(start), []
        state = jax.jit(adam.init)(variables)
        for epoch in epochs:
            for rows in (batch[batch < len(y)] for batch in epoch):
                variables, state = step(variables, state, x[rows], y[rows])
            history.append(as_layers(variables))
        expected = jax.tree.map(lambda *each: np.mean(each, axis=0), *history[-3:])
        jax.tree.map(lambda a, b: np.testing.assert_allclose(a, b, atol=1e-5, rtol=0), layers, expected)
        assert abs(layers[0][0] - start[0][0]).max() > 3e-3


def test_each_epoch_visits_every_row_in_a_new_order():
    epochs = shuffled_batches(6, 4, 5, np.random.default_rng(1), 3000).reshape(3000, 10)
    orders = epochs[:, [0, 1, 2, 3, 5, 6]]
    assert (epochs[:, [4, 7, 8, 9]] == 6).all()
    assert (np.sort(orders) == np.arange(6)).all()
    assert abs((orders[..., None] == np.arange(6)).sum(axis=0) - 500).max() < 80


def test_a_network_that_diverges_is_no_result():
    with pytest.raises(ConvergenceError, match="diverged"):
        fit_layers([(np.ones((9, 2)), np.ones(9))], Schedule((4,), 9, 3, np.inf), np.random.default_rng(0))
