"""How much one column tells about another, worked out from their contingency table."""

import operator

import streamlit as st

from infolib.ui import choices, controls, information_choices, session, show, typed_table
from infolib.ui.views import mutual_information as views
from infolib.ui.views import table_details

TABS = [
    "The working",
    "The other way round",
    "Is it a lot?",
    "Value by value",
    "Cell by cell",
    "Chain rule",
    "Best guess",
]

choose = st.container(horizontal=True, vertical_alignment="bottom")
with choose:
    source = controls.segmented("Table from", ["The dataset", "Typed counts"], key="table.source")

if source == "Typed counts":
    with choose:
        cells = controls.select("Cells show", views.CELL_KINDS, key="table.cells", width=160)
    in_bits, positive = views.typed(typed_table.typed_counts()), None
else:
    dataset = session.dataset()
    with choose:
        target = choices.target()
        feature = choices.feature(target)
        rest = [column for column in choices.others(target) if column != feature]
        together = controls.multiselect(
            "Together with", rest, key="table.together", max_selections=6, placeholder="(nothing)"
        )
        cells = controls.select("Cells show", views.CELL_KINDS, key="table.cells", width=150)
        information_choices.options()
    missing = information_choices.current_missing()
    features, positive = [feature, *together] if together else feature, choices.current_positive(target)
    in_bits = session.cached(
        views.tabulate, dataset.data, feature=features, target=target, weights=dataset.weights, missing=missing
    )

# A typed table is new on every run, so there is nothing to remember.
cached = operator.call if source == "Typed counts" else session.cached
tabulation = cached(views.Tabulation.in_base, in_bits, session.unit().base)
show.exhibit(cached(views.result, tabulation, cells, positive))

with controls.tabs(TABS, key="table.tab") as tab:
    if tab == "Is it a lot?":
        is_two_by_two = tabulation.table.shape == (2, 2)
        yates = is_two_by_two and controls.toggle("Yates's correction, as in R and SciPy", key="table.yates")
        chance = cached(table_details.shuffled, in_bits.table)
        show.exhibit(cached(table_details.against_chance, tabulation, chance, yates))
    elif tab == "Value by value":
        show.exhibit(cached(table_details.by_value, tabulation))
    elif tab == "Cell by cell":
        show.exhibit(cached(table_details.by_cell, tabulation))
    elif tab == "Chain rule":
        show.exhibit(cached(table_details.chain_rule, tabulation))
    elif tab == "Best guess":
        show.exhibit(cached(views.best_guess, tabulation.table))
    else:
        show.exhibit(cached(views.working, tabulation, is_reversed=tab == "The other way round"))
