import math

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from infolib.teach.practice.catalogue import problem


def type_in(tab, label, text):
    box = tab.main.get_by_role("textbox", name=label)
    box.fill(text)
    box.press("Enter")
    tab.settle()


def test_a_linked_problem_diagnoses_a_slip_gives_hints_and_survives_a_reload(tab):
    right = problem(5).figure.value
    tab.open("practice?problem=5")
    type_in(tab, "Your answer", f"{right * math.log(2):.3f}")
    expect(tab.main.get_by_role("alert")).to_contain_text("in nats")
    tab.main.get_by_role("button", name="Hint").click()
    tab.main.get_by_role("button", name="Next hint").click()
    expect(tab.main.locator(".working li")).to_have_count(1)
    faults = Axe().run(tab.page, context=".blocks").response["violations"]
    assert [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")] == []

    type_in(tab, "Your answer", f"{right:.3f}".replace(".", ","))
    expect(tab.main).to_contain_text("Right: ")
    tab.main.get_by_role("button", name="Next problem").click()
    expect(tab.page).to_have_url(f"{tab.address}/practice?problem=6")
    expect(tab.main.get_by_role("textbox", name="Your answer")).to_have_value("")
    tab.open("practice")
    expect(tab.main).to_contain_text("Solved so far: 1")
    expect(tab.main).to_contain_text("Problem 6: ")


def test_a_topic_link_keeps_to_its_topics(tab):
    tab.open("practice?topic=surprise,auc")
    for title in ("Problem 2: Surprise", "ROC curves and AUC"):
        tab.main.get_by_role("button", name="Next problem").click()
        expect(tab.main.get_by_role("heading", level=2)).to_contain_text(title)
    tab.choose("Topic", "Binning")
    expect(tab.main.get_by_role("heading", level=2)).to_contain_text("Binning")


def test_a_number_from_another_tool_is_explained_on_an_analysis_page(tab):
    tab.open("threshold?example=ten-points")
    tab.main.get_by_text("Why is my number different?").click()
    tab.choose("Which figure?", "AUC")
    type_in(tab, "The number that you got", "0.120")
    expect(tab.main).to_contain_text("It is 1 − AUC")
