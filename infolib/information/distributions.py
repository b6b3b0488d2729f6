"""Measures of one distribution, given as counts or probabilities."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from infolib.data.columns import Floats
from infolib.data.counts import entropy_in_nats
from infolib.errors import InputError
from infolib.information.units import nats_per_unit, unit_of
from infolib.text import fraction, number
from infolib.working import MOST_TERMS, Step, written_sum


def entropy(weights: ArrayLike | Mapping[Any, float], base: float = 2) -> float:
    """The average surprise of an outcome: H = −Σ p log p, in bits.

    >>> entropy([1, 1, 2])
    1.5
    """
    return entropy_in_nats(checked_weights(weights)) / nats_per_unit(base)


def entropy_step(title: str, symbol: str, counts: Floats, base: float = 2, sentence: str = "") -> Step:
    """An entropy written out, fractions first.

    >>> print(entropy_step("A coin", "H", np.array([3.0, 1.0])))
    A coin: H = −3/4 × log₂(3/4) − 1/4 × log₂(1/4) = 0.811 bits
    """
    unit, total, seen = unit_of(base), counts.sum(), counts[counts > 0]
    are_probabilities = np.isclose(total, 1) and len(seen) > 1
    shares = [number(count) if are_probabilities else fraction(count, total) for count in seen[:MOST_TERMS]]
    terms = [f"−{share} × {unit.log}({share})" for share in shares]
    value = entropy(counts, base)
    return Step(title, symbol, written_sum(terms, len(seen)), value, unit.word(value), sentence)


def checked_weights(weights: ArrayLike | Mapping[Any, float]) -> Floats:
    """Counts or probabilities as a flat array of floats."""
    complaint = "Give counts or probabilities. For a column of labels, pass its value_counts()."
    try:
        given = np.asarray(list(weights.values()) if isinstance(weights, Mapping) else weights).ravel()
        counts = given.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(complaint) from error
    if given.dtype.kind in "bmM":  # True and False would pass for counts of 1 and 0
        raise InputError(complaint)
    if not np.isfinite(counts).all() or (counts < 0).any():
        raise InputError("Counts and probabilities must be numbers, 0 or more.")
    if not counts.sum() > 0:
        raise InputError("At least one count or probability must be above 0.")
    return counts
