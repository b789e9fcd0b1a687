"""The pages Studies and Agreement in Chromium, and the bubble plot."""

import re
import sqlite3
from contextlib import closing
from itertools import combinations

import pandas as pd
import pytest
from lxml import etree
from playwright.sync_api import expect

from annotations.agreement import file_agreement
from annotations.files.transfer import export_judgments
from annotations.judging import open_desk
from annotations.rulings import rulings
from annotations.studies import all_studies
from dashboard.charts.agreement import bubbles
from dashboard.charts.export import svg

AWKWARD = ["</script>", "![x](y)", "__init__", "=1+1", "料理"]
JUDGMENTS = pd.DataFrame({"tag": AWKWARD, "**c1**": [5, 4, 1, 2, 5], "c2.[0]": [4, 1, 1, 2, 5]})
SCORES = pd.DataFrame({"tag": AWKWARD, "wnc": [0.01, 0.2, 0.1, 0.3, 0.6], "topicality": [0.9, 0.5, 0.1, 0.2, 1]})


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def import_on_the_page(page, server, judgments, scores, name):
    page.goto(f"{server.url}/studies?view=import")
    page.locator("input[type=file]").set_input_files(judgments)
    page.get_by_text("A file with").click()
    page.locator("input[type=file]").nth(1).set_input_files(scores)
    page.get_by_role("textbox", name="Study", exact=True).fill(name)
    page.keyboard.press("Tab")
    click(page, "Import")
    expect(page.get_by_text("answers added")).to_be_visible()


def test_a_study_from_first_to_last(page, server, served_home, settle):
    page.goto(f"{server.url}/studies?view=new")
    page.get_by_text("Five-point scale", exact=True).click()
    page.get_by_label("Name of the study").fill("__pilot__")
    page.get_by_role("textbox", name="Cataloguers").fill("c1, c2")
    page.keyboard.press("Tab")
    click(page, "Create the study")
    expect(page.get_by_text("Made the study '__pilot__': 60 tags.")).to_be_visible()
    links = page.get_by_text(f"{server.url}/judge/")
    expect(links).to_have_count(2)
    assert len(open_desk(links.first.inner_text().rpartition("/")[2])["items"]) == 60
    expect(page.get_by_text("0 of 60")).to_have_count(2)

    click(page, "See the agreement")
    expect(page.get_by_text("There are no votes yet.")).to_be_visible()
    click(page, "Studies", "link")
    with page.expect_download() as download:
        click(page, "Back up all studies")
    with closing(sqlite3.connect(download.value.path())) as backup:
        assert ("__pilot__",) in backup.execute("SELECT name FROM studies").fetchall()
    click(page, "__pilot__", "link")
    page.get_by_text("End a link, or close the study").click()
    click(page, "Close the study")
    expect(page.get_by_text("It is closed.")).to_be_visible()
    page.get_by_text("Reopen or delete").click()
    page.get_by_text("gone for good").click()
    click(page, "Delete the study")
    expect(page.get_by_text("is deleted")).to_be_visible()
    settle(page)
    assert "__pilot__" not in [study.name for study in all_studies()]


def test_import_read_every_tab_and_rule(page, server, served_home, settle, tmp_path):
    JUDGMENTS.to_csv(tmp_path / "judgments.csv", index=False)
    SCORES.to_csv(tmp_path / "scores.csv", index=False)
    import_on_the_page(page, server, tmp_path / "judgments.csv", tmp_path / "scores.csv", "awkward")
    for tag in AWKWARD:
        expect(page.locator(".vega-embed svg").get_by_text(tag, exact=True)).to_have_count(1)
    for tab, text in (
        ("Against topicality", "Umbrella candidates"),
        ("Tags", "![x](y)"),
        ("Score by person", "Each person's answer"),
        ("Match by pair", "distance between two people's"),
        ("People", "**c1** and c2.[0]"),
        ("Calibration", "Calibration of demo"),
        ("Disputes", "1: c2.[0]; 4: **c1**"),
    ):
        page.get_by_role("link", name=tab, exact=True).last.click()
        expect(page.get_by_text(text).first).to_be_visible()
        settle(page)
    before = export_judgments("awkward")
    click(page, "Add", "link")
    page.get_by_text("3, about half the time").click()
    click(page, "Record the ruling")
    expect(page.get_by_text("Recorded for '![x](y)'")).to_be_visible()
    assert rulings("awkward")[["tag", "ruling"]].values.tolist() == [["![x](y)", "3"]]
    assert export_judgments("awkward").equals(before)


@pytest.mark.parametrize(
    ("name", "figures", "row"),
    [
        ("test1_judgments", ["0.453", "0.709"], r"books\s*0.680\s*0.633"),
        ("test3_likert", ["0.293", "0.135", "0.744"], r"useful\s*0.018\s*0.750"),
    ],
)
def test_the_authors_files_on_the_page(page, server, real_data, name, figures, row):
    import_on_the_page(
        page, server, real_data / "ntds" / f"{name}.csv", real_data / "ntds" / "authors_curvature.csv", name
    )
    for figure in figures:
        expect(page.get_by_role("cell", name=figure, exact=True).first).to_be_visible()
    page.get_by_role("link", name="Tags", exact=True).last.click()
    expect(page.get_by_role("row").filter(has_text=re.compile(row))).to_have_count(1)


def test_the_plot_is_valid_and_its_labels_are_apart():
    tags = [f"tag number {number}" for number in range(40)]
    judgments = pd.DataFrame({"tag": tags, "c1": [1, 2, 3, 4, 5] * 8, "c2": [2, 3] * 20})
    agreement = file_agreement(judgments, scores=pd.DataFrame({"tag": tags, "wnc": range(40)}))
    assert bubbles(agreement, "topicality") is None
    chart = bubbles(agreement)
    chart.to_dict(validate=True)
    boxes = []
    for label in etree.fromstring(svg(chart).encode()).iter("{*}text"):
        if label.text in tags:
            x, y = map(float, re.findall(r"-?[\d.]+", label.get("transform")))
            boxes.append((x - 76 * {"start": 0, "middle": 0.5, "end": 1}[label.get("text-anchor")], y))
    assert len(boxes) > 20
    assert all(abs(a[0] - b[0]) > 70 or abs(a[1] - b[1]) > 11 for a, b in combinations(boxes, 2))


def test_an_ambiguous_date_is_settled_on_the_page(page, server, settle, tmp_path):
    (tmp_path / "dated.csv").write_text("cataloguer,tag,judgment,date\nc1,css,5,01/02/2024\n")
    page.goto(f"{server.url}/studies?view=import")
    page.locator("input[type=file]").set_input_files(tmp_path / "dated.csv")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Say which with “Dates”")
    settle(page)
    page.get_by_text("If the file is misread").click()
    # A click into the section while it unfolds scrolls it, and scrolling closes the list.
    page.wait_for_function("document.querySelector('details[open]')?.getAnimations().length === 0")
    page.get_by_role("combobox", name="Dates").click()
    page.get_by_role("option", name="day-first").click()
    expect(page.get_by_text("1 answer by 1 cataloguer")).to_be_visible()
