"""First guesses at what the user wants to predict. None depends on the order of the rows."""

import re
from collections.abc import Hashable
from contextlib import suppress

import pandas as pd

from infolib.data.columns import MOST_NUMERIC_LEVELS, analysed_columns, case_counts, is_numeric, level_counts
from infolib.errors import InputError
from infolib.text import label

_TARGET_WORDS = (
    r"target|label|outcome|churn(ed)?|default(ed)?|surviv(ed|al)|diagnosis|species|admit(ted)?|fraud|approved"
    r"|responded|attrition|exited|purchased|spam|death|died"
)
_TARGET_NAME = re.compile(rf"{_TARGET_WORDS}|class|result|response|y|pass(ed)?|success")
_TARGET_HINT = re.compile(rf"(?<![a-z])({_TARGET_WORDS}|disease)(?![a-z])|^(loan.)?(status|event|choice)$")
_COUNT_NAME = re.compile(r"(?i)n|counts?|freq(uency)?|cases|instance weight|(n|number)[ _](of[ _])?(cases|people)")
_POSITIVE_WORDS = {
    *("1", "yes", "y", "true", "t", "positive", "pos", "+", "tested_positive", "present"),
    *("success", "pass", "passed", "win", "admitted", "accepted", "approved", "survived"),
    *("oui", "ja", "si", "sí", "sim", "vrai", "wahr"),
}


def guess_target(data: pd.DataFrame, weights: str | None = None) -> str | None:
    """A column with few classes: one named as a target, else the last, else one like `status` or with two classes.

    >>> guess_target(pd.DataFrame({"survived": [0, 1, 1], "sex": ["m", "f", "m"]}))
    'survived'
    """
    columns = analysed_columns(data, without=[weights]) or [column for column in data.columns if column != weights]
    if len(columns) > 1:
        counts = likely_count_column(data)
        columns = [column for column in columns if column != counts]

    def merit(column: str) -> tuple[bool, ...]:
        classes = data[column].head(100_000).nunique() if is_numeric(data[column]) else data[column].nunique()
        if classes <= MOST_NUMERIC_LEVELS:
            classes = data[column].nunique()
        few = 2 <= classes <= (MOST_NUMERIC_LEVELS if is_numeric(data[column]) else 30)
        is_label = classes == 2 or not is_numeric(data[column])
        words = re.sub("(?<=[a-z])(?=[A-Z])", " ", str(column)).lower()
        named, hinted = bool(_TARGET_NAME.fullmatch(words)), bool(_TARGET_HINT.search(words))
        return classes > 1, few, named, is_label and column == columns[-1], hinted, classes == 2, is_label

    return max(reversed(columns), key=merit, default=None)


def likely_count_column(data: pd.DataFrame) -> str | None:
    """A column that looks as if it says how many cases each row stands for. It is to be offered, never assumed.

    >>> likely_count_column(pd.DataFrame({"admitted": ["yes", "no"], "Freq": [512, 313]}))
    'Freq'
    """
    for column in data.columns:
        if _COUNT_NAME.fullmatch(str(column)) and data.shape[1] > 1:
            with suppress(InputError):
                case_counts(data, column)
                return column
    return None


def guess_positive(data: pd.DataFrame, target: str, weights: str | None = None) -> Hashable:
    """The class called yes, true, 1 or the like, else the rarest; of equally rare classes, the last in sorted order.

    >>> guess_positive(pd.DataFrame({"loan": ["good", "good", "bad"]}), "loan")
    'bad'
    """
    counts = level_counts(data, target, weights)
    if counts.empty:
        raise InputError(f"“{target}” has no values. Choose another target.")
    levels: list[Hashable] = sorted(counts.index[counts == counts.min()].tolist(), key=label, reverse=True)
    if len(counts) <= 30:
        levels = [level for level in counts.index.tolist() if label(level).lower() in _POSITIVE_WORDS] + levels
    return levels[0]
