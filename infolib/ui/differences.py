"""The folded panel "Why is my number different?", which a page adds with one line."""

from collections.abc import Callable
from typing import Any, ParamSpec

import streamlit as st

from infolib.errors import InputError
from infolib.teach.answers import parse_answer
from infolib.teach.diagnosis.figures import Figures
from infolib.teach.diagnosis.other_fits import OtherFits
from infolib.teach.diagnosis.thresholds import sweep_figures
from infolib.teach.diagnosis.verdicts import diagnose
from infolib.text import plain
from infolib.ui import session, show
from infolib.ui.views.diagnosis import difference
from infolib.ui.views.threshold.screen import Screen
from infolib.ui.waiting import progress

P = ParamSpec("P")


def ask(figures_of: Callable[P, Figures], /, *args: P.args, **kwargs: P.kwargs) -> None:
    """Offer the figures that this call gives. It goes through `session.cached`, and only once the panel is open."""
    _panel(lambda: session.cached(figures_of, *args, **kwargs))


def ask_of_typed(figures_of: Callable[P, Figures], /, *args: P.args, **kwargs: P.kwargs) -> None:
    """The same for typed numbers, which are new on every run and so cannot be remembered."""
    _panel(lambda: figures_of(*args, **kwargs))


def ask_at_threshold(screen: Screen, threshold: float, keywords: dict[str, Any] | None) -> None:
    """The other tools' fits are remembered apart from the threshold, so that a drag does not fit them again."""

    def find() -> Figures:
        scored, costs = screen.scoring, (screen.fp_cost, screen.fn_cost)
        unseen = scored.counterpart.sweep if scored.counterpart else None
        others = session.cached(OtherFits, scored.table, keywords, scored.fit) if keywords and scored.fit else None
        return session.cached(sweep_figures, scored.sweep, threshold, costs, bool(keywords), unseen, others)

    _panel(find)


def _panel(find: Callable[[], Figures]) -> None:
    if session.is_presenting():
        return
    fold = st.expander("Why is my number different?", key="why", icon=":material/help:", on_change="rerun")
    if not fold.open:
        return
    with fold, show.problems():
        if not (figures := find()):
            raise InputError("There is no figure here yet to compare with.")
        names = {key: plain(figure.name) for key, figure in figures.items()}
        with st.container(horizontal=True):
            key = st.selectbox("Which figure?", names, format_func=names.__getitem__, key="why.figure", width=440)
            typed = st.text_input("The number that you got", key="why.typed", autocomplete="off", width=220)
        if not typed.strip():
            show.text("Type what you got by hand, or from Weka, R, Excel or scikit-learn, and press Enter.", "note")
            return
        with progress("Trying other conventions…", session.dataset().is_large):
            found = diagnose(parse_answer(typed), figures, key)
        show.blocks(difference(found, figures[key]), "why")
