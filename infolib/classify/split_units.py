"""What is settled before a table is split: which rows are separate cases, and the class of each."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import pairwise, takewhile

import numpy as np
import pandas as pd

from infolib.classify.fitting.rows import named
from infolib.classify.outcomes import Outcome, outcome_of
from infolib.data.columns import Floats, Integers
from infolib.data.preparation.recipe import FittedRecipe, Recipe
from infolib.data.preparation.rules import Context, RecipeStep, Rule, with_columns
from infolib.data.preparation.steps import DropDuplicates, PerCustomer
from infolib.errors import InputError
from infolib.text import counted, label, name


@dataclass(frozen=True, eq=False)
class Units:
    """The things that a split deals out: rows, or customers when the recipe sums up their purchases.

    `rows` is the raw table, labelled by position. `owners` gives the row that stands for each row's unit.
    """

    rows: pd.DataFrame
    owners: Integers
    outcome: Outcome
    recipe: Recipe
    settled: dict[int, Rule]
    are_customers: bool
    notes: list[str]

    @property
    def described(self) -> tuple[str, str]:
        if self.outcome.trials is not None:
            return "a failure", "a success"
        return f"not “{label(self.outcome.positive)}”", f"“{label(self.outcome.positive)}”"

    def fit_recipe(self, training: Floats) -> FittedRecipe:
        """The recipe, learned from these failures and successes of each unit."""
        target, trials, weights = self.outcome.target, self.outcome.trials, self.outcome.weights
        cases, rows = training.sum(axis=0), self.rows
        if trials is not None:
            rows, weights = (
                with_columns(rows, {target: training[1], trials: cases}, without=named(weights)),
                None,
            )
        elif weights is not None and not self.are_customers:
            rows = with_columns(rows, {weights: cases})
        return self.recipe.fit(rows[(cases > 0)[self.owners]], target=target, weights=weights, settled=self.settled)

    def held_out(self, units: Integers) -> pd.DataFrame:
        """The raw rows of these units, without the target: no step can act on what it cannot see."""
        is_held = np.zeros(len(self.rows), dtype=bool)
        is_held[units] = True
        return self.rows.drop(columns=[self.outcome.target], errors="ignore")[is_held[self.owners]]


def units_of(
    data: pd.DataFrame, recipe: Recipe, target: str, positive: Hashable | None, trials: str | None, weights: str | None
) -> tuple[Units, Floats]:
    """The units, and the failures and the successes of the unit that each row stands for."""
    rows, context, notes = data.reset_index(drop=True), recipe.context(target, weights), []
    if trials is not None and any(step.defines([target, trials]) for step in recipe.steps):
        raise InputError("Trials can be held out only when the file itself holds the successes and the trials.")
    defined = _without_duplicates(rows, recipe, target, weights)
    if n_copies := len(rows) - len(defined):
        notes.append(f"The recipe drops {counted(n_copies, 'duplicate row')}, which is done before the split.")
    owners, settled, are_customers = np.arange(len(rows), dtype=np.int32), {}, False
    for k, step, rule in _shaping_rules(rows, recipe, context):
        before, defined = defined, rule.apply(defined)
        if isinstance(step, PerCustomer):
            are_customers, customers = True, before[step.customer]
            standing_for = pd.Index(defined[step.customer]).get_indexer(pd.Index(customers))
            owners[before.index[standing_for >= 0]] = defined.index[standing_for[standing_for >= 0]]
            notes.append(f"All the purchases of each {name(step.customer)} stay on one side of the split.")
        if step.defines(context.protected):
            settled[k] = rule
            if step.learns:
                notes.append(f"Step {k + 1} defines the target, so it is learned once from all rows, not in each fit.")

    outcome = outcome_of(defined, target, positive, trials, weights)
    counts = np.zeros((2, len(rows)))
    counts[:, defined.index] = outcome.counts(defined)
    if trials is not None:  # splitting the trials can make two different groups look alike
        recipe = Recipe(tuple(step for step in recipe.steps if not isinstance(step, DropDuplicates)))
    return Units(rows, owners, outcome, recipe, settled, are_customers, notes), counts


def _shaping_rules(rows: pd.DataFrame, recipe: Recipe, context: Context) -> list[tuple[int, RecipeStep, Rule]]:
    """The whole table's rules for the steps that decide what a unit is and which class it has."""
    summed = [column for step in recipe.steps if isinstance(step, PerCustomer) for column in step.reads]
    needed = context.protected | recipe.lineage(summed)
    shaping = [k for k, step in enumerate(recipe.steps) if step.defines(needed) or isinstance(step, PerCustomer)]
    if not shaping:
        return []
    outcomes = recipe.fit(rows, target=context.target, weights=context.weights).outcomes
    return [(k, recipe.steps[k], rule) for k in shaping if (rule := outcomes[k].rule)]


def _without_duplicates(rows: pd.DataFrame, recipe: Recipe, target: str, weights: str | None) -> pd.DataFrame:
    """The rows less those that the recipe drops as duplicates, as far as steps that learn nothing can tell."""
    early = takewhile(lambda step: not isinstance(step, PerCustomer), recipe.steps)
    steps = [step for step in early if not step.learns]
    while steps and not isinstance(steps[-1], DropDuplicates):
        steps.pop()
    tables = Recipe(tuple(steps)).fit(rows, target=target, weights=weights).tables(rows)
    for step, (before, after) in zip(steps, pairwise(tables), strict=True):
        if isinstance(step, DropDuplicates):
            rows = rows.drop(index=before.index.difference(after.index))
    return rows
