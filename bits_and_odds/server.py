"""What the server does besides running pages: warming up, opening a tab, and freeing memory."""

import asyncio
import ctypes
import gc
import importlib
import os
import platform
import socket
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime import Runtime

SWEEP_SECONDS = 30
FIRST_PAGE_SECONDS = 3

_M_ARENA_MAX = -8  # from glibc's malloc.h
_SLOW_IMPORTS = ("statsmodels.base.model", "infolib.ui.threshold_tabs", "infolib.ui.differences")


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    # Starlette moves an upload past 1 MB into a temporary file. Students' data stay in memory.
    MultiPartParser.spool_max_size = sys.maxsize
    # Streamlit would ask an outside service for this machine's public address, to judge another site's requests.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    _send_without_delay()
    _share_the_processor()
    _use_one_heap()
    chores = asyncio.create_task(_chores())
    yield
    chores.cancel()


def _send_without_delay() -> None:
    """Turn off Nagle's algorithm, which holds back the end of every reply for about 40 ms.

    asyncio would do this itself, but not for a socket made as Streamlit makes it. Streamlit gives no handle to that
    socket, so it is looked up. The connections that it accepts inherit the option.
    """
    for found in gc.get_objects():
        if type(found) is socket.socket and found.family in (socket.AF_INET, socket.AF_INET6):
            with suppress(OSError):  # closed, or not TCP
                found.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _share_the_processor() -> None:
    """Keep one student's heavy work from holding up the class."""
    # Linear algebra would take every core, and spin on them afterwards. NumPy reads this when it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(20_000)  # a click makes thousands of short-lived objects, and every collection stops everyone


def _use_one_heap() -> None:
    """Every run is a new thread, and allocators keep a heap for each thread that they seldom give back."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # Arrow reads this when it loads
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


async def _chores() -> None:
    if not st.get_option("server.headless"):
        await asyncio.to_thread(webbrowser.open, _address())
    await asyncio.to_thread(importlib.import_module, "infolib.ui.frame")
    from infolib.ui.visitors import visitors

    # The rest can wait for the first page to be drawn, which it would otherwise hold up.
    for _ in range(FIRST_PAGE_SECONDS):
        await asyncio.sleep(1)
        if visitors:
            break
    await asyncio.sleep(1)
    await asyncio.to_thread(_warm_up)
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        runtime = Runtime.instance()
        # Streamlit drops a dead session, and the results that its widgets hold, only when another one dies.
        for session_id in visitors.dead_sessions(runtime.is_active_session):
            runtime.close_session(session_id)
        visitors.sweep(runtime.is_active_session)
        _free_memory()


def _free_memory() -> None:
    """Charts are full of reference cycles, so those that the caches drop stay until a full collection."""
    import pyarrow

    gc.collect()
    pyarrow.default_memory_pool().release_unused()


def _address() -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://localhost:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath').strip('/')}"


def _warm_up() -> None:
    """Import in the background what the first fit would otherwise wait for."""
    for module in _SLOW_IMPORTS:
        importlib.import_module(module)
    gc.freeze()  # modules live for good, so later collections need not look at them
