"""The phases of a project, data types, ARFF, and cleaning the invented bank's table."""

import pandas as pd
import plotly.graph_objects as go

import infolib as il
from infolib.teach.exhibit import Chart, Stats, Table, Text
from infolib.text import number, percent
from infolib.ui.views import data as views
from infolib.ui.views.figures import GREY, INFORMATION, figure
from infolib.ui.views.histograms import gap_map, histogram
from infolib.ui.views.lessons.parts import Blocks, bars, data_of, note, pick, rows, taller

PHASES = {
    "Business understanding": "Who will act on the answer, and what does each kind of mistake cost them?",
    "Data understanding": "What does each column mean? Draw it, and look for gaps and nonsense.",
    "Data preparation": "Clean, fill, bin and scale, and keep a record of every step.",
    "Modelling": "Fit a tree or a curve to predict who will default.",
    "Evaluation": "Test it on unseen customers. Does it answer the bank's question? If not, go back.",
    "Deployment": "Put it to work, and keep checking it, because customers change.",
}

bank = data_of("bank-customers")
_shown = bank[["customer_id", "age", "job", "income", "zip", "joined", "defaulted"]]
n_customers = len(bank)
mean_zip = bank["zip"].astype(int).mean()

_days = data_of("weather-numeric").head(3).assign(humidity=lambda days: days["humidity"].mask(days.index == 1))

age_limit = 110
_limited = il.Recipe([il.steps.LimitRange("age", 0, age_limit)]).fit(bank).data
n_impossible = bank["age"].count() - _limited["age"].count()

_few = pd.DataFrame({"income, in thousands": [28, 31, None, 35, 42, 264]})
_fills = {
    method: il.Recipe([il.steps.FillMissing(tuple(_few), method)]).fit(_few).data for method in ("mean", "median")
}
median_fill, mean_fill = _fills["median"].iloc[2, 0], _fills["mean"].iloc[2, 0]
median_with_zero = _few.iloc[:, 0].fillna(0).median()

n_withheld = bank["income"].isna().sum()
_flagged = bank.assign(income=bank["income"].isna().map({True: "income missing", False: "income given"}))
_shares = il.contingency_table(_flagged, feature="income", target="defaulted").shares_of("yes")
withheld_rate, given_rate = _shares["income missing"], _shares["income given"]

_merged = il.Recipe([il.steps.MergeLevels("job", ("manager", "mgr"), "manager")]).fit(bank).data
n_duplicates = n_customers - len(il.Recipe([il.steps.DropDuplicates()]).fit(bank).data)


def customers() -> Blocks:
    return [rows(_shown.head(9)), note(f"Part of a table of {n_customers} invented customers.")]


def phase(chosen: str) -> Blocks:
    names, position = list(PHASES), int(chosen) - 1
    xs, ys = [0, 1, 2, 2, 1, 0], [1, 1, 1, 0, 0, 0]
    path = go.Scatter(x=[*xs, 0], y=[*ys, 1], mode="lines", line={"color": GREY, "dash": "dot"})
    stops = go.Scatter(
        x=xs,
        y=ys,
        mode="markers+text",
        text=[f"{n}. {name}" for n, name in enumerate(names, 1)],
        textposition=["top center"] * 3 + ["bottom center"] * 3,
        marker={
            "size": 44,
            "opacity": 1,
            "color": [INFORMATION if name == names[position] else GREY for name in names],
        },
    )
    hidden = {"visible": False}
    axes = {"xaxis": hidden | {"range": [-0.6, 2.6]}, "yaxis": hidden | {"range": [-0.5, 1.5]}}
    chart = figure([path, stops], height=300, showlegend=False, hovermode=False, font={"size": 15}, **axes)
    return [Chart(chart, "The six phases in a loop"), Text(names[position], "heading"), Text(PHASES[names[position]])]


def roles() -> Blocks:
    return pick(views.columns(_shown, views.roles(_shown)), Table)


def arff() -> Blocks:
    return [Text(il.to_arff(_days, "weather").decode().strip(), "formula")]


def arff_and_table() -> Blocks:
    return [*arff(), rows(_days)]


def ages(treatment: str = "As typed") -> Blocks:
    table = bank if treatment == "As typed" else _limited
    figures = {"Mean": table["age"].mean(), "Median": table["age"].median(), "Standard deviation": table["age"].std()}
    return [
        *taller([histogram(table, "age")], 340),
        Stats({title: number(value, 1) for title, value in figures.items()}),
    ]


def raw_ages() -> Blocks:
    summary = bank["age"].agg(["min", "median", "max"]).set_axis(["Youngest", "Median", "Oldest"])
    odd = bank[bank["age"].notna() & _limited["age"].isna()]
    return [Stats(summary.map(number).to_dict()), rows(odd[["customer_id", "age", "job", "income", "defaulted"]])]


def few_incomes() -> Blocks:
    return [rows(_few), note("Six invented customers.")]


def filled(method: str) -> Blocks:
    incomes = _fills[method.lower()].iloc[:, 0]
    names = ["filled in" if is_gap else f"customer {n}" for n, is_gap in enumerate(_few.iloc[:, 0].isna(), 1)]
    return [bars(dict(zip(names, incomes, strict=True)), "Income, in thousands", incomes.max())]


def gaps() -> Blocks:
    return [gap_map(bank)]


def gap_rates() -> Blocks:
    return [bars(_shares.to_dict(), "Share who defaulted", 0.5, percent)]


def jobs(state: str = "As typed") -> Blocks:
    return taller([histogram(bank if state == "As typed" else _merged, "job", "defaulted", positive="yes")])
