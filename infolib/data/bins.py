"""Cutting a numeric column into intervals, each closed on the right: (a, b]."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pandas as pd

from infolib.data.columns import MOST_NUMERIC_LEVELS, Floats, case_counts, column_of, is_numeric, numbers_of
from infolib.errors import InputError

MOST_BINS = 1000


@dataclass(frozen=True)
class Bins:
    """The inner edges of a column's bins, and the cases in each."""

    column: str
    method: str
    cuts: tuple[float, ...]
    counts: tuple[int, ...]

    @property
    def edge_labels(self) -> list[str]:
        """The cuts as text, with enough digits to tell them apart."""
        for digits in (6, 10, 17):
            edges = [f"{cut:.{max(digits, len(f'{abs(cut):.0f}') + 2)}g}" for cut in self.cuts]
            if len(set(edges)) == len(edges):
                break
        return edges

    @property
    def labels(self) -> list[str]:
        edges = self.edge_labels
        if not edges:
            return ["all"]
        return [f"≤ {edges[0]}", *(f"({low}, {high}]" for low, high in pairwise(edges)), f"> {edges[-1]}"]

    def apply(self, data: pd.DataFrame) -> pd.Series:
        """The bin of each row, as an ordinal column."""
        values = numbers_of(data, self.column)
        codes = np.where(np.isnan(values), -1, np.searchsorted(self.cuts, values))
        binned = pd.Categorical.from_codes(codes, pd.Index(self.labels), ordered=True)
        return pd.Series(binned, index=data.index, name=self.column)

    def _repr_html_(self) -> str:
        return pd.DataFrame({"cases": self.counts}, index=pd.Index(self.labels, name=self.column)).to_html()


def make_bins(
    data: pd.DataFrame,
    *,
    column: str,
    method: str = "frequency",
    bins: int = 4,
    edges: Sequence[float] = (),
    target: str | None = None,
    weights: str | None = None,
) -> Bins:
    """Cut a column by equal "width", equal "frequency", typed "edges", or "mdl" against a target.

    >>> ages = pd.DataFrame({"age": [25, 26, 26, 29, 35, 37, 42, 45, 48]})
    >>> make_bins(ages, column="age", method="edges", edges=[30, 40]).counts
    (4, 2, 3)
    """
    values, counts = _distinct_values(numbers_of(data, column), case_counts(data, weights))
    if not len(values):
        raise InputError(f"“{column}” has no values to put into bins.")
    if not 1 <= bins <= MOST_BINS or len(edges) >= MOST_BINS:
        raise InputError(f"The number of bins must be from 1 to {MOST_BINS:,}.")
    if method == "width":
        cuts = _equal_width_cuts(values, bins)
    elif method == "frequency":
        cuts = _equal_frequency_cuts(values, counts, bins)
    elif method == "edges":
        if not np.isfinite(edges).all():
            raise InputError("Bin edges must be ordinary numbers.")
        cuts = sorted(set(map(float, edges)))
    else:
        raise InputError(f"The binning method is “width”, “frequency”, “edges” or “mdl”, not “{method}”.")
    in_bins = np.bincount(np.searchsorted(cuts, values), counts, len(cuts) + 1)
    return Bins(column, method, tuple(cuts), tuple(map(int, in_bins)))


def table_bins(data: pd.DataFrame, column: str, weights: str | None = None) -> Bins | None:
    """The bins that a table page uses: four of equal frequency, or None for labels and for up to ten values."""
    values = column_of(data, column)
    # The first rows usually settle it, which saves counting a million distinct values.
    needs_bins = is_numeric(values) and any(part.nunique() > MOST_NUMERIC_LEVELS for part in (values.head(999), values))
    return make_bins(data, column=column, method="frequency", bins=4, weights=weights) if needs_bins else None


def _distinct_values(values: Floats, weights: Floats | None) -> tuple[Floats, Floats]:
    present = ~np.isnan(values)
    if weights is None:
        distinct, counts = np.unique(values[present], return_counts=True)
        return distinct, counts.astype(float)
    present &= weights > 0
    distinct, positions = np.unique(values[present], return_inverse=True)
    return distinct, np.bincount(positions, weights[present]).astype(float)


def _between(low: float, high: float, share: Fraction) -> float:
    # In decimals, as by hand: a third of the way from 4.3 to 7.9 is exactly 5.5, which decides the bin of a 5.5.
    start, end = Fraction(repr(float(low))), Fraction(repr(float(high)))
    return float(start + (end - start) * share)


def _equal_width_cuts(values: Floats, bins: int) -> list[float]:
    cuts = {_between(values[0], values[-1], Fraction(k, bins)) for k in range(1, bins)}
    return sorted(cut for cut in cuts if cut < values[-1])


def _equal_frequency_cuts(values: Floats, counts: Floats, bins: int) -> list[float]:
    """R's default quantiles, with repeated edges dropped."""
    cumulative = np.cumsum(counts)
    cuts = set()
    for k in range(1, bins):
        rank, share = divmod(Fraction(k * (int(cumulative[-1]) - 1), bins), 1)
        low, high = values[np.searchsorted(cumulative, [rank + 1, min(rank + 2, cumulative[-1])])]
        cuts.add(_between(low, high, share))
    inner = sorted(cut for cut in cuts if cut < values[-1])
    # When nearly all cases share the largest value every quantile equals it: set that value apart instead.
    return inner or ([float(values[-2])] if bins > 1 and len(values) > 1 else [])
