"""`fit_pair` on potentials of other shapes and sizes, scored between their points, against refitted SAAP.

    python benchmarks/pair_unseen.py

Both have at most 6 parameters. Noise is Gaussian, in per cent of max(|V|, 0.1 eps), and E is against the
noiseless curve. `hfd` helped to set the roughness prior, and all helped to weigh the guide, which acts on up
to 20 points. The exit status is 1 if the median ratio to SAAP's E without noise is over half, or if time
grows faster than the points.
"""

import sys
import time

import numpy as np
from scipy.special import gammainc

from warmdense.pair.api import fit_pair
from warmdense.pair.classical import matched
from warmdense.pair.properties import error_percent, error_scale, find_well


def hfd(x):
    """Aziz's HFD-B form, whose damping switches on at x = 1.4."""
    damping = np.exp(-(np.maximum(1.4 / x - 1, 0) ** 2))
    return 2.3e5 * np.exp(-10.8 * x - 1.8 * x**2) - damping * (1.1 / x**6 + 0.56 / x**8 + 0.35 / x**10)


def tang_toennies(x):
    """A soft wall and large higher dispersion, as in an alkaline-earth dimer."""
    tail = sum(gammainc(n + 1, 7.0 * x) * c / x**n for n, c in ((6, 1.9), (8, 2.2), (10, 2.9), (12, 4.0)))
    return 1500 * np.exp(-7.0 * x) - tail


def extended_morse(x):
    return (1 - np.exp(-(3.4 + 0.5 * (x**3 - 1) / (x**3 + 1)) * (x - 1))) ** 2 - 1


def varshni(x):
    return (1 - np.exp(-1.6 * (x**2 - 1)) / x) ** 2 - 1


def buffered(x):
    """Halgren's 14-7."""
    return (1.07 / (x + 0.07)) ** 7 * (1.12 / (x**7 + 0.12) - 2)


def morse_with_tail(x):
    return np.exp(-13 * (x - 1)) - 1.7 * np.exp(-6.5 * (x - 1)) - 0.6 / (x**6 + 1)


def pirani(x):
    """The improved Lennard-Jones form, whose exponent grows with distance."""
    n = 8 + 4 * x**2
    return (6 * x**-n - n * x**-6) / (n - 6)


# Each with its units of distance in angstrom and of energy in kelvin.
POTENTIALS = {
    hfd: (3.2, 70),
    tang_toennies: (4.3, 1500),
    extended_morse: (2.0, 29_000),
    varshni: (0.9, 60_000),
    buffered: (3.9, 25),
    pirani: (3.5, 110),
    morse_with_tail: (6.0, 3),
}
SAMPLES = ((12, 0.0), (30, 0.0), (30, 1.0))


def main():
    random, ratios = np.random.default_rng(7), []
    print("potential,points,noise_percent,parameters,E_percent,SAAP_E_percent")
    for shape, (length, energy) in POTENTIALS.items():

        def truth(r, shape=shape, length=length, energy=energy):
            return energy * shape(r / length)

        well = find_well(truth, 0.4 * length, 3 * length)
        between = np.geomspace(0.7, 3.2, 500) * well.sigma_angstrom
        for points, noise in SAMPLES:
            r = np.geomspace(between[0], between[-1], points)
            v = truth(r) + noise / 100 * error_scale(truth(r), well.depth_K) * random.normal(size=points)
            fit, saap = fit_pair(r, v), matched(well)["SAAP"].refit(r, v, well.depth_K, 8, 1)
            ours, theirs = (
                error_percent(m.energy(between), truth(between), well.depth_K) for m in (fit, saap)
            )
            print(f"{shape.__name__},{points},{noise},{fit.parameters},{ours:.2g},{theirs:.2g}", flush=True)
            ratios += [ours / theirs] * (noise == 0)
    median = np.median(ratios)
    print(f"without noise, E is {median:.3f} of SAAP's (median)")

    seconds = []
    for points in (100, 1000, 10_000):
        r, start = np.geomspace(2.2, 10, points), time.process_time()
        fit_pair(r, 70 * hfd(r / 3.2))
        seconds.append(time.process_time() - start)
        print(f"{points} points: {seconds[-1]:.1f} CPU seconds")
    return int(median > 0.5 or max(np.divide(seconds[1:], seconds[:-1])) > 10)


if __name__ == "__main__":
    sys.exit(main())
