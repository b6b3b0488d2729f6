"""The scripts and styles that run in the browser."""

import base64
import zlib
from functools import cache
from pathlib import Path


@cache
def asset(file_name: str) -> str:
    """A file's text, or nothing if there is no such file."""
    path = Path(__file__).with_name(file_name)
    return path.read_text(encoding="utf-8") if path.exists() else ""


@cache
def style(*file_names: str) -> str:
    """A style element on one line, since Streamlit goes through every line on every click."""
    return f"<style>{' '.join(word for name in file_names for word in asset(name).split())}</style>"


def deflated(payload: str) -> str:
    """A drag's payload as scrub.js receives it. It is sent on every click, perhaps over a lecture hall's Wi-Fi."""
    return base64.b64encode(zlib.compress(payload.encode(), 3)).decode()


def drag_sources(name: str) -> tuple[str, str]:
    """A drag's script and styles, each after the shared core's."""
    return asset("plot.js") + asset("scrub.js") + asset(f"{name}.js"), asset("scrub.css") + asset(f"{name}.css")
