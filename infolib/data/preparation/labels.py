"""Steps that recode labels: merge levels, change a column's type, and go to and from 0/1 columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix
from typing import Any, Literal

import numpy as np
import pandas as pd

from infolib.data.columns import Floats, Integers, Role, encode, is_numeric, level_counts, role_of
from infolib.data.preparation.rules import (
    Context,
    RecipeStep,
    Rule,
    missing,
    names,
    need_columns,
    need_free_names,
    need_room,
    with_columns,
)
from infolib.errors import InputError
from infolib.text import counted, label, name

MOST_NEW_COLUMNS = 200
FLAGS = dict.fromkeys(("1", "true", "yes", "y", "t"), 1.0) | dict.fromkeys(("0", "false", "no", "n", "f"), 0.0)


def labelled(column: pd.Series) -> tuple[Integers, list[str]]:
    """Each row's code, and the levels as text, which is how a recipe names them."""
    codes, levels = encode(column)
    return codes, [label(level) for level in levels.tolist()]


def _categorical(codes: Integers, labels: Sequence[str], order: Sequence[str] = (), ordered: bool = False) -> Any:
    """A categorical in which equal labels are one level, with the levels in `order` first."""
    levels = pd.Index(list(dict.fromkeys([*order, *labels])), dtype=str)
    return pd.Categorical.from_codes(np.append(levels.get_indexer(pd.Index(labels)), -1)[codes], levels, ordered)


@dataclass(frozen=True)
class MergeLevels(RecipeStep):
    """Give all of `levels` the label `into`. With one level, this renames it."""

    column: str
    levels: tuple[str, ...]
    into: str

    kind = "merge_levels"
    advice = "Use it for spellings of one thing, or for rare levels; merging can lose information but never adds any."

    @property
    def words(self) -> str:
        verb = "Rename {} to" if len(self.levels) == 1 else "Merge {} into"
        return f"{verb.format(names(self.levels))} {name(self.into)} in {name(self.column)}"

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.column,)

    def sources(self, column: str) -> tuple[str, ...]:
        return self.reads if column == self.column else ()

    def learn(self, data: pd.DataFrame, context: Context) -> Rule:
        if not self.levels or not self.into.strip():
            raise InputError("Choose at least one level, and give its new name.")
        merged, (codes, labels) = set(self.levels), labelled(data[self.column])
        if not merged & set(labels):
            raise InputError(f"“{self.column}” has no level “{self.levels[0]}”. Choose its levels again.")
        role = Role.NOMINAL if is_numeric(data[self.column]) else role_of(data[self.column])
        role = Role.NOMINAL if role == Role.DATE else role

        def apply(rows: pd.DataFrame) -> pd.DataFrame:
            codes, labels = labelled(rows[self.column])
            renamed = [self.into if level in merged else level for level in labels]
            return with_columns(rows, {self.column: _categorical(codes, renamed, ordered=role == Role.ORDINAL)}, role)

        chosen = np.append([level in merged and level != self.into for level in labels], False)[codes]
        absent = [level for level in self.levels if level not in set(labels)]
        return Rule(
            apply, f"Relabelled {context.cases(data, chosen)}." + f" Not found: {names(absent)}." * bool(absent)
        )


@dataclass(frozen=True)
class ChangeType(RecipeStep):
    """Give a column another role. `order` is for ordinal levels; `date_format` is as in strptime, or ISO if empty."""

    column: str
    to: Literal["numeric", "nominal", "ordinal", "date", "identifier", "free text"]
    order: tuple[str, ...] = ()
    date_format: Literal["", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y%m%d"] = ""

    kind = "change_type"
    advice = "Codes such as zip codes are labels, not amounts; turn ranks into numbers only if their gaps are equal."

    @property
    def words(self) -> str:
        return f"Change the type of {name(self.column)} to {self.to}"

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.column,)

    def sources(self, column: str) -> tuple[str, ...]:
        return self.reads if column == self.column else ()

    def learn(self, data: pd.DataFrame, context: Context) -> Rule:
        def apply(rows: pd.DataFrame) -> pd.DataFrame:
            return with_columns(rows, {self.column: self._converted(rows[self.column])}, Role(self.to))

        before = data[self.column]
        after = apply(data)[self.column] if self.to in ("numeric", "date") else before
        lost = missing(after) & ~missing(before)
        if lost.any() and not after.count():
            raise InputError(
                f"No value of “{self.column}” can be read as {self.to}: one is “{label(before[lost].iloc[0])}”."
            )
        summary = f"It was {role_of(before)}."
        if lost.any():
            summary += f" {context.cases(data, lost)} could not be read, and became missing."
        return Rule(apply, summary)

    def _converted(self, column: pd.Series) -> Any:
        if self.to in ("identifier", "free text") or role_of(column) == self.to != "ordinal":
            return column.array
        codes, labels = labelled(column)
        if self.to == "date":
            dates = pd.to_datetime([*labels, ""], format=self.date_format or "ISO8601", errors="coerce", utc=True)
            return dates.tz_localize(None)[codes].array
        if self.to != "numeric":
            order = [level for level in self.order if level in set(labels)]
            return _categorical(codes, labels, order, ordered=self.to == "ordinal")
        numbers = pd.to_numeric(pd.Series(labels, dtype=object), errors="coerce").to_numpy(float)
        if np.isnan(numbers).any() and role_of(column) == Role.ORDINAL:
            numbers = np.arange(1.0, len(labels) + 1)
        elif all(level.lower() in FLAGS for level in labels):
            numbers = np.array([FLAGS[level.lower()] for level in labels])
        return np.append(np.where(np.isinf(numbers), np.nan, numbers), np.nan)[codes]


@dataclass(frozen=True)
class Consolidate(RecipeStep):
    """Replace 0/1 columns by one that names the column that is set, or says "(none)" or "(several)"."""

    columns: tuple[str, ...]
    name: str

    kind = "consolidate"
    advice = "Right when the columns are the answers to one question; if many rows have several set, keep them apart."
    may_read_target = True  # its sources go, so it leaves no copy of the target behind

    @property
    def words(self) -> str:
        return f"Consolidate {names(self.columns)} into {name(self.name)}"

    @property
    def reads(self) -> tuple[str, ...]:
        return self.columns

    def sources(self, column: str) -> tuple[str, ...]:
        return self.reads if column == self.name else ()

    def learn(self, data: pd.DataFrame, context: Context) -> Rule:
        need_columns(self.columns, 2)
        need_free_names(data, {self.name} - set(self.columns))
        columns = list(dict.fromkeys(self.columns))
        prefix = re.sub(r"[^_=:. ]*\Z", "", commonprefix([column[:-1] for column in columns]))  # noqa: RUF071
        levels = [*(column.removeprefix(prefix) for column in columns), "(none)", "(several)"]
        none, several = len(columns), len(columns) + 1

        def codes_of(rows: pd.DataFrame) -> Integers:
            flags = np.array([flag_values(rows[column]) for column in columns])
            n_set, unsure = (flags == 1).sum(axis=0), np.isnan(flags).any(axis=0)
            return np.select([n_set > 1, n_set == 1, unsure], [several, (flags == 1).argmax(axis=0), -1], none)

        def apply(rows: pd.DataFrame) -> pd.DataFrame:
            made = _categorical(codes_of(rows), levels).remove_unused_categories()
            return with_columns(rows, {self.name: made}, Role.NOMINAL, without=columns)

        codes = codes_of(data)
        empty, crowded = (context.cases(data, codes == code) for code in (none, several))
        summary = f"None is set in {empty}, and several in {crowded}."
        return Rule(apply, summary, flagged=lambda rows: codes_of(rows) >= none)


def flag_values(column: pd.Series) -> Floats:
    codes, labels = labelled(column)
    flags = np.array([*(FLAGS.get(level.lower(), -1) for level in labels), np.nan])[codes]
    if (flags < 0).any():
        raise InputError(f"“{column.name}” is not a 0/1 column: it holds “{labels[codes[(flags < 0).argmax()]]}”.")
    return flags


@dataclass(frozen=True)
class Expand(RecipeStep):
    """Replace a column by a 0/1 column "<column>=<level>" for each level, or each item between `separator`s."""

    column: str
    separator: str = ""

    kind = "expand"
    advice = (
        "Needed for lists and for methods that take only numbers; a regression here does it for plain labels itself."
    )
    learns = may_read_target = True

    @property
    def words(self) -> str:
        return f"Expand {name(self.column)} into 0/1 columns" + f", split at {name(self.separator)}" * bool(
            self.separator
        )

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.column,)

    def sources(self, column: str) -> tuple[str, ...]:
        return self.reads if column.startswith(f"{self.column}=") else ()

    def learn(self, data: pd.DataFrame, context: Context) -> Rule:
        seen = level_counts(data, self.column, context.weights).index.tolist()
        items = list(dict.fromkeys(item for level in seen for item in self._items(label(level))))
        items = sorted(items) if self.separator else items
        if not 0 < len(items) <= MOST_NEW_COLUMNS:
            raise InputError(
                f"“{self.column}” would give {counted(len(items), 'column')}, and 1 to {MOST_NEW_COLUMNS} are allowed. "
                "Check the separator, or merge or bin the values first."
            )
        made = {f"{self.column}={item}": item for item in items}
        need_free_names(data, made)
        need_room(len(data), len(data.columns) + len(made))

        def apply(rows: pd.DataFrame) -> pd.DataFrame:
            codes, labels = labelled(rows[self.column])
            held = [self._items(level) for level in labels]
            flags = {new: np.array([*(item in own for own in held), np.nan])[codes] for new, item in made.items()}
            return with_columns(rows, flags, Role.NUMERIC, without=[self.column])

        return Rule(apply, f"Made {counted(len(made), 'column')}: {names(made)}.")

    def _items(self, level: str) -> list[str]:
        return [item.strip() for item in level.split(self.separator) if item.strip()] if self.separator else [level]
