"""Finding the top of a log-likelihood, and proving on the way that it has one."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from infolib.classify.fitting.likelihood import Likelihood, Point
from infolib.data.columns import Floats
from infolib.errors import InputError

PILOT_ROWS = 20_000
SHORT_STEP = 0.02  # in linear score
UNSETTLED = (
    "The fit did not settle: the predictors very nearly separate the classes or repeat each other. "
    "Choose fewer predictors, or look for wild values."
)


def climb(evaluate: Callable[[Floats], Point], start: Floats, capped: bool = False) -> Iterator[tuple[Point, Floats]]:
    """Newton's method: each point, and the full step from it. A step that would go downhill is halved.

    `capped` also shortens a step much longer than the coefficients themselves, as from a nearly flat stretch.
    """
    point = evaluate(start)
    while True:
        try:
            step = np.linalg.solve(point.curvature, point.gradient).astype(float)
        except np.linalg.LinAlgError:
            return
        yield point, step
        if capped:
            step = step / max(1, np.abs(step).max() / (5 + np.abs(point.coefficients).max()))
        # At the very top, rounding can make a good step look slightly downhill.
        slack = 1e-13 * abs(point.height) + (1e-5 if step @ point.gradient < 1e-5 else 0)
        for halvings in range(60):
            with np.errstate(all="ignore"):
                trial = evaluate(point.coefficients + step / 2**halvings)
            if trial.height >= point.height - slack:
                break
        else:
            return
        point = trial


def approach(likelihood: Likelihood, start: Floats, most_steps: int) -> Floats | None:
    """Coefficients close to the maximum, or None if the steps stay long.

    A short Newton step proves that the classes overlap: the residuals that it predicts keep their signs and sum to
    zero against every term, which no separated data allow (Stiemke's lemma).
    """
    near = _first_short_step(likelihood, start, most_steps)
    return near[0].coefficients + near[1] if near and _can_be_trusted(near[0].curvature) else None


def _first_short_step(likelihood: Likelihood, start: Floats, most_steps: int) -> tuple[Point, Floats] | None:
    for point, step in islice(climb(likelihood.at, start), most_steps):
        if likelihood.largest_score(step) < SHORT_STEP:
            return point, step
    return None


def _can_be_trusted(curvature: Floats) -> bool:
    smallest, *_, largest = np.repeat(np.linalg.eigvalsh(curvature), 2)
    return bool(smallest > 1e-11 * largest)


def pilot_estimate(likelihood: Likelihood, most_steps: int = 15) -> Floats | None:
    """A start from evenly spaced rows. If they overlap then so do all the rows; None leaves that open."""
    stride = 1 + likelihood.matrix.shape[1] // max(PILOT_ROWS, 200 * len(likelihood.zero))
    # An odd stride does not lock on to rows that alternate between the classes.
    return approach(likelihood.thinned(stride | 1), likelihood.zero, most_steps)


def maximum_likelihood(likelihood: Likelihood, start: Floats | None) -> Point:
    """The maximum, for classes that overlap. statsmodels never shortens a step, so it starts where none is long."""
    from statsmodels.base.model import LikelihoodModel

    near = _first_short_step(likelihood, likelihood.zero if start is None else start, most_steps=200)
    if near is None:
        raise InputError(UNSETTLED)
    point = near[0]

    def at(coefficients: Floats) -> Point:
        nonlocal point
        if not np.array_equal(point.coefficients, coefficients):
            point = likelihood.at(coefficients)
        return point

    # statsmodels' own Logit, Probit and MNLogit take no counts, so it is handed the likelihood that does.
    model = LikelihoodModel(likelihood.counts[0], hasconst=False)
    model.loglike = lambda coefficients: at(coefficients).height
    model.score = lambda coefficients: at(coefficients).gradient
    model.hessian = lambda coefficients: -at(coefficients).curvature
    tolerance = 1e-6 * (1 + np.abs(point.coefficients).max())  # of the last step; the error left is about its square
    try:
        result = model.fit(point.coefficients, tol=tolerance, ridge_factor=0, disp=False, warn_convergence=False)
    except np.linalg.LinAlgError as error:
        raise InputError(UNSETTLED) from error
    if not (result.mle_retvals["converged"] and np.isfinite(result.params).all()):
        raise InputError(UNSETTLED)
    return at(result.params)
