"""Drag a threshold over the fitted curve, and watch every count follow."""

import streamlit as st

from infolib.ui import choices, controls, differences, model, session, show, threshold_choices, threshold_tabs
from infolib.ui.views.threshold import judging
from infolib.ui.views.threshold.screen import main

with st.container(horizontal=True, vertical_alignment="bottom"):
    model_controls = st.container(horizontal=True, vertical_alignment="bottom")
    with st.popover("Scoring"):
        score_column = threshold_choices.score_column()
        scheme = None if score_column else threshold_choices.scheme()

with model_controls:
    keywords = None if score_column else model.choose()
    if score_column:
        choices.positive(choices.target())

screen = threshold_choices.screen(score_column, keywords, scheme)
threshold = threshold_choices.threshold(screen)
show.exhibit(main(screen, threshold))

names = ["More curves", "Costs", "Compare thresholds", "AUC and calibration", "Two models", "Untouched rows"]
with controls.tabs(names, key="scoring.tab") as tab, show.problems():
    if tab == "More curves":
        threshold_tabs.curves_tab(screen, threshold)
    elif tab == "Costs":
        threshold_tabs.costs_tab(screen, threshold)
    elif tab == "Compare thresholds":
        threshold_tabs.compare_tab(screen, threshold)
    elif tab == "AUC and calibration":
        show.exhibit(session.cached(judging.auc_and_calibration, screen.scoring))
    elif tab == "Two models":
        threshold_tabs.rival_tab(screen, keywords, scheme)
    else:
        threshold_tabs.optimism_tab(screen, keywords)

differences.ask_at_threshold(screen, threshold, keywords)
threshold_tabs.open_clicked_cell(screen, threshold)
