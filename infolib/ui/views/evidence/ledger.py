"""The evidence ledger as a waterfall, the softmax, and the coefficients in words."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go

import infolib as il
from infolib.classify.fitting.digits import chance, precise, ratio
from infolib.classify.ledger import log_odds_of
from infolib.classify.odds import coefficient_sentences, signed
from infolib.information.units import unit_of
from infolib.teach.exhibit import Block, Chart, Exhibit, Fold, Side, Table, Text, call
from infolib.text import listed, name, number, plain
from infolib.ui.views.figures import GREY, INFORMATION, NEGATIVE, POSITIVE, faded, figure, literal
from infolib.ui.views.regression.about import AnyFit, firth_label, notes_of, python_of, title_of

MOST_BARS = 14
MOST_SENTENCES = 100
MOST_LABEL_LETTERS = 32

Between = tuple[Hashable, Hashable] | None


def ledger(
    fit: AnyFit, case: Mapping[str, Any], between: Between = None, from_intercept: bool = False, base: float = 2
) -> Exhibit:
    """`case` has a value for each predictor. For several classes, `between` names the two to weigh."""
    book, unit = il.evidence_ledger(fit, case, between=between, from_intercept=from_intercept, base=base), unit_of(base)
    total = book.total.amount(base)
    among = " if it is one of the two" if isinstance(fit, il.MultinomialFit) else ""
    lead = (
        f"The evidence for {book.event} adds up to {unit.of(total)}: odds of {book.total.odds_text}, "
        f"or a probability of {book.total.probability_text}{among}."
    )
    shown = book.largest(MOST_BARS)
    titles = ["baseline", *(entry.title for entry in shown.entries), "total"]
    chart = waterfall(titles, shown.amounts, shown.balances, f"evidence for {book.event}, in {unit.name}", base)
    blocks: list[Block] = [*notes_of(fit), Text(lead, "lead"), chart]
    if beyond := [entry.title for entry in book.entries if entry.is_beyond_data]:
        blocks.append(Text(f"No fitted row goes as far as {listed(beyond)}, so this is an extrapolation.", "warning"))
    blocks.append(
        Text(f"{book.start_meaning} Each bar is how this case's value moves the evidence from there.", "note")
    )
    if isinstance(fit, il.MultinomialFit):
        blocks += softmax(fit, case, base)
    blocks.append(Fold("The ledger's working", [book.working]))
    options = {
        "between": list(between) if between else None,
        "from_intercept": from_intercept or None,
        "base": None if base == 2 else base,
    }
    line = f"ledger = {call('evidence_ledger', 'fit', repr(dict(case)), **options)}"
    python = python_of(fit, line, "print(ledger)", prints={"ledger.probability": book.probability})
    return Exhibit(f"Evidence ledger for {book.event}", blocks, python)


def waterfall(
    titles: Sequence[str], amounts: Sequence[float], balances: Sequence[il.Evidence], axis: str, base: float
) -> Chart:
    """A start, steps and a total. `amounts` and `balances` cover the start and the steps, and must be finite."""
    ends = [balance.amount(base) for balance in balances]
    starts, lengths, places = [0, *ends[:-1], 0], [*amounts, ends[-1]], list(range(len(titles)))
    colours = [GREY, *(POSITIVE if amount > 0 else NEGATIVE for amount in amounts[1:]), INFORMATION]
    bars = go.Bar(
        y=places, x=lengths, base=starts, orientation="h", marker={"color": colours}, width=0.62, hoverinfo="skip"
    )
    rights = [max(start, start + length) for start, length in zip(starts, lengths, strict=True)]
    labels = go.Scatter(
        x=rights,
        y=places,
        text=[f" {signed(length)}" for length in lengths],
        mode="text",
        textposition="middle right",
        textfont={"size": 14},
        hoverinfo="skip",
    )
    joins = go.Scatter(
        x=[x for end in ends for x in (end, end, None)],
        y=[y for place in places[:-1] for y in (place, place + 1, None)],
        mode="lines",
        line={"color": GREY, "width": 1},
        hoverinfo="skip",
    )
    low, high = min(0, *ends), max(0, *ends)
    width = high - low or 1
    rows = {"tickvals": places, "range": [len(titles) - 0.5, -0.5], "showgrid": False}
    running = [f"p = {balance.probability_text}" for balance in (*balances, balances[-1])]
    picture = figure(
        [joins, bars, labels, go.Scatter(yaxis="y2", x=[None], y=[None])],
        x=axis,
        height=70 + 34 * len(titles),
        xaxis={
            "range": [low - 0.03 * width, high + 0.2 * width],
            "zeroline": True,
            "zerolinecolor": GREY,
            "showgrid": True,
            "gridcolor": faded(GREY, 0.2),
        },
        yaxis=rows | {"ticktext": [literal(_shortened(plain(title))) for title in titles]},
        yaxis2=rows
        | {
            "ticktext": running,
            "overlaying": "y",
            "side": "right",
            "automargin": True,
            "fixedrange": True,
            "zeroline": False,
            "tickfont": {"size": 14},
        },
        showlegend=False,
        margin={"l": 8, "r": 8, "t": 4, "b": 8},
    )
    return Chart(
        picture, "; ".join(f"{title}: {signed(length)}" for title, length in zip(titles, lengths, strict=True))
    )


def _shortened(text: str) -> str:
    return text if len(text) <= MOST_LABEL_LETTERS else f"{text[:15]}…{text[-16:]}"


def softmax(fit: il.MultinomialFit, case: Mapping[str, Any], base: float = 2) -> list[Block]:
    """From every class's evidence over the baseline to its probability."""
    row, unit = pd.DataFrame([case]), unit_of(base)
    beliefs, chances = list(map(il.Evidence, fit.linear_score(row).iloc[0])), fit.predict(row).iloc[0]
    table = pd.DataFrame(
        {
            f"Evidence over {name(fit.baseline)}, in {unit.name}": [signed(each.amount(base)) for each in beliefs],
            "As odds": [ratio(each.nats) for each in beliefs],
            "Probability": list(map(chance, chances)),
        },
        index=fit.classes,
    )
    total = precise(sum(each.odds for each in beliefs), 4)
    words = f"The softmax turns each class's evidence into odds against the baseline class, and divides by their sum, {total}. The evidence between any two classes is the difference between their rows."
    return [Side([[Table(table)], [Text(words)]])]


def in_words(fit: AnyFit, between: Between = None, base: float = 2) -> Exhibit:
    scorer, event = log_odds_of(fit, between)
    unit, start = unit_of(base), il.Evidence(scorer.intercept)
    sentences = coefficient_sentences(scorer, event, base)
    intercept = f"With every number at 0 and every label at its reference level, the evidence for {event} is {unit.of(start.amount(base))}: odds of {start.odds_text}."
    blocks: list[Block] = [Text(sentence) for sentence in (intercept, *sentences[:MOST_SENTENCES])]
    if len(sentences) > MOST_SENTENCES:
        blocks.append(Text(f"The first {MOST_SENTENCES} of {number(len(sentences))} terms.", "note"))
    caveat = "Each sentence holds the other predictors fixed. " * (len(fit.inputs) > 1)
    blocks += [Text(f"{caveat}This is association in these rows, which need not be cause.", "note"), *firth_label(fit)]
    return Exhibit(f"In words: the {title_of(fit)}", blocks, python_of(fit, "print(fit.coefficients)"))
