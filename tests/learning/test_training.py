"""The compiled trainer against the same network in Flax, trained by Optax's Adam."""

import flax.linen as nn
import jax
import numpy as np
import optax
import pytest

from warmdense.learning.training import Trainer


class Perceptron(nn.Module):
    hidden: tuple

    @nn.compact
    def __call__(self, values):
        for units in self.hidden:
            values = nn.relu(nn.Dense(units)(values))
        return nn.Dense(1)(values)[:, 0]


# Sizes on and off the vector width, wider than one tile, and a last batch that is short.
@pytest.mark.parametrize(
    ("features", "hidden", "batch"),
    [(3, (20,), 23), (13, (80, 47), 20), (16, (64, 32), 60), (18, (97, 5, 17), 7)],
)
def test_follows_flax_and_optax_step_for_step(features, hidden, batch):
    random = np.random.default_rng(0)
    inputs = random.normal(size=(60, features))
    # Off centre: where a batch's signs cancel exactly, Adam would magnify the round-off that is left.
    targets = 1 + np.sin(inputs.sum(axis=1))
    trainer = Trainer(inputs, targets, hidden, batch, 1e-3, random)
    start = trainer.run(0)
    parameters = {f"Dense_{n}": {"kernel": w, "bias": b} for n, (w, b) in enumerate(start)}
    adam = optax.adam(1e-3, eps=1e-7)
    state = adam.init(parameters)

    @jax.jit
    def step(parameters, state, x, y):
        gradient = jax.grad(lambda p: abs(Perceptron(hidden).apply({"params": p}, x) - y).mean())(parameters)
        updates, state = adam.update(gradient, state)
        return optax.apply_updates(parameters, updates), state

    for _ in range(5):
        for rows in np.split(trainer.order, range(batch, 60, batch)):
            parameters, state = step(parameters, state, inputs[rows], targets[rows])
        layers = trainer.run(1)
        for n, (weights, bias) in enumerate(layers):
            np.testing.assert_allclose(weights, parameters[f"Dense_{n}"]["kernel"], atol=1e-5, rtol=0)
            np.testing.assert_allclose(bias, parameters[f"Dense_{n}"]["bias"], atol=1e-5, rtol=0)
    assert abs(layers[0][0] - start[0][0]).max() > 3e-3


def test_each_epoch_visits_every_sample_in_a_new_order():
    trainer = Trainer(np.ones((6, 2)), np.ones(6), (4,), 4, 1e-3, np.random.default_rng(1))
    visits = np.zeros((6, 6))
    for _ in range(3000):
        trainer.run(1)
        visits[np.arange(6), trainer.order] += 1
    assert (visits.sum(axis=0) == 3000).all()
    assert abs(visits - 500).max() < 80
