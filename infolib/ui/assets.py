"""The files in web/, as text and as Streamlit components."""

from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

WEB = Path(__file__).with_name("web")


@cache
def asset(file_name: str) -> str:
    """A file's text, or nothing if there is no such file."""
    path = WEB / file_name
    return path.read_text(encoding="utf-8") if path.exists() else ""


def drag_sources(name: str) -> tuple[str, str]:
    """A drag's script and styles, each after the shared core's."""
    return asset("plot.js") + asset("scrub.js") + asset(f"{name}.js"), asset("scrub.css") + asset(f"{name}.css")


@cache
def component(name: str) -> ComponentRenderer:
    return st.components.v2.component(name, js=asset(f"{name}.js"), css=asset(f"{name}.css") or None)


@cache
def drag_component(name: str) -> ComponentRenderer:
    script, styles = drag_sources(name)
    return st.components.v2.component(name, js=script, css=styles)
