"""The climb to a fit, one step of Newton's method at a time."""

import math
from dataclasses import dataclass
from itertools import islice

import pandas as pd

from infolib.classify.fitting.design import Design, build_design
from infolib.classify.fitting.firth import firth_climb, firth_start
from infolib.classify.fitting.likelihood import Binomial
from infolib.classify.fitting.maximise import climb
from infolib.classify.fitting.predictors import CategoricalPredictor
from infolib.classify.fitting.scorer import Scorer, scorer_of
from infolib.classify.links import LINKS
from infolib.classify.logistic import LogisticFit
from infolib.data.columns import Floats

MOST_STEPS = 60


@dataclass(frozen=True)
class Iteration:
    scorer: Scorer
    log_likelihood: float
    objective: float  # what is being climbed: the log-likelihood, plus the penalty in Firth's fit


def fit_iterations(fit: LogisticFit, data: pd.DataFrame) -> tuple[Iteration, ...]:
    """Repeat a fit on its data from all-zero coefficients, until a step would gain less than a billionth.

    If zero leads to another peak of Firth's likelihood than the fit's, the steps begin where the fit began.

    >>> from infolib import fit_logistic
    >>> coins = pd.DataFrame({"heads": [1, 1, 1, 0]})
    >>> [round(step.scorer.intercept, 3) for step in fit_iterations(fit_logistic(coins, target="heads"), coins)]
    [0.0, 1.0, 1.096, 1.099]
    """
    counts = fit.outcome.counts(data)
    used = fit.linear_score(data).notna().to_numpy() & counts.any(axis=0)
    counts = counts.compress(used, axis=1)
    reference = {each.column: each.typical for each in fit.inputs if isinstance(each, CategoricalPredictor)}
    design = build_design(data, fit.predictors, used, counts.sum(axis=0), reference)
    likelihood = Binomial(design.matrix, counts, LINKS[fit.link])
    steps = _climbed(design, likelihood, likelihood.zero, fit.firth)
    if fit.firth and not math.isclose(steps[-1].log_likelihood, fit.log_likelihood, abs_tol=1e-3):
        return _climbed(design, likelihood, firth_start(likelihood), fit.firth)
    return steps


def _climbed(design: Design, likelihood: Binomial, start: Floats, firth: bool) -> tuple[Iteration, ...]:
    path = firth_climb(likelihood, start) if firth else climb(likelihood.at, start)
    steps = []
    for point, step in islice(path, MOST_STEPS):
        height = likelihood.at(point.coefficients).height if firth else point.height
        steps.append(Iteration(scorer_of(design, point.coefficients), height, point.height))
        if step @ point.gradient / 2 < 1e-9:
            break
    return tuple(steps)
