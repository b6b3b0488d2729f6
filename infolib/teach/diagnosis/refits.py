"""The fits that other tools make of the same model. They explain a number; none is offered as a result."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

import infolib as il
from infolib.classify.fitting.design import Design, build_design
from infolib.classify.fitting.likelihood import Binomial, Multinomial, Point, weighted_products
from infolib.classify.fitting.maximise import climb
from infolib.classify.fitting.predictors import CategoricalPredictor, positions_among
from infolib.classify.fitting.rows import select_rows
from infolib.classify.fitting.scorer import Scorer, coefficient_table, scorer_of
from infolib.classify.links import LINKS, LOGIT
from infolib.data.columns import Floats, case_counts

AnyFit = il.LogisticFit | il.MultinomialFit


@dataclass(frozen=True, eq=False)
class Refitter:
    """A fit's own rows and terms. Its tables are laid out as the fit's `coefficients` are."""

    fit: AnyFit
    design: Design
    counts: Floats

    @classmethod
    def of(cls, data: pd.DataFrame, fit: AnyFit) -> "Refitter":
        copies = case_counts(data, fit.weights)
        if isinstance(fit, il.LogisticFit):
            counts = fit.outcome.counts(data)
        else:
            is_class = positions_among(fit.classes, data[fit.target]) == np.arange(len(fit.classes))[:, None]
            counts = is_class * (1.0 if copies is None else copies)
        rows = select_rows(data, [fit.target, *fit.predictors, *fit.dropped], counts, copies, [""] * len(counts))
        reference = {each.column: each.typical for each in fit.inputs if isinstance(each, CategoricalPredictor)}
        return cls(fit, build_design(data, fit.predictors, rows.used, rows.counts.sum(axis=0), reference), rows.counts)

    def penalised(self) -> pd.DataFrame:
        return self._table(self._penalised_estimates())

    def penalised_scorer(self) -> Scorer:
        return scorer_of(self.design, self._penalised_estimates())

    def _penalised_estimates(self) -> Floats:
        """scikit-learn's default: maximise ln L − ½ Σ b² over the slopes. Several classes share no baseline there."""
        slopes, n_classes = self.design.to_user_units[1:], len(self.counts)
        is_binary = n_classes == 2
        centring = np.eye(n_classes - 1) - (0 if is_binary else 1 / n_classes)
        penalty = np.kron(centring, slopes.T @ slopes)
        matrix = self.design.matrix
        likelihood = Binomial(matrix, self.counts, LOGIT) if is_binary else Multinomial(matrix, self.counts)

        def penalised(b: Floats) -> Point:
            point, pull = likelihood.at(b), penalty @ b
            return Point(b, point.height - float(b @ pull) / 2, point.gradient - pull, point.curvature + penalty)

        estimates = likelihood.zero if self.fit.separated else self._own_estimates()
        for point, step in islice(climb(penalised, estimates), 100):
            estimates = point.coefficients + step
            if step @ point.gradient < 1e-9:
                break
        return (centring @ estimates.reshape(n_classes - 1, -1)).ravel()

    def observed_information(self) -> pd.DataFrame:
        estimates = self._own_estimates()
        curvature = Binomial(self.design.matrix, self.counts, LINKS["probit"]).at(estimates).curvature
        return self._table(estimates, curvature)

    def least_squares(self) -> pd.DataFrame:
        """A straight line through the 0s and 1s."""
        return self._table(self._weighted_line(self.counts[1] / self.counts.sum(axis=0), self.counts.sum(axis=0)))

    def least_squares_on_logits(self) -> pd.DataFrame:
        """A straight line through the logits of the groups that have one."""
        has_logit = self.counts.all(axis=0)
        logits = np.diff(np.log(np.where(has_logit, self.counts, 1)), axis=0)[0]
        return self._table(self._weighted_line(logits, has_logit.astype(float)))

    def where_r_stops(self) -> pd.DataFrame:
        """What R's glm prints for separated classes: its 25th step, or the first that hardly changes the deviance."""
        cases, tiny = self.counts.sum(axis=0), np.finfo(float).eps
        rates = self.counts[1] / cases
        chances = (self.counts[1] + 0.5) / (cases + 1)
        scores, deviance = LOGIT.score_of(chances), np.inf
        for _ in range(25):
            slopes = np.where(np.abs(scores) > 30, tiny, np.exp(-np.abs(scores)) / (1 + np.exp(-np.abs(scores))) ** 2)
            weights = cases * slopes**2 / (chances * (1 - chances))
            estimates = self._weighted_line(scores + (rates - chances) / slopes, weights)
            scores = estimates @ self.design.matrix
            chances = np.where(np.abs(scores) > 30, np.where(scores > 0, 1 - tiny, tiny), LOGIT.probability(scores))
            expected = cases * np.array([1 - chances, chances])
            earlier, deviance = deviance, 2 * (self.counts * np.log(np.maximum(self.counts, tiny) / expected)).sum()
            if abs(deviance - earlier) < 1e-8 * (abs(deviance) + 0.1):
                break
        return self._table(estimates, weighted_products(self.design.matrix, weights))

    def _weighted_line(self, values: Floats, weights: Floats) -> Floats:
        roots = np.sqrt(weights)
        return np.asarray(np.linalg.lstsq((self.design.matrix * roots).T, values * roots)[0], dtype=float)

    def _own_estimates(self) -> Floats:
        in_user_units = self.fit.coefficients["estimate"].to_numpy().reshape(len(self.counts) - 1, -1)
        return np.asarray(np.linalg.solve(self.design.to_user_units, in_user_units.T).T.ravel(), dtype=float)

    def _table(self, estimates: Floats, information: Floats | None = None) -> pd.DataFrame:
        n_terms = len(self.design.matrix)
        covariance = np.full((n_terms, n_terms), np.nan)
        if information is not None:
            covariance[:] = np.linalg.pinv(information)
        with np.errstate(all="ignore"):
            tables = [coefficient_table(self.design, own, covariance, True) for own in estimates.reshape(-1, n_terms)]
        return pd.concat(tables).set_axis(self.fit.coefficients.index)
