"""The files in web/ as Streamlit components."""

from functools import cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from infolib.ui.web import asset, drag_sources


@cache
def component(name: str) -> ComponentRenderer:
    return st.components.v2.component(name, js=asset(f"{name}.js"), css=asset(f"{name}.css") or None)


@cache
def drag_component(name: str) -> ComponentRenderer:
    script, styles = drag_sources(name)
    return st.components.v2.component(name, js=script, css=styles)
