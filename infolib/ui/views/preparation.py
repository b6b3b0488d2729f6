"""One step of a recipe: what it did in words, before and after, the information about the target, and the rows."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

import infolib as il
from infolib.data.preparation.rules import Context, Rule, names
from infolib.data.summaries import flag_totals
from infolib.information.step_effects import StepEffect, step_effect
from infolib.information.units import unit_of
from infolib.teach.exhibit import Block, Chart, Exhibit, Fold, Python, Side, Table, Text
from infolib.text import counted, label, name, number
from infolib.ui.views.binning import methods_compared
from infolib.ui.views.histograms import bars, gap_map, histogram
from infolib.ui.views.principal_components import components

steps = il.steps
MOST_LISTED = 1000


def step_on(
    data: pd.DataFrame,
    step: il.RecipeStep,
    *,
    target: str | None = None,
    weights: str | None = None,
    positive: Hashable = None,
    base: float = 2,
) -> Exhibit:
    """What a step would do to any table, with the Python that does it."""
    recipe = il.Recipe((step,))
    shown = step_result(data.reset_index(drop=True), step, recipe.context(target, weights), positive, base)
    line = f"prepared = {recipe!r}.fit(data, target={target!r}, weights={weights!r})"
    return replace(shown, python=Python([line]))


def step_result(
    before: pd.DataFrame, step: il.RecipeStep, context: Context, positive: Hashable = None, base: float = 2
) -> Exhibit:
    """What a step does to one of a fitted recipe's `tables`. An impossible step raises its problem."""
    effect = step_effect(before, step, context)
    if (rule := effect.outcome.rule) is None:
        raise il.InputError(effect.outcome.problem)
    blocks: list[Block] = [
        Text(f"{step.words}.", "lead"),
        Text(rule.summary),
        *_pictures(effect, rule, positive, base),
        *_information(effect, base),
        Text(step.advice, "note"),
    ]
    if isinstance(step, steps.Bin):
        given: dict[str, Any] = {"target": context.target, "weights": context.weights, "positive": positive}
        compared = methods_compared(before, step.columns[0], bins=step.bins, edges=step.edges, base=base, **given)
        blocks += [Text(compared.title, "heading"), *compared.blocks]
    learned: list[Block] = [rule.working] if rule.working else []
    if rule.table is not None:
        learned.append(Table(rule.table))
    if learned:
        blocks.append(Fold("The working", learned))
    return Exhibit(step.words, [*blocks, *_rows(effect)])


def _pictures(effect: StepEffect, rule: Rule, positive: Hashable, base: float) -> Sequence[Block]:
    step, target, weights = effect.outcome.step, effect.context.target, effect.context.weights

    def picture(table: pd.DataFrame, columns: Sequence[str], title: str) -> Chart:
        if not columns:
            return gap_map(table, title)
        if len(columns) > 1:
            return bars(flag_totals(table, columns, target=target, weights=weights), positive, title=title)
        is_number = title == "Before" or not isinstance(step, steps.Bin)
        marks = rule.marks.get(columns[0], ()) if is_number else ()
        return histogram(table, columns[0], target, weights, positive, marks, title)

    old: Sequence[str] = step.reads[:1]
    new: Sequence[str] = effect.added[:1] or old
    match step:
        case steps.AddComponents():
            given: dict[str, Any] = {"standardize": step.standardize, "keep": step.keep, "positive": positive}
            return components(effect.before, step.columns, target=target, weights=weights, **given).blocks
        case steps.DeleteMissing() | steps.KeepColumns() | steps.DropColumns():
            old = new = []
        case steps.DropDuplicates() | steps.Sample():
            old = new = [target] if target is not None and target in effect.before else []
        case steps.FixMismatches():
            old = new = [step.column]
        case steps.FillMissing():
            old = new = list(effect.rewritten)[:1] or old
        case steps.Consolidate():
            old = step.columns
        case steps.Expand():
            new = effect.added
        case steps.PerCustomer():
            old, new = [step.amount], ["monetary"]
    pair = Side([[picture(effect.before, old, "Before")], [picture(effect.after, new, "After")]])
    is_partial = (
        isinstance(step, steps.Bin | steps.Scale | steps.FillMissing | steps.FlagMissing) and len(step.columns) > 1
    )
    return [pair, *([Text(f"The pictures show {names(old)}, one of the step's columns.", "note")] * is_partial)]


def _information(effect: StepEffect, base: float) -> list[Block]:
    unit, target, table = unit_of(base), name(effect.context.target), effect.information(base)
    before, after = effect.target_entropies(base)
    sentences = []
    if not math.isnan(before + after) and not math.isclose(before, after):
        sentences.append(f"The entropy of {target} went from {number(before)} to {unit.of(after)}.")
    if table.empty:
        return [Text(sentence) for sentence in sentences]
    convention = "Numbers are cut by MDL to measure it, and rows with a gap are left out."
    if len(table) == 1 and table.notna().all(axis=None):
        old, new = table.iloc[0]
        change = "stays at" if math.isclose(old, new, abs_tol=1e-12) else f"went from {number(old)} to"
        sentences.append(f"The information in {name(table.index[0])} about {target} {change} {unit.of(new)}.")
        if isinstance(effect.outcome.step, steps.Bin) and new > old + 1e-12:
            convention = "Bins cannot add information: the first figure counts only the cuts that MDL accepts."
        return [Text(" ".join([*sentences, convention]))]
    sentences.append(f"Information about {target}, in {unit.word(2)}. {convention}")
    shown = table.T.map(lambda value: "–" if math.isnan(value) else number(value)).rename_axis(columns=None)
    return [Text(" ".join(sentences)), Table(shown)]


def _rows(effect: StepEffect) -> list[Block]:
    step = effect.outcome.step
    if isinstance(step, steps.PerCustomer):
        return [Fold("The customers", [Table(effect.after.head(MOST_LISTED), index=False, scroll=True)])]
    count, rows = effect.changed_rows(MOST_LISTED)
    if not count:
        return []
    if isinstance(step, steps.Consolidate):
        title = f"{counted(count, 'row')} with none or several set"
    else:
        is_dropped = not effect.keeps_rows and "→ cases" not in rows
        title = f"{counted(count, 'row')} {'dropped' if is_dropped else 'changed'}"
    table = Table(rows.loc[:, ~rows.columns.duplicated()].rename(columns=label), scroll=True)
    more = [Text(f"The first {MOST_LISTED:,} of them.", "note")] * (count > MOST_LISTED)
    is_noise = isinstance(
        step, steps.LimitRange | steps.TreatOutliers | steps.FixMismatches | steps.DropDuplicates | steps.Consolidate
    )
    return [Text(title, "heading"), table, *more] if is_noise else [Fold(title, [table, *more])]


def recipe_summary(fitted: il.FittedRecipe) -> Exhibit:
    """Every step in words, with what it did."""
    lines = [Text(f"{k}. {outcome.step.words}. {outcome.summary}") for k, outcome in enumerate(fitted.outcomes, 1)]
    return Exhibit("The recipe", lines or [Text("The data are used as they were read.")])
