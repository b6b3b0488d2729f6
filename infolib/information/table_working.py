"""Mutual information as a student would work it out by hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from infolib.information.distributions import entropy_step
from infolib.information.units import unit_of
from infolib.text import fraction, name, number, percent
from infolib.working import MOST_TERMS, Step, Working, written_sum

if TYPE_CHECKING:
    from infolib.information.tables import ContingencyTable


def table_working(table: ContingencyTable) -> Working:
    """From H(target) to both gain ratios. A long table writes out its first rows; every value uses them all."""
    x, y, unit = name(table.feature), name(table.target), unit_of(table.base)
    before, after, gain = table.target_entropy, table.conditional_entropy, table.mutual_information
    shown = range(min(len(table.feature_levels), MOST_TERMS))
    weighted = [
        f"{fraction(table.feature_totals[row], table.n_rows)} × {number(table.row_entropies[row])}" for row in shown
    ]
    folded = f" Only the first {MOST_TERMS} rows are written out." if len(table.feature_levels) > MOST_TERMS else ""
    steps = (
        entropy_step(
            f"Entropy of {y}", f"H({y})", table.target_totals, table.base, f"The uncertainty before you know {x}."
        ),
        *(_row_step(table, row) for row in shown),
        Step(
            "Conditional entropy",
            f"H({y} | {x})",
            written_sum(weighted, len(table.feature_levels)),
            after,
            unit.word(after),
            f"The uncertainty left, on average: each row's entropy weighted by its share of the cases.{folded}",
        ),
        Step(
            "Mutual information",
            f"I({y}; {x}) = H({y}) − H({y} | {x})",
            f"{number(before)} − {number(after)}",
            gain,
            unit.word(gain),
            "The uncertainty removed. It is also called the information gain.",
        ),
        entropy_step(
            f"Entropy of {x}", f"H({x})", table.feature_totals, table.base, f"How finely {x} splits the cases."
        ),
        _gain_ratio_step(
            "Gain ratio", table, "The gain, for how finely the cases were split. This is Weka's gain ratio."
        ),
        _gain_ratio_step(
            "Gain ratio, the other way",
            table.transposed(),
            f"Knowing {x} removes {percent(gain / before)} of the uncertainty about {y}." if before else "",
        ),
    )
    return Working(steps)


def _row_step(table: ContingencyTable, row: int) -> Step:
    x, y, level = name(table.feature), name(table.target), name(table.feature_levels[row])
    counts = table.cells.counts[table.cells.rows == row]
    sentence = "Every case in this row has the same class, so no uncertainty is left." if len(counts) == 1 else ""
    return entropy_step(f"Row {level}", f"H({y} | {x} = {level})", counts, table.base, sentence)


def _gain_ratio_step(title: str, table: ContingencyTable, sentence: str) -> Step:
    x, y = name(table.feature), name(table.target)
    return Step(
        title,
        f"G({y}; {x}) = I / H({x})",
        f"{number(table.mutual_information)} / {number(table.feature_entropy)}",
        table.gain_ratio,
        sentence=sentence if table.feature_entropy else f"{x} has one value only, so this is 0/0.",
    )
