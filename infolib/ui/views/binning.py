"""The ways to cut one column, side by side over its histogram, with the information that each keeps."""

import math
from collections.abc import Hashable, Sequence
from contextlib import suppress

import pandas as pd
import plotly.graph_objects as go

import infolib as il
from infolib.data.preparation.rules import Context
from infolib.information.step_effects import information_of, target_entropy
from infolib.information.units import unit_of
from infolib.teach.exhibit import Chart, Exhibit, Python, Table, Text, call
from infolib.text import listed, name, number, percent
from infolib.ui.views.figures import GOLD, GREY
from infolib.ui.views.histograms import histogram

METHODS = {"width": "Equal width", "frequency": "Equal frequency", "edges": "Typed edges", "mdl": "MDL"}


def methods_compared(
    data: pd.DataFrame,
    column: str,
    *,
    bins: int = 4,
    edges: Sequence[float] = (),
    target: str | None = None,
    weights: str | None = None,
    positive: Hashable = None,
    base: float = 2,
) -> Exhibit:
    target = target if target != column and target in data.columns else None
    context, cut = Context(target, weights), {}
    for method in METHODS:
        if method != "edges" or edges:
            with suppress(il.InputError):  # MDL has no answer without a target
                cut[method] = il.make_bins(
                    data, column=column, method=method, bins=bins, edges=edges, target=target, weights=weights
                )
    if not cut:
        raise il.InputError(f"“{column}” cannot be cut into {bins} bins.")
    titles = [METHODS[method] for method in cut]
    table = pd.DataFrame(
        {
            "Edges": [listed(own.edge_labels) or "none" for own in cut.values()],
            "Cases in each bin": [listed(map(number, own.counts), 8) for own in cut.values()],
        },
        pd.Index(titles),
    )
    notes = ["Bins are (a, b]: a value on an edge goes in the lower one. Equal frequency cuts at R's quantiles."]
    if not math.isnan(whole := target_entropy(data, context, base)) and whole:
        kept = [information_of(data, column, context, base, own) for own in cut.values()]
        table["Information kept"] = [f"{unit_of(base).of(gain)} ({percent(gain / whole)})" for gain in kept]
        notes.append(
            f"The information is about {name(target)}, also as a share of its entropy. More bins pick up more by "
            "chance alone; only MDL makes each cut pay for itself."
        )
    chart = _with_rulers(histogram(data, column, target, weights, positive), titles, list(cut.values()))
    lines = [
        f"{method} = "
        + call(
            "make_bins",
            "data",
            column=column,
            method=method,
            bins=bins,
            weights=weights,
            edges=list(edges) if method == "edges" else None,
            target=target if method == "mdl" else None,
        )
        for method in cut
    ]
    python = Python(lines, {f"{method}.counts[0]": own.counts[0] for method, own in cut.items()})
    return Exhibit(f"Ways to cut {name(column)}", [chart, Table(table), Text(" ".join(notes), "note")], python)


def _with_rulers(chart: Chart, titles: list[str], cut: list[il.Bins]) -> Chart:
    """A row of edges for each method, above the histogram and on its scale."""
    tick = {"symbol": "line-ns", "size": 16, "line": {"color": GOLD, "width": 3}}
    for title, bins in zip(titles, cut, strict=True):
        places = {"x": bins.cuts or [None], "y": [title] * max(len(bins.cuts), 1), "yaxis": "y2"}
        chart.figure.add_trace(go.Scatter(places, mode="markers", marker=tick, showlegend=False, hoverinfo="x"))
    share = 24 * len(cut) / (190 + 24 * len(cut))
    rulers = {"domain": [1.02 - share, 1], "type": "category", "categoryarray": titles, "range": [len(cut) - 0.5, -0.5]}
    chart.figure.update_layout(
        height=270 + 24 * len(cut),
        yaxis={"domain": [0, 1 - share]},
        yaxis2=rulers | {"automargin": True, "fixedrange": True, "showgrid": True, "gridcolor": GREY, "dtick": 1},
    )
    return Chart(chart.figure, f"{chart.alt}, under the edges of each binning method")
