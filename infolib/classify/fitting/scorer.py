"""A fitted linear score: an intercept plus a coefficient for each term."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from infolib.classify.fitting.design import Design
from infolib.classify.fitting.digits import precise
from infolib.classify.fitting.predictors import INTERCEPT, NumericPredictor, Predictor, term_names
from infolib.data.columns import Floats

Z_95 = 1.959963984540054


@dataclass(frozen=True, eq=False)
class Scorer:
    intercept: float
    parts: tuple[tuple[Predictor, Floats], ...]  # a redundant term's coefficient is 0

    @property
    def typical_score(self) -> float:
        """The score with each number at its mean and each label at its reference level."""
        return self.intercept + math.fsum(b[0] * p.mean for p, b in self.parts if isinstance(p, NumericPredictor))

    def scores(self, data: pd.DataFrame) -> Floats:
        # A matrix product rounds differently from row to row, which would split ties.
        scores = np.full(len(data), self.typical_score)
        for predictor, coefficients in self.parts:
            scores += predictor.shift(data, coefficients)
        return scores

    def minus(self, other: "Scorer") -> "Scorer":
        parts = tuple((p, ours - theirs) for (p, ours), (_, theirs) in zip(self.parts, other.parts, strict=True))
        return Scorer(self.intercept - other.intercept, parts)

    @property
    def digits(self) -> int:
        """Significant digits that give the scores to about five decimals, even when large terms cancel."""
        reach = (abs(b[0]) * max(-p.lowest, p.highest) for p, b in self.parts if isinstance(p, NumericPredictor))
        return min(15, max(7, 5 + len(f"{max([abs(self.intercept), *reach]):.0f}")))

    def __str__(self) -> str:
        return " ".join([precise(self.intercept, self.digits), *self._written_terms(self.digits)])

    def _written_terms(self, digits: int) -> Iterator[str]:
        for predictor, coefficients in self.parts:
            for term, value in zip(term_names(predictor), coefficients, strict=True):
                factor = term if isinstance(predictor, NumericPredictor) else f"[{term}]"
                if value:
                    yield f"{'−' if value < 0 else '+'} {precise(abs(value), digits)} × {factor}"


def scorer_of(design: Design, coefficients: Floats) -> Scorer:
    """The score in the user's units, from coefficients of the design's matrix."""
    estimates = np.zeros(len(design.kept))
    estimates[design.kept] = design.estimates(coefficients)
    parts, start = [], 1
    for predictor in design.predictors:
        terms = slice(start, start := start + len(predictor.terms))
        if design.kept[terms].any():
            parts.append((predictor, estimates[terms]))
    return Scorer(float(estimates[0]), tuple(parts))


def coefficient_table(design: Design, coefficients: Floats, covariance: Floats, odds_ratios: bool) -> pd.DataFrame:
    """Estimates in the user's units, with Wald tests and 95% intervals."""
    from scipy.special import ndtr

    estimates = design.estimates(coefficients)
    errors = np.sqrt(((design.to_user_units @ covariance) * design.to_user_units).sum(axis=1))
    z, lower, upper = estimates / errors, estimates - Z_95 * errors, estimates + Z_95 * errors
    table = {"estimate": estimates, "std_error": errors, "z": z, "p_value": 2 * ndtr(-np.abs(z))}
    table |= {"lower": lower, "upper": upper}
    if odds_ratios:
        with np.errstate(over="ignore"):
            table |= {"odds_ratio": np.exp(estimates), "ratio_lower": np.exp(lower), "ratio_upper": np.exp(upper)}
    terms = [INTERCEPT, *(term for predictor in design.predictors for term in predictor.terms)]
    index = pd.Index([term for term, kept in zip(terms, design.kept, strict=True) if kept], name="term")
    return pd.DataFrame(np.column_stack(list(table.values())), index=index, columns=list(table))
