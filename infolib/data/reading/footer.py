"""Totals and remarks in the last rows of a table."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from infolib.data.columns import Floats, Integers
from infolib.data.reading.cells import trimmed
from infolib.data.reading.numbers import parse_numbers
from infolib.data.reading.rows import is_value, is_word, n_filled, rows_at

_TAIL = 15  # rows examined
_TOTAL = re.compile(
    r"(?i)((grand|sub) ?)?(total[se]?|totaal|sum|summe|gesamt|suma|итого|合计|总计)( général| geral)?:?"
)
_SUMMARY = re.compile(rf"{_TOTAL.pattern}|(mean|average|avg|median|sd|std|stdev|min|max|count):?")
_REMARK = re.compile(r"(?i)[#*©]|```|(data )?(sources?|notes?|quelle|fonte|fuente)\b.")


def footer_rows(columns: list[pa.Array], filled: Integers, numeric: list[int]) -> tuple[int, bool]:
    """How many of the last rows are totals or remarks, and whether that is in doubt. A case with few answers stays."""
    positions = filled[-_TAIL:]
    tail = rows_at(columns, positions)
    usual = max(map(n_filled, tail), default=0)
    found, doubt, n_summaries = 0, False, 0

    def numbers(valued: list[int], count: int) -> list[Floats]:
        rows = filled[: len(filled) - count + 1]
        return [parse_numbers(trimmed(columns[j].take(rows))).values for j in valued[:4]]

    for count, row in enumerate(reversed(tail[1:]), 1):
        j, first = next((j, cell) for j, cell in enumerate(row) if cell)
        follows_gap = positions[-count] - positions[-count - 1] > 1 and (np.diff(positions[:-count]) == 1).all()
        valued = [k for k in numeric if is_value(row[k])]
        if valued and _SUMMARY.fullmatch(first) and pc.index(columns[j], first).as_py() in (-1, positions[-count]):
            # The numbers decide, since Max is also a name, SD a state, and Average a rating.
            values, is_total, n_summaries = numbers(valued, count), bool(_TOTAL.fullmatch(first)), n_summaries + 1
            if j in numeric or _sum_up(values, is_total=is_total):
                found, doubt = count, not (is_total or follows_gap or len(valued) > 1)
            elif n_summaries > 1 or follows_gap or (is_total and any(not (v > v[-1]).any() for v in values)):
                found, doubt = count, True
        elif valued:
            is_set_apart = follows_gap or (not row[0] and all(above[0] for above in tail[:-count]))
            could_be_total = is_set_apart and n_filled(row) == len(valued) and len(tail) - count > 2
            if could_be_total and _sum_up(numbers(valued, count), is_total=True):
                found, doubt = count, len(valued) == 1
            break
        elif 2 * n_filled(row) > usual and not (usual == 1 and follows_gap and _REMARK.match(first)):
            break
        else:
            is_misplaced = any(is_word(row[k]) and " " in row[k] for k in numeric) and (n_filled(row) == 1 or j > 0)
            if follows_gap or is_misplaced or _REMARK.match(first) or (numeric and count == found + 1 > 2):
                found, doubt = count, doubt or not (" " in first or _REMARK.match(first))
    return found, doubt


def _sum_up(columns: list[Floats], *, is_total: bool) -> bool:
    """Whether the last number of most columns is, but for rounding, the total or else the average of those above."""

    def agrees(above: Floats, last: float) -> bool:
        figures = [above.sum()] if is_total else [above.mean(), np.median(above)]
        return any(round(float(figure), places) == last for figure in figures for places in range(16))

    known = [values[np.isfinite(values)] for values in columns if np.isfinite(values[-1])]
    checks = [agrees(values[:-1], values[-1]) for values in known if values[:-1].any()]
    return 2 * sum(checks) > len(checks)
