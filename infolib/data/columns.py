"""What a column is: its role, its levels and their order, and how many cases each row stands for."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types

from infolib.errors import InputError
from infolib.text import label, listed

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

MOST_NUMERIC_LEVELS = 10  # a numeric column with no more distinct values than this is tabulated as categories
_MANY = 30  # more labels than a set of classes usually has

_IDENTIFIER_NAME = re.compile(
    r"(?i:(^|[^a-z])(id|uuid|key|identifier|row ?names?)\W*$|^id[^a-z]|^#$|^unnamed: 0"
    r"|^(user|cust(omer)?|student|patient|passenger|subject|order|emp(loyee)?|[psu])id$)|[a-z]I[Dd]$"
)
# These may as well name a measurement ("price index", "number", "students"), so the values must agree.
_SERIAL_NAME = re.compile(
    r"(?i)((^|[^a-z])(index|idx|no|nr|num|number|code|serial)|^(sno|row|obs|case|record|subject|participant|respondent"
    r"|patient|student|customer|person|sample|column 1))\W*$"
)


class Role(StrEnum):
    NUMERIC = "numeric"
    NOMINAL = "nominal"
    ORDINAL = "ordinal"
    DATE = "date"
    IDENTIFIER = "identifier"
    TEXT = "free text"


ANALYSED_ROLES = (Role.NUMERIC, Role.NOMINAL, Role.ORDINAL)


def role_of(column: pd.Series) -> Role:
    """The role declared in the table's `attrs["roles"]`, else a guess from the column's type and values.

    >>> role_of(pd.Series([f"S{n}" for n in range(12)], name="student")).value
    'identifier'
    """
    if declared := column.attrs.get("roles", {}).get(column.name):
        return Role(declared)
    if types.is_datetime64_any_dtype(column):
        return Role.DATE
    if is_numeric(column):
        return Role.IDENTIFIER if _numbers_identify(column) else Role.NUMERIC
    if isinstance(column.dtype, pd.CategoricalDtype) and column.cat.ordered:
        return Role.ORDINAL
    is_named = bool(_IDENTIFIER_NAME.search(str(column.name)))
    if (is_named or len(column) >= 8) and _nearly_all_differ(column):
        return Role.TEXT if _mean_words(column) > 4 else Role.IDENTIFIER
    if len(column) > _MANY and (
        not isinstance(column.dtype, pd.CategoricalDtype) or len(column.cat.categories) > _MANY
    ):
        n_labels = column.nunique()
        if is_named and n_labels > _MANY:
            return Role.IDENTIFIER  # of people with several rows each
        if n_labels > max(_MANY, column.count() / 2) and _mean_words(column) > 4:
            return Role.TEXT
    return Role.NOMINAL


def _numbers_identify(column: pd.Series) -> bool:
    """Whether whole numbers name the rows. That is never guessed without the column's name: x may well be 1, 2, 3."""
    is_named = bool(_IDENTIFIER_NAME.search(str(column.name)))
    if not is_named and not _SERIAL_NAME.search(str(column.name)):
        return False
    values = column.dropna().to_numpy(dtype=float)
    if len(values) < 3 or (values != np.floor(values)).any():
        return False
    if is_named:
        return _nearly_all_differ(column) or column.nunique() > _MANY
    if (np.diff(values) == 1).all():
        return len(values) > _MANY or column.name != "column 1"
    are_codes = values.min() >= 10_000 and values.max() < 2 * values.min() and column.name != "column 1"
    return bool(are_codes and "index" not in str(column.name).lower() and _nearly_all_differ(column))


def _mean_words(column: pd.Series) -> float:
    return float(np.mean([len(str(text).split()) for text in column.dropna().head(1000).tolist()]))


def _nearly_all_differ(column: pd.Series) -> bool:
    if isinstance(column.dtype, pd.StringDtype):
        column = column.head(100_000)  # counting distinct texts is slow, and this many labels are no classes
    present = column.count()
    if isinstance(column.dtype, pd.CategoricalDtype) and len(column.cat.categories) < 0.9 * present:
        return False
    return bool(present > 2 and column.nunique() >= 0.9 * present)


def is_numeric(column: pd.Series) -> bool:
    """Whether the column holds numbers. True and False are labels."""
    return types.is_numeric_dtype(column) and not (types.is_bool_dtype(column) or types.is_complex_dtype(column))


def column_of(data: pd.DataFrame, column: str) -> pd.Series:
    """The named column, or an InputError that lists the columns there are."""
    if not isinstance(data, pd.DataFrame) or not types.is_hashable(column):
        raise InputError("Give the table as a pandas DataFrame, and each column by its name.")
    if column not in data.columns:
        raise InputError(f"There is no column “{column}”. The columns are {listed(map(label, data.columns), 12)}.")
    values = data[column]
    if values.ndim > 1:
        raise InputError(f"Several columns are called “{column}”. Give each its own name.")
    return values


def numbers_of(data: pd.DataFrame, column: str) -> Floats:
    """A numeric column as floats, NaN where it is missing."""
    values = column_of(data, column)
    if not is_numeric(values):
        raise InputError(f"“{column}” holds labels, and this needs numbers.")
    numbers = values.to_numpy(dtype=float, na_value=np.nan)
    if np.isinf(numbers).any():
        raise InputError(f"“{column}” holds an infinite value. Remove it or mark it as missing.")
    return numbers


def encode(column: pd.Series) -> tuple[Integers, pd.Index]:
    """Each row's position among the levels (−1 where missing), and the levels: as declared, else sorted.

    Declared levels may include some that no row has.

    >>> codes, levels = encode(pd.Series(["b", None, "a"]))
    >>> codes.tolist(), levels.tolist()
    ([1, -1, 0], ['a', 'b'])
    """
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.cat.codes.to_numpy(), column.cat.categories
    try:
        codes, levels = column.factorize(sort=True)
    except TypeError as error:
        raise InputError(f"The cells of “{column.name}” cannot be put in order. Make them all text.") from error
    return codes, pd.Index(levels)


def level_counts(data: pd.DataFrame, column: str, weights: str | None = None) -> pd.Series:
    """Cases of each level that occurs, in level order."""
    codes, levels = encode(column_of(data, column))
    counts = np.bincount(codes.astype(np.intp) + 1, case_counts(data, weights), len(levels) + 1)[1:].astype(np.int64)
    return pd.Series(counts, index=levels.rename(column), name="count")[counts > 0]


def case_counts(data: pd.DataFrame, weights: str | None) -> Floats | None:
    """How many cases each row stands for, or None when each is one. A row with no count stands for none."""
    return None if weights is None else checked_counts(np.nan_to_num(numbers_of(data, weights)), f"“{weights}”")


def checked_counts(counts: Floats, source: str) -> Floats:
    """The counts, if they are whole, not negative, and few enough for floats to add exactly."""
    bad = ~np.isfinite(counts) | (counts < 0) | (counts != np.floor(counts))
    if bad.any():
        raise InputError(f"Counts are whole numbers, 0 or more, but {source} holds {label(counts[bad][0])}.")
    if counts.sum() > 1e15:
        raise InputError(f"The counts in {source} add up to more than 10¹⁵, which is too many to add exactly.")
    return counts


def analysed_columns(data: pd.DataFrame, without: Iterable[str | None] = ()) -> list[str]:
    """The columns that analyses use unless told otherwise: no identifiers, dates or free text."""
    left_out = set(without)
    return [name for name in data.columns if name not in left_out and role_of(data[name]) in ANALYSED_ROLES]
