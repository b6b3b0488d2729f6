"""Conventions and slips for features taken together: what pairs share, and what each adds in forward selection."""

from collections.abc import Callable
from functools import cache, partial
from itertools import combinations
from typing import Any

import pandas as pd

import infolib as il
from infolib.teach.diagnosis.figures import Figure, Figures, Routes, amount, family, route
from infolib.teach.diagnosis.tables import MOST_CANDIDATES, counted_figures, stratified_figures
from infolib.text import name


def redundancy_figures(data: pd.DataFrame, keywords: dict[str, Any], found: il.Redundancy, base: float = 2) -> Figures:
    """For the pairs that repeat each other most. `keywords` are the weights and missing that gave `found`."""
    information, symmetric = found.in_base(base).information, found.symmetric_uncertainty.fillna(0)
    pairs = [(x, y) for x, y in combinations(information.index, 2) if found.n_rows[y][x]]
    figures: Figures = {}
    for x, y in sorted(pairs, key=lambda pair: -symmetric[pair[1]][pair[0]])[:MOST_CANDIDATES]:
        table = cache(partial(counted_figures, data, keywords | {"feature": x, "target": y}, base))
        both = f"{name(x)} and {name(y)}"
        measures = {
            "gain": amount(f"Information shared by {both}", information[y][x], base, partial(_routes, table, "gain")),
            "symmetric": Figure(
                f"Symmetric uncertainty of {both}",
                found.symmetric_uncertainty[y][x],
                partial(_routes, table, "symmetric"),
            ),
        }
        figures |= family(repr((x, y)), measures)
    return figures


def selection_figures(data: pd.DataFrame, keywords: dict[str, Any], found: il.Selection, base: float = 2) -> Figures:
    """What each step adds, and the total so far. `keywords` are the weights and missing that gave `found`."""
    figures: Figures = {}
    chosen: list[str] = []
    counted = keywords | {"target": found.target}
    for number, step in enumerate(found.in_base(base).steps, 1):
        given, chosen = chosen, [*chosen, step.feature]
        together = partial(counted_figures, data, counted | {"feature": chosen if given else step.feature}, base)
        total = partial(_routes, together, "gain")
        added = partial(_addition_routes, data, counted | {"feature": step.feature, "given": given}, base)
        title = f"Step {number}: what {name(step.feature)} adds"
        measures = {"adds": amount(title, step.gain, base, added if given else total)}
        if given:
            measures["total"] = amount(f"Step {number}: the total so far", step.total, base, total)
        figures |= family(step.feature, measures)
    return figures


def _routes(figures: Callable[[], Figures], key: str) -> Routes:
    """A table is counted only for the figure that is asked about."""
    return figures()[key].find()


def _addition_routes(data: pd.DataFrame, keywords: dict[str, Any], base: float) -> Routes:
    figures = stratified_figures(data, keywords, base)
    alone = f"It is what {name(keywords['feature'])} tells alone. Here the features before it are taken as given."
    return [route("alone", figures["pooled"].value, alone), *figures["conditional"].find()]
