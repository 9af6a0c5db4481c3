"""Networks trained per CPU second: warmdense against Keras and JAX, on the same networks and data.

    python benchmarks/training.py --keras-python PATH   # the Python of envs/keras.yaml

The networks are drawn from the windows of Callow et al., Table 4, and the table has the size of one of
their inner training sets. Each trainer runs in a fresh process on one core, with nothing cached. Its
clock starts after its imports, and so includes compiling. The exit status is 1 below 30 times Keras.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial

import numpy as np

ROWS, FEATURES, TARGET = 1395, 9, 30


def workload(count, rows):
    random = np.random.default_rng(0)
    networks = []
    for n in range(count):
        first = int(random.integers(20, 81))
        hidden = [first, round(first * random.uniform(0.5, 1))][: 1 + n % 2]
        epochs, batch = int(random.integers(1000, 2001)), int(random.integers(20, 61))
        networks.append((hidden, epochs, batch, random.uniform(1e-4, 1e-3)))
    x = random.normal(size=(rows, FEATURES)).astype(np.float32)
    return x, np.tanh(x[:, 0] * x[:, 1]) + x[:, 2], networks


def warmdense_trainer():
    from warmdense.learning.training import Trainer

    def train(x, y, hidden, epochs, batch, rate):
        *layers, (weights, bias) = Trainer(x, y, hidden, batch, rate, np.random.default_rng(0)).run(epochs)
        for w, b in layers:
            x = np.maximum(x @ w + b, 0)
        return x @ weights + bias

    return train


def keras_trainer(tuned=False):
    """As the paper calls it; or tuned, with XLA and all the epochs in one stream of 1000 steps a call."""
    import keras
    import tensorflow as tf

    def train(x, y, hidden, epochs, batch, rate):
        layers = [keras.layers.Dense(units, "relu") for units in hidden]
        model = keras.Sequential([keras.Input((FEATURES,)), *layers, keras.layers.Dense(1)])
        options = {"jit_compile": True, "steps_per_execution": 1000} if tuned else {}
        model.compile(keras.optimizers.Adam(rate), "mean_absolute_error", **options)
        if tuned:
            order = np.random.default_rng(0).permuted(np.tile(np.arange(len(y)), (epochs, 1)), axis=1).ravel()
            rows = order[: order.size // batch * batch].reshape(-1, batch)
            model.fit(tf.data.Dataset.from_tensor_slices((x[rows], y[rows])), shuffle=False, verbose=0)
        else:
            model.fit(x, y, batch_size=batch, epochs=epochs, verbose=0)
        return model(x).numpy()

    return train


def jax_trainer():
    """Flax and Optax, with the whole run in one compiled scan."""
    import flax.linen as nn
    import jax
    import optax

    def train(x, y, hidden, epochs, batch, rate):
        model = nn.Sequential(
            [part for units in hidden for part in (nn.Dense(units), nn.relu)] + [nn.Dense(1)]
        )
        adam, inputs, targets = optax.adam(rate, eps=1e-7), jax.numpy.asarray(x), jax.numpy.asarray(y)

        def step(carry, rows):
            weights, state = carry
            gradient = jax.grad(lambda w: abs(model.apply(w, inputs[rows])[:, 0] - targets[rows]).mean())(
                weights
            )
            updates, state = adam.update(gradient, state)
            return (optax.apply_updates(weights, updates), state), None

        @jax.jit
        def run(batches):
            weights = model.init(jax.random.key(0), inputs)
            return model.apply(jax.lax.scan(step, (weights, adam.init(weights)), batches)[0][0], inputs)

        order = np.random.default_rng(0).permuted(np.tile(np.arange(len(y)), (epochs, 1)), axis=1).ravel()
        return np.asarray(run(order[: order.size // batch * batch].reshape(-1, batch)))

    return train


TRAINERS = {
    "warmdense": warmdense_trainer,
    "keras": keras_trainer,
    "keras-tuned": partial(keras_trainer, tuned=True),
    "jax": jax_trainer,
}


def measure(name, count, rows):
    """In the child process: the CPU seconds of all the networks, and their mean loss."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    train = TRAINERS[name]()
    x, y, networks = workload(count, rows)
    start = time.process_time()
    losses = [float(np.abs(train(x, y, *network)[:, 0] - y).mean()) for network in networks]
    print(json.dumps([time.process_time() - start, np.mean(losses)]))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--keras-python", default=sys.executable)
    parser.add_argument("--networks", type=int, default=6)
    parser.add_argument("--rows", type=int, default=ROWS)
    parser.add_argument("--peers", nargs="*", choices=list(TRAINERS)[1:], default=list(TRAINERS)[1:])
    parser.add_argument("--child", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        return measure(options.child, options.networks, options.rows)

    with tempfile.TemporaryDirectory() as cache:

        def run(name):
            python = options.keras_python if name.startswith("keras") else sys.executable
            command = [
                python,
                __file__,
                f"--child={name}",
                f"--networks={options.networks}",
                f"--rows={options.rows}",
            ]
            environment = os.environ | {"NUMBA_CACHE_DIR": cache, "TF_CPP_MIN_LOG_LEVEL": "2"}
            done = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True)
            return json.loads(done.stdout.splitlines()[-1])

        results = {"warmdense": run("warmdense"), "warmdense, compiled before": run("warmdense")}
        results |= {name: run(name) for name in options.peers}
    ours = results["warmdense"][0]
    print(f"{options.networks} networks on {options.rows} rows")
    print(f"{'':28}{'CPU s':>9}{'ratio':>9}{'loss':>9}")
    for name, (seconds, loss) in results.items():
        print(f"{name:28}{seconds:9.2f}{seconds / ours:9.2f}{loss:9.4f}")
    return int("keras" in results and results["keras"][0] < TARGET * ours)


if __name__ == "__main__":
    sys.exit(main())
