"""The choice of model, which the Regression, Threshold and Evidence pages share."""

from typing import Any

import streamlit as st

import infolib as il
from infolib.ui import choices, controls, session


def choose() -> dict[str, Any]:
    """Show the model's controls in the current horizontal container, and give the keywords of `il.fit_logistic`."""
    dataset = session.dataset()
    target = choices.target(width=190)
    count_columns = [column for column in dataset.numeric if column != target] if target in dataset.numeric else []
    trials = controls.chosen([None, *count_columns], session.settings().get("trials"))
    positive = None if trials else choices.positive(target, width=160)
    columns = [column for column in choices.others(target) if column != trials]
    predictors = controls.multiselect(
        "Predictors", columns, key="predictors", default=_first_predictor(target, positive)
    )
    with st.popover("Model"):
        link = controls.segmented("Link", ["logit", "probit"], key="link")
        controls.select(
            "Trials column",
            [None, *count_columns],
            key="trials",
            help="For grouped data, where the target counts successes.",
        )
    if not predictors:
        raise il.InputError("Choose at least one predictor.")
    return {
        "target": target,
        "positive": positive,
        "predictors": predictors,
        "link": link,
        "trials": trials,
        "weights": dataset.weights,
    }


def _first_predictor(target: str, positive: object) -> list[str]:
    """The most informative numeric column, so that the curve has a real axis; failing that, the best of any kind."""
    dataset = session.dataset()
    for numeric in (True, False):
        if column := session.cached(
            il.guess_feature, dataset.data, target=target, weights=dataset.weights, numeric=numeric, positive=positive
        ):
            return [column]
    return []
