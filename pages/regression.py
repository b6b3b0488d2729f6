"""Fit a logistic regression, and see what its figures mean."""

import streamlit as st

import infolib as il
from infolib.classify.profile import profile_of
from infolib.teach.diagnosis.fits import fit_figures
from infolib.ui import choices, controls, differences, model, session, show
from infolib.ui.views.regression import classes, climb, shapes, summary

data = session.dataset().data
with st.container(horizontal=True, vertical_alignment="bottom"):
    keywords = model.choose(multinomial=True)
fit = model.fit_any(keywords)
show.blocks(model.sampling_notes(keywords), "sampling")

names = ["Coefficients", "How well it fits", "Each row"]
if isinstance(fit, il.LogisticFit):
    profile = session.cached(profile_of, fit, data)
    show.exhibit(session.cached(summary.result, profile, data))
    names += ["Why not a line?", "Logit and probit", "Iterations"]
else:
    show.exhibit(session.cached(classes.result, fit, choices.current_positive(keywords["target"])))

if isinstance(fit, il.LogisticFit) or not fit.separated:
    with controls.tabs(names, key="regression.tab") as tab, show.problems():
        if tab == "Coefficients":
            show.exhibit(session.cached(summary.coefficients, fit))
        elif tab == "How well it fits":
            show.exhibit(session.cached(summary.goodness, fit))
        elif tab == "Each row":
            show.exhibit(session.cached(summary.each_row, fit, data))
            st.download_button(
                "Download every row",
                lambda: il.to_csv(fit.row_table(data)),
                "fitted-rows.csv",
                "text/csv",
                on_click="ignore",
                icon=":material/download:",
            )
        elif tab == "Why not a line?":
            show.exhibit(session.cached(shapes.why_not_a_line, profile))
        elif tab == "Logit and probit":
            other = model.fit(keywords | {"link": "probit" if keywords["link"] == "logit" else "logit"})
            show.exhibit(session.cached(shapes.both_links, profile, other, data))
        else:
            show.exhibit(session.cached(climb.stepping, profile, data))
    differences.ask(fit_figures, data, keywords, fit, session.unit().base)
