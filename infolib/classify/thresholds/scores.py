"""Each class's scores in order: the kernel behind the matrix, the ROC and precision-recall curves, F1 and cost."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from infolib.data.columns import Flags, Floats, Integers, checked_counts
from infolib.errors import InputError


@dataclass(frozen=True, eq=False)
class SortedScores:
    """One class's scores, ascending. With counts, `cumulative[i]` is the number of cases before `values[i]`."""

    values: Floats
    cumulative: Integers | None

    @classmethod
    def of(cls, scores: Floats, counts: Floats | None, chosen: Flags) -> "SortedScores":
        values = scores.compress(chosen)
        if counts is None:
            values.sort()
            return cls(values, None)
        order = np.argsort(values)
        return cls(values[order], np.append(0, counts.compress(chosen)[order].cumsum()).astype(np.int64))

    @property
    def total(self) -> int:
        return len(self.values) if self.cumulative is None else int(self.cumulative[-1])

    def cases_before(self, positions: Integers) -> Integers:
        return positions if self.cumulative is None else self.cumulative[positions]

    def below(self, thresholds: Floats) -> Integers:
        """Cases with score < threshold."""
        return self.cases_before(np.searchsorted(self.values, thresholds))

    def below_and_tied(self, thresholds: Floats) -> tuple[Integers, Integers]:
        """Cases with score < threshold, and cases with score = threshold."""
        first = np.searchsorted(self.values, thresholds)
        below, tied = self.cases_before(first), np.zeros_like(first)
        if len(self.values):
            hit = np.flatnonzero(self.values.take(first, mode="clip") == thresholds)
            tied[hit] = self.cases_before(np.searchsorted(self.values, thresholds[hit], "right")) - below[hit]
        return below, tied

    def distinct(self) -> tuple[Floats, Integers]:
        """Each different score, and the cases below it."""
        is_first = np.ones(len(self.values), dtype=bool)
        np.not_equal(self.values[1:], self.values[:-1], out=is_first[1:])
        firsts = np.flatnonzero(is_first)
        return self.values if is_first.all() else self.values[firsts], self.cases_before(firsts)


def scored_cases(
    is_positive: ArrayLike, score_columns: list[ArrayLike], weights: ArrayLike | None
) -> tuple[Flags, list[Floats], Floats | None, int]:
    """Checked arrays without the rows that lack a class or a score, and how many cases those were."""
    labels = np.asarray(is_positive)
    if labels.dtype != bool:
        labels = _floats(is_positive, "is_positive must be True or False, as in data['class'] == 'bad'.")
        if not (np.isin(labels, (0, 1)) | np.isnan(labels)).all():
            raise InputError("is_positive must be True or False (or 1 or 0), as in data['class'] == 2.")
    columns = [_floats(scores, "Scores must be numbers.") for scores in score_columns]
    counts = (
        None
        if weights is None
        else checked_counts(np.nan_to_num(_floats(weights, "Counts must be numbers.")), "weights")
    )
    arrays = [labels, *columns] + ([] if counts is None else [counts])
    if any(array.ndim != 1 or array.shape != labels.shape for array in arrays):
        raise InputError("Give one class and one score for each row, in lists of the same length.")
    indexes = [given.index for given in (is_positive, *score_columns, weights) if isinstance(given, pd.Series)]
    if any(not index.equals(indexes[0]) and set(index) == set(indexes[0]) for index in indexes[1:]):
        raise InputError("The classes and the scores are in different row orders. Take both from the same table.")
    usable = np.ones(len(labels), dtype=bool) if labels.dtype == bool else ~np.isnan(labels)
    for scores in columns:
        finite = np.isfinite(scores)
        if np.isinf(scores[~finite]).any():
            raise InputError("A score is infinite. Scores must be ordinary numbers.")
        usable &= finite
    n_left_out = int(np.count_nonzero(~usable) if counts is None else counts[~usable].sum())
    if counts is not None:
        usable &= counts > 0
    if not usable.any():
        raise InputError("No row has both a class and a score.")
    kept = slice(None) if usable.all() else usable
    positive = labels[kept].astype(bool, copy=False)
    return positive, [scores[kept] for scores in columns], None if counts is None else counts[kept], n_left_out


def _floats(values: ArrayLike, complaint: str) -> Floats:
    try:
        if isinstance(values, pd.Series):
            return values.to_numpy(dtype=float, na_value=np.nan)
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(complaint) from error
