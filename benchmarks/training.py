"""Networks trained per CPU second: warmdense against Keras, on the same networks and data.

    python benchmarks/training.py --keras-python PATH   # the Python of envs/keras.yaml

The networks are drawn from the windows of Callow et al., Table 4, with one and two hidden layers in turn, and
the table has the size of one of their inner training sets. Each trainer runs in a fresh process on one core,
with nothing cached. Its clock starts after its imports, and so includes compiling. The exit status is 1 below
30 times Keras.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from functools import partial

import numpy as np

ROWS, FEATURES, FOLDS, TARGET = 1395, 9, 5, 30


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


def warmdense_trainer(together=1):
    """One network at a time; or several together, as the search trains a trial's folds."""
    from warmdense.learning.fitting import Schedule, fit_layers
    from warmdense.learning.network import forward
    from warmdense.learning.training import dedicate_process

    dedicate_process()

    def train(x, y, *recipe):
        networks = fit_layers([(x, y)] * together, Schedule(*recipe), np.random.default_rng(0))
        return [forward(layers, x, "relu") for layers in networks]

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
        return [model(x).numpy()]

    return train


OURS = {"warmdense": warmdense_trainer, "warmdense-folds": partial(warmdense_trainer, FOLDS)}
PEERS = {"keras": keras_trainer, "keras-tuned": partial(keras_trainer, tuned=True)}


def measure(name, count, rows):
    """In the child process: the CPU seconds a network, and the networks' mean loss."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    train = (OURS | PEERS)[name]()
    x, y, networks = workload(count, rows)
    start = time.process_time()
    losses = [float(np.abs(each[:, 0] - y).mean()) for network in networks for each in train(x, y, *network)]
    print(json.dumps([(time.process_time() - start) / len(losses), np.mean(losses)]))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--keras-python", default=sys.executable)
    parser.add_argument("--networks", type=int, default=2)
    parser.add_argument("--rows", type=int, default=ROWS)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--child", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        return measure(options.child, options.networks, options.rows)

    def run(name):
        python = options.keras_python if name in PEERS else sys.executable
        sizes = [f"--networks={options.networks}", f"--rows={options.rows}"]
        environment = os.environ | {"TF_CPP_MIN_LOG_LEVEL": "2"}
        printed = subprocess.check_output([python, __file__, f"--child={name}", *sizes], env=environment)
        return json.loads(printed.splitlines()[-1])

    results = {name: run(name) for name in (*OURS, *options.peers)}
    ours = results["warmdense"][0]
    print(f"{options.networks} networks on {options.rows} rows")
    print(f"{'':18}{'CPU s each':>12}{'ratio':>9}{'loss':>9}")
    for name, (seconds, loss) in results.items():
        print(f"{name:18}{seconds:12.2f}{seconds / ours:9.2f}{loss:9.4f}")
    return int("keras" in results and results["keras"][0] < TARGET * ours)


if __name__ == "__main__":
    sys.exit(main())
