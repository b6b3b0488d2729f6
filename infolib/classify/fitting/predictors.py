"""How a column enters a model: a number as one term, a label as one 0/1 term for each level but the reference."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import cast

import numpy as np
import pandas as pd

from infolib.data.columns import (
    MOST_NUMERIC_LEVELS,
    Flags,
    Floats,
    Integers,
    Role,
    column_of,
    encode,
    is_numeric,
    numbers_of,
    role_of,
)
from infolib.errors import InputError
from infolib.text import label, listed, name

INTERCEPT = "(Intercept)"
MOST_LEVELS = 100


@dataclass(frozen=True, eq=False)
class NumericPredictor:
    column: str
    mean: float
    lowest: float
    highest: float

    @property
    def terms(self) -> list[str]:
        return [self.column]

    @property
    def typical(self) -> float:
        return self.mean

    @property
    def is_constant(self) -> bool:
        return self.lowest == self.highest

    def read(self, data: pd.DataFrame) -> Floats:
        return numbers_of(data, self.column)

    def shift(self, data: pd.DataFrame, coefficients: Floats) -> Floats:
        """How far each row's value moves the linear score from that of the mean."""
        shifts: Floats = coefficients[0] * (self.read(data) - self.mean)
        return shifts


@dataclass(frozen=True, eq=False)
class CategoricalPredictor:
    column: str
    levels: pd.Index  # those seen in training, the reference first

    @property
    def terms(self) -> list[str]:
        return [f"{self.column}={label(level)}" for level in self.levels[1:]]

    @property
    def typical(self) -> Hashable:
        reference: Hashable = self.levels[0]
        return reference

    @property
    def is_constant(self) -> bool:
        return len(self.levels) == 1

    def read(self, data: pd.DataFrame) -> Integers:
        return positions_among(self.levels, column_of(data, self.column))

    def shift(self, data: pd.DataFrame, coefficients: Floats) -> Floats:
        """How far each row's level moves the linear score from that of the reference; NaN for an unseen level."""
        return np.concatenate([[0], coefficients, [np.nan]])[self.read(data)]


Predictor = NumericPredictor | CategoricalPredictor


def is_categorical(column: pd.Series) -> bool:
    """Whether a predictor enters by its levels: it holds labels, or numbers that were declared to be labels."""
    return not is_numeric(column) or role_of(column) in (Role.NOMINAL, Role.ORDINAL)


def describe_predictor(
    column: pd.Series, used: Flags | slice, cases: Floats, reference: Hashable | None
) -> tuple[Predictor, Floats | Integers]:
    """The predictor, and its numbers or level positions in the rows used. A reference makes any column categorical."""
    title = cast(str, column.name)
    if pd.api.types.is_datetime64_any_dtype(column):
        raise InputError(f"“{title}” holds dates. Turn it into a number, such as a year, or leave it out.")
    if reference is None and not is_categorical(column):
        values = column.to_numpy(dtype=float, na_value=np.nan)[used]
        lowest, highest = float(values.min()), float(values.max())
        if not max(-lowest, highest) < 1e150:
            raise InputError(f"“{title}” holds an infinite or absurdly large value. Remove it or mark it as missing.")
        if 0 < highest - lowest < 1e-150:
            raise InputError(f"“{title}” holds absurdly small values. Multiply it by a power of ten first.")
        return NumericPredictor(title, float(values @ cases / cases.sum()), lowest, highest), values
    codes, levels = encode(column)
    codes = codes[used]
    seen = np.flatnonzero(np.bincount(codes))
    if reference is None and len(seen) > MOST_NUMERIC_LEVELS and _holds_numbers_as_objects(column):
        raise InputError(
            f"“{title}” holds numbers stored as objects. Convert it with pd.to_numeric or, "
            'to give each value its own coefficient, with .astype("category").'
        )
    if len(seen) > MOST_LEVELS:
        raise InputError(
            f"“{title}” has {len(seen):,} levels, and each would need its own coefficient; the most is {MOST_LEVELS}. "
            "Merge its rare levels, or leave it out."
        )
    if reference is not None:
        first = position_of(reference, levels[seen], title)
        seen = np.concatenate([seen[[first]], np.delete(seen, first)])
    positions = np.zeros(len(levels), dtype=np.int8)
    positions[seen] = np.arange(len(seen))
    return CategoricalPredictor(title, levels[seen]), positions[codes]


def _holds_numbers_as_objects(column: pd.Series) -> bool:
    kinds = ("integer", "floating", "mixed-integer-float", "decimal")
    return column.dtype == object and pd.api.types.infer_dtype(column) in kinds


def positions_among(levels: pd.Index, column: pd.Series) -> Integers:
    """Each row's position among the levels, or −1. Labels are compared as written, so 1, 1.0 and "1" are one level."""
    codes, own_levels = encode(column)
    known = {label(level): position for position, level in enumerate(levels)}
    return np.array([*(known.get(label(level), -1) for level in own_levels), -1])[codes]


def position_of(level: Hashable, levels: pd.Index, column: str) -> int:
    """Where a level that the user named stands among a column's levels."""
    for position, candidate in enumerate(levels):
        if candidate == level or label(candidate) == label(level):
            return position
    raise InputError(f"No usable row has “{label(level)}” in “{column}”. Choose from {listed(map(label, levels))}.")


def term_names(predictor: Predictor) -> list[str]:
    """The predictor's terms as they are written in a sentence."""
    if isinstance(predictor, NumericPredictor):
        return [name(predictor.column)]
    return [f"{name(predictor.column)} = {name(level)}" for level in predictor.levels[1:]]
