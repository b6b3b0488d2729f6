import os
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tab import Tab
from tests.support import serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Browser tests need Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(chromium):
    with serving([sys.executable, "-m", "streamlit", "run", "app.py"]) as address:
        yield address


@pytest.fixture
def new_tab(chromium, server):
    """Makes separate visitors. Each must end with no script error and no request to another host."""
    tabs = []

    def make(address=server, **options):
        tabs.append(Tab(chromium, address, **options))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
