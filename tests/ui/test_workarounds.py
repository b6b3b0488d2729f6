import gc
import weakref

from streamlit.runtime.state.session_state import WStates

from bits_and_odds import workarounds
from infolib.teach.dataset import dataset_of

CONTENT = b"x,y\n" + b"".join(b"%d,%d\n" % (n, n % 3 == 0) for n in range(30))


def test_no_widget_of_an_earlier_page_keeps_a_cleared_table_alive(visit, monkeypatch):
    monkeypatch.setattr(WStates, "remove_stale_widgets", workarounds._remove_stale_widgets)
    page = visit("threshold", upload=("mine.csv", CONTENT), **{"scoring.tab": "Costs"})
    table = weakref.ref(dataset_of(page.workspace).data)
    page.app.switch_page("../../pages/data.py")
    page.run().click("Clear my data")
    gc.collect()
    assert table() is None
