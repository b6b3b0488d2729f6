"""The contingency table of a feature X and a target Y, and the measures that follow from it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from infolib.data.columns import Floats, case_counts, checked_counts, column_of, encode
from infolib.data.counts import Cells, joint_counts, surprise_terms
from infolib.errors import InputError
from infolib.information.distributions import entropy
from infolib.information.table_working import table_working
from infolib.information.units import nats_per_unit
from infolib.working import Working

MOST_DENSE_CELLS = 5_000_000


@dataclass(frozen=True, eq=False, repr=False)
class ContingencyTable:
    """Cases counted by feature (rows) and target (columns). Only levels that occur have a row or a column."""

    feature: str
    target: str
    feature_levels: pd.Index
    target_levels: pd.Index
    cells: Cells
    n_left_out: int = 0
    base: float = 2

    @cached_property
    def counts(self) -> pd.DataFrame:
        if len(self.feature_levels) * len(self.target_levels) > MOST_DENSE_CELLS:
            raise InputError(f"The table has more than {MOST_DENSE_CELLS:,} cells. Use corner() to see a part.")
        return self.corner(len(self.feature_levels), len(self.target_levels))

    def corner(self, n_rows: int, n_columns: int) -> pd.DataFrame:
        """The counts of the first rows and columns."""
        index, columns = self.feature_levels[:n_rows], self.target_levels[:n_columns]
        inside = (self.cells.rows < n_rows) & (self.cells.columns < n_columns)
        counts = np.zeros((len(index), len(columns)), dtype=np.int64)
        counts[self.cells.rows[inside], self.cells.columns[inside]] = self.cells.counts[inside]
        return pd.DataFrame(counts, index=index.rename(self.feature), columns=columns.rename(self.target))

    @cached_property
    def feature_totals(self) -> Floats:
        return np.bincount(self.cells.rows, self.cells.counts).astype(float)

    @cached_property
    def target_totals(self) -> Floats:
        return np.bincount(self.cells.columns, self.cells.counts).astype(float)

    @cached_property
    def n_rows(self) -> int:
        return int(self.cells.counts.sum())

    @cached_property
    def feature_entropy(self) -> float:
        """H(X)"""
        return entropy(self.feature_totals, self.base)

    @cached_property
    def target_entropy(self) -> float:
        """H(Y)"""
        return entropy(self.target_totals, self.base)

    @cached_property
    def joint_entropy(self) -> float:
        """H(X, Y)"""
        return entropy(self.cells.counts, self.base)

    @cached_property
    def row_entropies(self) -> Floats:
        """H(Y | X = x) for each row."""
        terms = surprise_terms(self.cells.counts, self.feature_totals[self.cells.rows])
        return np.bincount(self.cells.rows, terms) / self.feature_totals / nats_per_unit(self.base)

    @cached_property
    def conditional_entropy(self) -> float:
        """H(Y | X) = Σ p(x) H(Y | X = x)"""
        return float((self.feature_totals * self.row_entropies).sum() / self.n_rows)

    @cached_property
    def mutual_information(self) -> float:
        """I(X; Y) = H(Y) − H(Y | X), summed cell by cell so that independence gives exactly 0."""
        margins = self.feature_totals[self.cells.rows] * self.target_totals[self.cells.columns]
        nats = (self.cells.counts * np.log(self.cells.counts * self.n_rows / margins)).sum() / self.n_rows
        return min(max(0.0, float(nats) / nats_per_unit(self.base)), self.feature_entropy, self.target_entropy)

    @property
    def gain_ratio(self) -> float:
        """G(Y; X) = I / H(X), as in Weka. The other direction is `transposed().gain_ratio`."""
        return self.mutual_information / self.feature_entropy if self.feature_entropy else math.nan

    @property
    def blind_accuracy(self) -> float:
        """How often the commonest class is right."""
        return float(self.target_totals.max() / self.n_rows)

    @cached_property
    def row_accuracies(self) -> Floats:
        """How often each row's commonest class is right within that row."""
        commonest = np.zeros(len(self.feature_levels))
        np.maximum.at(commonest, self.cells.rows, self.cells.counts)
        return commonest / self.feature_totals

    @property
    def informed_accuracy(self) -> float:
        """How often the best guess is right when the feature is known."""
        return float(np.rint(self.row_accuracies * self.feature_totals).sum() / self.n_rows)

    @property
    def working(self) -> Working:
        return table_working(self)

    def transposed(self) -> "ContingencyTable":
        """The same table with feature and target exchanged."""
        order = np.argsort(self.cells.columns, kind="stable")
        cells = Cells(self.cells.columns[order], self.cells.rows[order], self.cells.counts[order])
        return ContingencyTable(
            self.target, self.feature, self.target_levels, self.feature_levels, cells, self.n_left_out, self.base
        )

    def in_base(self, base: float) -> "ContingencyTable":
        """The same table, measured in another unit."""
        return self if base == self.base else replace(self, base=base)

    def __repr__(self) -> str:
        return f"{self.corner(20, 10)}\n\n{self.working}"

    def _repr_html_(self) -> str:
        return self.corner(20, 10).to_html() + self.working._repr_html_()


def contingency_table(
    data: pd.DataFrame, *, feature: str, target: str, weights: str | None = None, base: float = 2
) -> ContingencyTable:
    """Count the cases by two columns. Every distinct value is a category, and rows missing either are left out.

    >>> days = pd.DataFrame({"sky": ["sun", "sun", "rain", "rain"], "walk": ["yes", "yes", "no", "no"]})
    >>> contingency_table(days, feature="sky", target="walk").mutual_information
    1.0
    """
    feature_codes, feature_levels = encode(column_of(data, feature))
    target_codes, target_levels = encode(column_of(data, target))
    counts = case_counts(data, weights)
    cells = joint_counts(feature_codes, len(feature_levels), target_codes, len(target_levels), counts)
    n_cases = len(data) if counts is None else counts.sum()
    return table_of_cells(feature, target, feature_levels, target_levels, cells, n_cases, base)


def table_from_counts(counts: pd.DataFrame, base: float = 2) -> ContingencyTable:
    """A table from counts already made, the feature in rows. The two axes' names name the variables.

    >>> table_from_counts(pd.DataFrame([[69, 31], [31, 69]])).n_rows
    200
    """
    try:
        values = counts.to_numpy(dtype=float, na_value=0)
    except (TypeError, ValueError) as error:
        raise InputError("Every cell of a table of counts must be a number.") from error
    rows, columns = np.nonzero(checked_counts(values, "the table"))
    feature, target = str(counts.index.name or "X"), str(counts.columns.name or "Y")
    cells = Cells(rows, columns, values[rows, columns])
    return table_of_cells(feature, target, counts.index, counts.columns, cells, values.sum(), base)


def table_of_cells(
    feature: str,
    target: str,
    feature_levels: pd.Index,
    target_levels: pd.Index,
    cells: Cells,
    n_cases: float,
    base: float,
) -> ContingencyTable:
    """The table of these cells, without the levels that no case has."""
    if not len(cells.counts):
        raise InputError(f"No case has a value for both “{feature}” and “{target}”, so there is nothing to count.")
    nats_per_unit(base)
    used_rows, rows = np.unique(cells.rows, return_inverse=True)
    used_columns, columns = np.unique(cells.columns, return_inverse=True)
    return ContingencyTable(
        feature,
        target,
        feature_levels[used_rows],
        target_levels[used_columns],
        Cells(rows, columns, cells.counts),
        int(n_cases - cells.counts.sum()),
        base,
    )
