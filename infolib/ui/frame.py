"""What surrounds every page."""

import streamlit as st

import infolib as il
from infolib.teach.examples import examples
from infolib.teach.workspace import UPLOAD
from infolib.text import counted, to_html
from infolib.ui import controls, session, show
from infolib.ui.assets import asset
from infolib.ui.navigation import PAGES, script_of

LARGE_FILE_BYTES = 2_000_000


def run_page() -> None:
    # An icon given by name would be fetched from another host.
    st.set_page_config(page_icon=asset("icon.svg"), layout="wide", initial_sidebar_state=215)
    page = st.navigation(_sections(), expanded=True)
    st.set_page_config(page_title=f"{page.title} · Bits & Odds")
    st.html(f"<style>{asset('app.css')}{asset('blocks.css')}</style>")
    with st.container(key="unseen"):
        session.remember()
    _header(page.title if page.url_path else "Bits & Odds")
    with show.problems():
        page.run()


def _sections() -> dict[str, list[st.Page]]:
    sections: dict[str, list[st.Page]] = {}
    for address, (section, title, icon) in PAGES.items():
        page = st.Page(
            script_of(address), title=title, icon=f":material/{icon}:", url_path=address, default=address == "start"
        )
        sections.setdefault(section, []).append(page)
    return sections


def _header(title: str) -> None:
    workspace = session.workspace()
    titles = {key: example.title for key, example in examples().items()}
    if workspace.upload:
        titles = {UPLOAD: f"Your file: {workspace.upload.name}", **titles}
    size = _size_of_dataset()
    with st.container(key="header", horizontal=True, vertical_alignment="center"):
        st.html(
            f'<div class="title"><h1>{to_html(title)}</h1><span>{to_html(workspace.dataset_name + size)}</span></div>'
        )
        controls.select(
            "Dataset",
            list(titles),
            key="active",
            store=vars(workspace),
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            width=210,
            icon=":material/table:",
        )
        controls.select(
            "Unit of information",
            list(il.UNITS),
            key="unit",
            store=workspace.preferences,
            label_visibility="collapsed",
            width=115,
            filter_mode=None,
        )


def _size_of_dataset() -> str:
    """Reads and prepares the dataset if that is due, so this is where the wait for a large file shows."""
    upload = session.workspace().upload
    try:
        with (
            st.container(key="waiting"),
            show.progress("Reading and preparing…", bool(upload and len(upload.content) > LARGE_FILE_BYTES)),
        ):
            dataset = session.dataset()
        cases = f" for {counted(dataset.n_cases, 'case')}" if dataset.weights else ""
    except il.InputError:
        return ""  # the page meets the same error, and says it
    return f" · {counted(len(dataset.data), 'row')}{cases}" + (" · prepared" if dataset.recipe.steps else "")
