"""Problems on cleaning, binning, scaling, sampling and principal components."""

from dataclasses import replace

import numpy as np
import pandas as pd

import infolib as il
from infolib.data.averages import quantiles
from infolib.data.preparation.rules import Context, Rule
from infolib.teach.diagnosis.binning import bin_figures
from infolib.teach.diagnosis.figures import Figure, route
from infolib.teach.diagnosis.preparation import component_figures, scale_figures
from infolib.teach.practice.draws import Draw
from infolib.teach.practice.problems import Calculation, asking, listing, require, steps
from infolib.text import fraction, name, number

_COLUMNS = ("age", "minutes", "price", "score")


def _learned(step: il.RecipeStep, data: pd.DataFrame, weights: str | None = None) -> Rule:
    return step.learn(data, Context(weights=weights))


def _values(column: str, values: list[int]) -> str:
    return f"The column {name(column)} holds {', '.join(map(str, values))}."


def fill_with_mean(draw: Draw) -> Calculation:
    cells = [*map(str, draw.integers(draw.integer(4, 6), 18, 70)), "?", "999"]
    typed = draw.sample(cells, len(cells))
    ages = [int(cell) for cell in typed if cell not in ("?", "999")]
    data = pd.DataFrame({"age": pd.to_numeric(typed, errors="coerce")})
    blanked = _learned(il.steps.LimitRange("age", 0, 120), data).apply(data)
    (mean,) = _learned(il.steps.FillMissing(("age",), "mean"), blanked).working
    total, n = sum(ages), len(ages)
    slips = (
        route("kept_code", (total + 999) / (n + 1), "999 was averaged in as an age. Blank it before taking the mean."),
        route("all_rows", total / (n + 2), "The gaps counted as 0. Divide by the number of known values."),
        route("one_gap", total / (n + 1), "One gap was counted among the known values. Both ? and 999 are gaps."),
        route("median", float(np.median(ages)), "It is the median, and the question asks for the mean."),
    )
    return Calculation(
        asking(
            "In this survey, ? marks a missing age, and one clerk typed 999 for “would not say”.",
            "You clean the column, and fill its gaps with the mean. What value goes in?",
            listing(age=typed),
        ),
        "999 is a gap in disguise. Only real ages go into the mean.",
        {"mean": Figure("Mean", mean.value, lambda: slips)},
        "mean",
        "kept_code all_rows one_gap median",
        steps(il.Step("Sum of the real ages", "Σ x", " + ".join(map(str, ages)), total), mean),
    )


def upper_fence(draw: Draw) -> Calculation:
    column, values = draw.choice(_COLUMNS[1:]), sorted([*draw.sample(range(5, 50), 8), draw.integer(50, 99)])
    spread, _, fence = _learned(il.steps.TreatOutliers(column), pd.DataFrame({column: values})).working
    low, middle, high = quantiles(np.array(values, dtype=float), None, [0.25, 0.5, 0.75])
    outer_low, outer_high = sum(values[1:3]) / 2, sum(values[6:8]) / 2
    halves = "Its quartiles leave out the median, as on many calculators. R's are the 3rd and 7th of nine values."
    slips = (
        route("from_median", middle + 1.5 * spread.value, "It is measured from the median. The fence starts at Q3."),
        route("one_iqr", high + spread.value, "The factor 1.5 is missing."),
        route("lower", low - 1.5 * spread.value, "It is the lower fence."),
        route("halves", outer_high + 1.5 * (outer_high - outer_low), halves),
    )
    return Calculation(
        asking(
            f"{_values(column, values)} Take the quartiles as R does: of nine values, the 3rd and the 7th.",
            "Above what value does the 1.5 × IQR rule call a value an outlier?",
        ),
        "the interquartile range is Q3 − Q1, and the upper fence stands one and a half of those above Q3.",
        {"fence": Figure("Upper fence", fence.value, lambda: slips)},
        "fence",
        "from_median one_iqr lower halves",
        steps(spread, fence),
    )


def width_edge(draw: Draw) -> Calculation:
    column, values, n_bins = draw.choice(_COLUMNS), draw.sample(range(10, 80), 8), draw.integer(3, 5)
    edge, low, high = draw.integer(1, n_bins - 1), min(values), max(values)
    figures = bin_figures(pd.DataFrame({column: values}), {"column": column, "method": "width", "bins": n_bins})
    width, key = (high - low) / n_bins, f"edge {edge}"
    return Calculation(
        asking(
            f"{_values(column, values)} It is cut into {n_bins} bins of equal width.",
            f"Where is the edge between bin {edge} and bin {edge + 1}?",
        ),
        "share the range, from the smallest value to the largest, equally among the bins.",
        figures,
        key,
        "no_minimum other_method",
        steps(
            il.Step("Width", "(maximum − minimum) / bins", f"({high} − {low}) / {n_bins}", width),
            il.Step("Edge", f"minimum + {edge} × width", f"{low} + {edge} × {number(width)}", figures[key].value),
        ),
        0.0005,
    )


def bin_count(draw: Draw) -> Calculation:
    column, low, width = draw.choice(_COLUMNS), draw.integer(10, 30), draw.integer(4, 12)
    inner = [*draw.integers(7, low, low + 3 * width), low + width * draw.integer(1, 2)]
    values, position = sorted([low, *inner, low + 3 * width]), draw.integer(1, 3)
    data = pd.DataFrame({column: values})
    bins = il.make_bins(data, column=column, method="width", bins=3)
    inside = [
        value
        for value, code in zip(values, bins.codes(np.array(values, dtype=float)), strict=True)
        if code == position - 1
    ]
    require(inside)
    return Calculation(
        asking(
            f"{_values(column, values)} It is cut into 3 bins of equal width, each of the form (a, b].",
            f"How many values fall in bin {position}?",
        ),
        "find the two edges first. A value that lies exactly on an edge goes in the lower bin.",
        bin_figures(data, {"column": column, "method": "width", "bins": 3}),
        f"count {position}",
        "left_closed other_method",
        steps(
            il.Step("Width", "(maximum − minimum) / bins", f"({values[-1]} − {low}) / 3", width),
            *(il.Step(f"Edge {k}", "", f"{low} + {k} × {width}", cut) for k, cut in enumerate(bins.cuts, 1)),
            il.Step(f"Bin {position}", f"count of {', '.join(map(str, inside))}", "", bins.counts[position - 1]),
        ),
    )


def _scaled(draw: Draw, step: il.steps.Scale, values: list[int]) -> tuple[int, pd.DataFrame, Rule]:
    x = draw.choice(values)
    data = pd.DataFrame({step.columns[0]: sorted(values, key=x.__ne__)})  # the working is of the first value
    rule = _learned(step, data)
    return x, data, replace(rule, working=steps(replace(rule.working.steps[0], name=f"{x}, scaled")))


def z_score(draw: Draw) -> Calculation:
    column, values = draw.choice(_COLUMNS), draw.sample(range(10, 40), draw.integer(4, 5))
    require(sum(values) % len(values) == 0)
    x, data, rule = _scaled(draw, il.steps.Scale((column,), "z-score"), values)
    figures, n = scale_figures(data, column, "z-score"), len(values)
    mean = sum(values) // n
    squares = " + ".join(f"{abs(value - mean)}²" for value in values)
    return Calculation(
        asking(_values(column, values), f"What is the z-score of {x}? Use the sample standard deviation."),
        "a z-score counts standard deviations from the mean. The sample standard deviation divides by n − 1.",
        figures,
        str(x),
        "by_n variance sign undivided other_method",
        steps(
            il.Step("Mean", "Σ x / n", fraction(sum(values), n), mean),
            il.Step(
                "Standard deviation",
                "s = √(Σ (x − mean)² / (n − 1))",
                f"√(({squares}) / {n - 1})",
                figures["deviation"].value,
            ),
            *rule.working,
        ),
        0.003,
    )


def min_max(draw: Draw) -> Calculation:
    column, values = draw.choice(_COLUMNS), draw.sample(range(10, 90), 6)
    x, data, rule = _scaled(draw, il.steps.Scale((column,), "min-max"), values)
    low, high = min(values), max(values)
    require(low < x < high)
    return Calculation(
        asking(f"{_values(column, values)} It is scaled to run from 0 to 1.", f"What does {x} become?"),
        "the smallest value becomes 0 and the largest 1. How far along the way between them is this one?",
        scale_figures(data, column, "min-max"),
        str(x),
        "by_maximum no_minimum from_zero from_top other_method",
        steps(il.Step("Range", "maximum − minimum", f"{high} − {low}", high - low), *rule.working),
    )


def stratified_sample(draw: Draw) -> Calculation:
    groups, sizes = ["business", "private", "staff"], [100 * each for each in draw.sample(range(2, 30), 3)]
    wanted, total = sizes[1] * draw.integer(2, 20) // 100, sum(sizes)
    data = pd.DataFrame({"traveller": groups, "count": sizes})
    taken = _learned(il.steps.StratifiedSample("traveller", wanted, "private"), data, "count").working.steps[0]
    slips = (
        route("whole", wanted * total / sizes[1], "It is the size of the whole sample."),
        route(
            "of_total", wanted * sizes[0] / total, f"It takes {wanted} as the whole sample, not as its private part."
        ),
        route("inverted", wanted * sizes[1] / sizes[0], "The ratio of the two groups is upside down."),
        route("equal", float(wanted), "Equal numbers would be a balanced sample, and not a proportionate one."),
    )
    return Calculation(
        asking(
            f"An airline draws a proportionate stratified sample of these travellers. It takes {wanted} private ones.",
            "How many business travellers does the sample hold?",
            pd.DataFrame([sizes], ["travellers"], groups),
        ),
        "a proportionate sample takes the same fraction of every group.",
        {"taken": Figure("Business travellers", taken.value, lambda: slips)},
        "taken",
        "whole of_total inverted equal",
        steps(il.Step("Sampling fraction", "", fraction(wanted, sizes[1]), wanted / sizes[1]), taken),
    )


def oversampling(draw: Draw) -> Calculation:
    rare, others, percent = 10 * draw.integer(2, 9), 100 * draw.integer(10, 40), draw.choice((10, 20, 25, 40))
    require(rare * (100 - percent) % percent == 0)
    data = pd.DataFrame({"payment": ["fraud", "honest"], "count": [rare, others]})
    (inflation,) = _learned(il.steps.Oversample("payment", "fraud", percent / 100), data, "count").working
    kept = rare * (100 - percent) // percent
    of_shares = "It compares the shares of fraud. The odds set fraud against honest payments, not against all."
    slips = (
        route("shares", percent / 100 / (rare / (rare + others)), of_shares),
        route("inverted", 1 / inflation.value, "It is upside down: the odds after go on top."),
        route("after", rare / kept, "It is the odds in the sample. Divide by the odds before."),
    )
    return Calculation(
        asking(
            f"Of {rare + others:,} payments, {rare} are fraud. To train a model you keep every fraud, and just enough "
            f"honest payments for fraud to be {percent}% of the sample.",
            "By what factor does this multiply the odds of fraud?",
        ),
        "find how many honest payments are kept. The odds of fraud are frauds / honest payments, before and after.",
        {"factor": Figure("Inflation of the odds", inflation.value, lambda: slips)},
        "factor",
        "shares inverted after",
        steps(il.Step("Honest payments kept", "", f"{rare} × {100 - percent}/{percent}", kept), inflation),
        0.005,
    )


def _measurements(draw: Draw, columns: list[str]) -> pd.DataFrame:
    sizes = draw.sample(range(1, 10), 6)
    data = pd.DataFrame({column: [size + draw.integer(0, 7) for size in sizes] for column in columns})
    require(data.nunique().min() > 1)
    return data


def share_of_variance(draw: Draw) -> Calculation:
    data = _measurements(draw, ["length", "width", "depth", "mass"])
    found = il.principal_components(data, standardize=False)
    require(found.variances.min() > 0.1)
    total, part = found.working
    return Calculation(
        asking(
            "Four measurements of some shells have principal components with these variances.",
            "What share of the total variance does the first component hold?",
            found.variances.to_frame().T,
        ),
        "the components are uncorrelated, so their variances add up to the total.",
        component_figures(data, list(data.columns), False),
        "share PC1",
        "roots rest",
        steps(total, replace(part, sentence="")),
        0.002,
    )


def first_component(draw: Draw) -> Calculation:
    data = _measurements(draw, ["length", "width"])
    found, (a, _, c, b) = il.principal_components(data, standardize=False), data.cov().to_numpy().ravel()
    require(c > 0.99)
    middle, half_gap = (a + b) / 2, abs(a - b) / 2
    return Calculation(
        asking(
            "The lengths and widths of some shells have this covariance matrix. They are not standardised.",
            "What is the variance of the first principal component?",
            data.cov(),
        ),
        "it is the larger eigenvalue. With variances a and b and covariance c, it is (a + b)/2 + √(((a − b)/2)² + c²).",
        component_figures(data, list(data.columns), False),
        "variance PC1",
        "root other_scaling",
        steps(
            il.Step("Mean of the variances", "m = (a + b) / 2", f"({number(a)} + {number(b)}) / 2", middle),
            il.Step("Half their gap", "d = |a − b| / 2", f"|{number(a)} − {number(b)}| / 2", half_gap),
            il.Step(
                "Variance of PC1",
                "λ₁ = m + √(d² + c²)",
                f"{number(middle)} + √({number(half_gap)}² + {number(c)}²)",
                found.variances["PC1"],
            ),
        ),
        0.002,
    )
