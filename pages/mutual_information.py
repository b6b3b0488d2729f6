"""How much one column tells about another, worked out from their contingency table."""

import streamlit as st

from infolib.ui import choices, controls, session, show, typed_table
from infolib.ui.views import mutual_information as views

base = session.unit().base

choose = st.container(horizontal=True, vertical_alignment="bottom")
with choose:
    source = controls.segmented("Table from", ["The dataset", "Typed counts"], key="table.source")

if source == "Typed counts":
    tabulation, positive = views.typed(typed_table.typed_counts(), base), None
else:
    dataset = session.dataset()
    with choose:
        target = choices.target()
        feature = choices.feature(target)
        choices.count_column()
    positive = choices.current_positive(target)
    tabulation = session.cached(
        views.tabulate, dataset.data, feature=feature, target=target, weights=dataset.weights, base=base
    )

with choose:
    cells = controls.select("Cells show", views.CELL_KINDS, key="table.cells", width=160)
show.exhibit(session.cached(views.result, tabulation, cells, positive))

with controls.tabs(["The working", "The other way round", "Best guess"], key="table.tab") as tab:
    if tab == "Best guess":
        show.exhibit(session.cached(views.best_guess, tabulation.table))
    else:
        show.exhibit(session.cached(views.working, tabulation, is_reversed=tab == "The other way round"))
