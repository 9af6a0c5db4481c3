"""The 90 % intervals: a sum in quadrature of the signs of error, weighted to cover left-out elements."""

import numpy as np

from warmdense.arrays import Floats
from warmdense.eos.correction import Estimate
from warmdense.eos.features import Inputs

COVERAGE = 0.9
SHAPE = (2, 4)  # of the weights: (quantity, sign)


def signs(inputs: Inputs, estimate: Estimate) -> Floats:
    """The signs of error in ln P and in E, as (quantity, state, sign).

    They are the members' disagreement, the size of the correction, how cold the state is (and how nearly
    its pressure's terms cancel), and a floor.
    """
    pv, fade, cold = np.exp(estimate.log_pv), inputs.fade, inputs.cold
    cancelling = np.sqrt(np.exp(inputs.log_kinetic) / pv)
    scale = inputs.energy_scale
    return np.array(
        [
            [estimate.log_pv_spread, fade, fade * cold * cancelling, np.ones_like(pv)],
            [estimate.energy_spread, scale, cold * scale / (pv + 0.05), pv],
        ]
    ).transpose(0, 2, 1)


def half_width(signs: Floats, weights: Floats) -> Floats:
    return np.sqrt(np.sum((signs * weights[..., None, :]) ** 2, axis=-1))


def calibrate(signs: Floats, errors: Floats) -> Floats:
    """The weights that cover these errors, of which any may be NaN."""
    return np.array([_regress(s[~np.isnan(e)], e[~np.isnan(e)]) for s, e in zip(signs, errors, strict=True)])


def _regress(signs: Floats, errors: Floats) -> Floats:
    """Quantile regression of ln |error|, which treats all sizes of error alike."""
    from scipy.optimize import minimize

    observed = np.log(np.abs(errors) + 1e-12)

    def pinball(log_weights: Floats) -> float:
        excess = observed - np.log(half_width(signs, np.exp(log_weights)))
        return float(np.mean(np.maximum(COVERAGE * excess, (COVERAGE - 1) * excess)))

    start = np.log(np.median(np.abs(errors)) / np.mean(signs, axis=0))
    return np.exp(minimize(pinball, start, method="Nelder-Mead", options={"fatol": 1e-8, "xatol": 1e-3}).x)
