"""Log-likelihoods with their first two derivatives. `counts` has a row for each class, the baseline first."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from infolib.classify.links import LOGIT, Link
from infolib.data.columns import Floats

BLOCK_ROWS = 8192  # few enough for a block's arrays to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Point:
    """A log-likelihood at some coefficients, with its gradient and minus its matrix of second derivatives."""

    coefficients: Floats
    height: float
    gradient: Floats
    curvature: Floats


@dataclass(frozen=True, eq=False)
class Likelihood(ABC):
    matrix: Floats
    counts: Floats

    @abstractmethod
    def _block(self, coefficients: Floats, matrix: Floats, counts: Floats) -> tuple[float, Floats, Floats]: ...

    def at(self, coefficients: Floats) -> Point:
        height, gradient, curvature = 0.0, np.zeros(len(coefficients)), np.zeros((len(coefficients),) * 2)
        for matrix, counts in self.blocks():
            part = self._block(coefficients, matrix, counts)
            height, gradient, curvature = height + part[0], gradient + part[1], curvature + part[2]
        return Point(coefficients, float(height), gradient, curvature)

    def blocks(self) -> Iterator[tuple[Floats, Floats]]:
        for start in range(0, self.matrix.shape[1], BLOCK_ROWS):
            yield self.matrix[:, start : start + BLOCK_ROWS], self.counts[:, start : start + BLOCK_ROWS]

    def largest_score(self, coefficients: Floats) -> float:
        """The size of the linear score that lies furthest from 0, over all rows and classes."""
        by_class = coefficients.reshape(-1, len(self.matrix))
        return float(np.max([np.abs(by_class @ matrix).max() for matrix, _ in self.blocks()]))

    def thinned(self, stride: int) -> Self:
        return replace(self, matrix=self.matrix[:, ::stride].copy(), counts=self.counts[:, ::stride].copy())

    def information(self, point: Point) -> Floats:
        """The expected information, whose inverse is the covariance of the estimates."""
        return point.curvature

    @property
    def zero(self) -> Floats:
        return np.zeros((len(self.counts) - 1) * len(self.matrix))


@dataclass(frozen=True, eq=False)
class Binomial(Likelihood):
    """Σ successes × ln p + failures × ln(1 − p)"""

    link: Link

    def _block(self, coefficients: Floats, matrix: Floats, counts: Floats) -> tuple[float, Floats, Floats]:
        failures, successes = counts
        scores = coefficients @ matrix
        logs = self.link.log_chances(scores)
        slopes = self.link.slopes(scores, logs)
        bends = self.link.bends(scores, slopes)
        return (
            successes @ logs[0] + failures @ logs[1],
            matrix @ (successes * slopes[0] - failures * slopes[1]),
            weighted_products(matrix, successes * bends[0] + failures * bends[1]),
        )

    def information(self, point: Point) -> Floats:
        return point.curvature if self.link is LOGIT else self.expected_information(point.coefficients)

    def expected_information(self, coefficients: Floats) -> Floats:
        total = np.zeros((len(coefficients),) * 2)
        for matrix, counts in self.blocks():
            scores = coefficients @ matrix
            up, down = self.link.slopes(scores, self.link.log_chances(scores))
            total += weighted_products(matrix, counts.sum(axis=0) * up * down)
        return total


@dataclass(frozen=True, eq=False)
class Multinomial(Likelihood):
    """Σ cases × ln p(class), where p is the softmax of the classes' scores."""

    def _block(self, coefficients: Floats, matrix: Floats, counts: Floats) -> tuple[float, Floats, Floats]:
        n_terms, cases = len(matrix), counts.sum(axis=0)
        logs = log_softmax(np.vstack([np.zeros(n_terms), coefficients.reshape(-1, n_terms)]) @ matrix)
        chances = np.exp(logs[1:])
        expected = cases * chances
        spread = ((chances * np.sqrt(cases))[:, None] * matrix).reshape(len(coefficients), -1)
        curvature = -(spread @ spread.T)
        for position, weights in enumerate(expected * -np.expm1(logs[1:])):
            own = slice(position * n_terms, (position + 1) * n_terms)
            curvature[own, own] = weighted_products(matrix, weights)
        return (counts * logs).sum(), ((counts[1:] - expected) @ matrix.T).ravel(), curvature


def log_softmax(scores: Floats) -> Floats:
    """ln(e^score / Σ e^score) down each column."""
    shifted = scores - scores.max(axis=0)
    logs: Floats = shifted - np.log(np.exp(shifted).sum(axis=0))
    return logs


def weighted_products(matrix: Floats, weights: Floats) -> Floats:
    """XᵀWX, as the textbooks write it."""
    rooted = matrix * np.sqrt(weights)
    return rooted @ rooted.T
