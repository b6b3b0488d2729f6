"""Links: the functions that turn a probability into a linear score, and back."""

import math
from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import ArrayLike

from infolib.data.columns import Floats
from infolib.errors import InputError

Pair = tuple[Floats, Floats]


class Link(ABC):
    """Each pair is for a success and then a failure, and stays accurate where a probability rounds to 0 or 1."""

    formula: str  # the probability, written in terms of the linear score

    def probability(self, scores: ArrayLike) -> Floats:
        chances = self._curve(np.asarray(scores, dtype=float))
        # A fit's last digits are noise, which would split ties and put a level with 2 of 4 just under 0.5.
        np.copyto(chances, chances.round(12), where=(chances > 1e-4) & (chances < 1 - 1e-4))
        return chances

    @abstractmethod
    def _curve(self, scores: Floats) -> Floats: ...

    @abstractmethod
    def score_of(self, probabilities: ArrayLike) -> Floats: ...

    @abstractmethod
    def log_chances(self, scores: Floats) -> Pair:
        """ln p and ln(1 − p)."""

    @abstractmethod
    def slopes(self, scores: Floats, log_chances: Pair) -> Pair:
        """How steeply each log chance changes with the score. Their product is one case's expected information."""

    @abstractmethod
    def bends(self, scores: Floats, slopes: Pair) -> Pair:
        """Minus the second derivative of each log chance."""

    @abstractmethod
    def log_information_shape(self, scores: Floats, slopes: Pair) -> Pair:
        """The first derivative, and minus the second, of the logarithm of one case's expected information."""


class Logit(Link):
    formula = "1 / (1 + e^(−score))"

    def _curve(self, scores: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.asarray(1 / (1 + np.exp(-scores)))

    def score_of(self, probabilities: ArrayLike) -> Floats:
        chances = np.asarray(probabilities, dtype=float)
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(chances / (1 - chances)))

    def log_chances(self, scores: Floats) -> Pair:
        shared = np.log1p(np.exp(-np.abs(scores)))
        return np.minimum(scores, 0) - shared, np.minimum(-scores, 0) - shared

    def slopes(self, scores: Floats, log_chances: Pair) -> Pair:
        return np.exp(log_chances[1]), np.exp(log_chances[0])

    def bends(self, scores: Floats, slopes: Pair) -> Pair:
        variance = slopes[0] * slopes[1]
        return variance, variance

    def log_information_shape(self, scores: Floats, slopes: Pair) -> Pair:
        return slopes[0] - slopes[1], 2 * slopes[0] * slopes[1]


class Probit(Link):
    formula = "Φ(score), where Φ is the normal distribution function"

    def _curve(self, scores: Floats) -> Floats:
        from scipy.special import ndtr

        return np.asarray(ndtr(scores))

    def score_of(self, probabilities: ArrayLike) -> Floats:
        from scipy.special import ndtri

        return np.asarray(ndtri(np.asarray(probabilities, dtype=float)))

    def log_chances(self, scores: Floats) -> Pair:
        from scipy.special import log_ndtr

        return log_ndtr(scores), log_ndtr(-scores)

    def slopes(self, scores: Floats, log_chances: Pair) -> Pair:
        from scipy.special import erfcx

        # φ(z) / Φ(±z), by a route on which neither part underflows.
        scaled = scores / math.sqrt(2)
        return math.sqrt(2 / math.pi) / erfcx(-scaled), math.sqrt(2 / math.pi) / erfcx(scaled)

    def bends(self, scores: Floats, slopes: Pair) -> Pair:
        return np.clip(slopes[0] * (slopes[0] + scores), 0, 1), np.clip(slopes[1] * (slopes[1] - scores), 0, 1)

    def log_information_shape(self, scores: Floats, slopes: Pair) -> Pair:
        bends = self.bends(scores, slopes)
        return slopes[1] - slopes[0] - 2 * scores, 2 - bends[0] - bends[1]


LOGIT = Logit()
LINKS: dict[str, Link] = {"logit": LOGIT, "probit": Probit()}


def link_named(link: str) -> Link:
    if link not in LINKS:
        raise InputError(f"The link is “logit” or “probit”, not “{link}”.")
    return LINKS[link]
