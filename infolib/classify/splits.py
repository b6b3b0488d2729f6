"""Ways to set cases aside from fitting. Each deals out cases, not rows, so a count column is never written out."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from infolib.data.columns import Floats, Integers, column_of
from infolib.data.draws import apportion, draw_cases, generator
from infolib.data.preparation.levels import labelled
from infolib.data.preparation.parameters import Parameters
from infolib.errors import InputError
from infolib.text import counted, name, percent

MOST_FOLDS = 20
TRAINING, VALIDATION, TEST = "training", "validation", "test"

#: For each part, the rows that have cases in it and how many.
Deal = list[tuple[Integers, Floats]]


@dataclass(frozen=True)
class HoldOut(Parameters):
    """Test on a share of each class, and fit to the rest."""

    share: float = 0.3
    seed: int = 0

    parts = (TRAINING, TEST)

    @property
    def words(self) -> str:
        return f"a stratified hold-out of {percent(self.share)}"

    def deal(self, data: pd.DataFrame, classes: dict[str, Floats]) -> list[Deal]:
        return _deal_shares(classes, [1 - self.share, self.share], self.seed)


@dataclass(frozen=True)
class ThreeWaySplit(Parameters):
    """Fit on one part, choose a threshold on the validation part, and score that choice on the test part."""

    validation: float = 0.25
    test: float = 0.25
    seed: int = 0

    parts = (TRAINING, VALIDATION, TEST)

    @property
    def words(self) -> str:
        return f"a stratified split with {percent(self.validation)} for validation and {percent(self.test)} for testing"

    def deal(self, data: pd.DataFrame, classes: dict[str, Floats]) -> list[Deal]:
        return _deal_shares(classes, [1 - self.validation - self.test, self.validation, self.test], self.seed)


@dataclass(frozen=True)
class CrossValidation(Parameters):
    """Score each fold by a model fitted to the others. Folds are numbered from 1."""

    folds: int = 5
    seed: int = 0

    @property
    def parts(self) -> tuple[int, ...]:
        if not 2 <= self.folds <= MOST_FOLDS:
            raise InputError(f"Cross-validation takes from 2 to {MOST_FOLDS} folds.")
        return tuple(range(1, self.folds + 1))

    @property
    def words(self) -> str:
        return f"stratified {self.folds}-fold cross-validation"

    def deal(self, data: pd.DataFrame, classes: dict[str, Floats]) -> list[Deal]:
        deals = _deal_shares(classes, [1 / self.folds] * len(self.parts), self.seed)
        # Spare cases go to the first folds for one class and the last for the other, which evens the folds' sizes.
        return [deals[0], deals[1][::-1]]


@dataclass(frozen=True)
class SplitColumn(Parameters):
    """Test on the rows whose `column` has the label `test`, and fit to those with any other label."""

    column: str
    test: str

    parts = (TRAINING, TEST)

    @property
    def words(self) -> str:
        return f"the rows where {name(self.column)} is {name(self.test)}"

    def deal(self, data: pd.DataFrame, classes: dict[str, Floats]) -> list[Deal]:
        codes, labels = labelled(column_of(data, self.column))
        is_test = np.append([level == self.test for level in labels], False).astype(bool)[codes]
        if not is_test.any():
            raise InputError(f"No row has “{self.test}” in “{self.column}”. Choose the label of the test rows.")
        deals: list[Deal] = []
        for described, counts in classes.items():
            parts = [np.flatnonzero(side & (counts > 0)) for side in (~is_test & (codes >= 0), is_test)]
            for part, rows in zip(self.parts, parts, strict=True):
                if not len(rows):
                    raise InputError(f"The {part} rows have no case that is {described}. Both parts need both classes.")
            deals.append([(rows, counts[rows]) for rows in parts])
        return deals


Scheme = HoldOut | ThreeWaySplit | CrossValidation | SplitColumn


def _deal_shares(classes: dict[str, Floats], shares: list[float], seed: int) -> list[Deal]:
    if min(shares) < 1e-9:
        raise InputError("Each part needs a share above 0%, and together they must leave some cases to fit to.")
    random = generator(seed)
    deals: list[Deal] = []
    for described, counts in classes.items():
        sizes = apportion(np.array(shares), int(counts.sum()))
        if not all(sizes):
            raise InputError(
                f"With only {counted(counts.sum(), 'case')} being {described}, one of the {len(sizes)} parts "
                "would have none. Use fewer or more even parts, or more data."
            )
        rows = np.flatnonzero(counts).astype(np.int32)
        left = counts[rows]
        deal: Deal = []
        for size in sizes:
            taken = draw_cases(left, size, random)
            deal.append((rows[taken > 0], taken[taken > 0]))
            left -= taken
        deals.append(deal)
    return deals
