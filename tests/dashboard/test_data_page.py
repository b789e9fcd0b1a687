import pytest
from playwright.sync_api import expect

from folkcore import datasets
from folkcore.synthetic import demo


@pytest.fixture
def visit(page, server, served_home, settle):
    def visit(query):
        page.goto(f"{server.url}/data?{query}")
        settle(page)

    yield visit
    for name in datasets.names():
        if name.startswith("page test"):
            datasets.delete(name)


def choose(page, label, text):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("combobox", name=label).fill(text)
    page.get_by_role("option", name=text).first.click()


def metric(page, label):
    return page.get_by_test_id("stMetric").filter(has_text=label).get_by_test_id("stMetricValue")


def upload(page, name, text):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def test_the_overview_has_counts_and_distributions(page, visit):
    visit("")
    expect(metric(page, "Resources")).to_have_text("3,000")
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(4)


def test_an_upload_is_corrected_before_it_is_stored(page, visit):
    before = datasets.names()
    visit("view=add")
    upload(page, "__odd__.csv", "user;resource;words\nann;a;x, y\nbob;b;y\nbob;;z\n")
    expect(page.get_by_test_id("stAlert")).to_contain_text("__odd__.csv has no tags")
    choose(page, "Tag column", "3. words")
    expect(metric(page, "Assignments")).to_have_text("2")
    choose(page, "Between tags", "comma")
    expect(metric(page, "Assignments")).to_have_text("3")
    page.reload()
    expect(page.get_by_text("Left out 1 row: no resource (line 4).")).to_be_visible()
    assert datasets.names() == before
    page.get_by_role("textbox", name="Name").fill("page test ../up")
    page.get_by_role("button", name="Store and open").click()
    page.wait_for_url(lambda url: "data=page" in url)
    assert datasets.load("page test ../up").tags.tolist() == ["x", "y"]


def test_the_address_cannot_name_a_path(page, visit, tmp_path):
    (tmp_path / "tags.csv").write_text("resource,tag\na,x\n")
    visit(f"view=add&upload={tmp_path}")
    expect(page.get_by_text("That upload is no longer held")).to_be_visible()
    visit(f"data={tmp_path}/tags.csv")
    expect(page.get_by_text("There is no data set named")).to_be_visible()


def test_cleaning_by_hand_by_suggestion_and_by_filter_and_undoing_it(page, visit, settle):
    name = datasets.store(demo(), "page test clean")
    visit(f"data={name}&view=clean")
    choose(page, "Tags to leave out", "toread")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Add to the stop list").click()
    expect(page.get_by_text("In force: 1 tag on the stop list")).to_be_visible()
    page.get_by_role("link", name="Suggested merges").click()
    expect(page.get_by_role("button", name="Merge the 0 selected")).to_be_visible()
    settle(page)
    page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 52}, delay=100)
    page.get_by_role("button", name="Merge the 1 selected").click()
    expect(page.get_by_text("1 tag merged into others")).to_be_visible()
    page.get_by_role("link", name="Filters").click()
    page.get_by_label("Fewest users of a tag").fill("3")
    page.get_by_role("button", name="Apply the filters").click()
    expect(page.get_by_text("at least 3 users of a tag")).to_be_visible()
    assert "toread" not in datasets.load(name).tags and datasets.load(name).frequency.min() == 3
    page.get_by_role("button", name="Undo all cleaning").click()
    page.get_by_role("button", name="Remove all rules").click()
    expect(page.get_by_text("No rules yet")).to_be_visible()
    assert datasets.load(name).fingerprint == demo().fingerprint


def test_renaming_and_deleting(page, visit, settle):
    visit(f"data={datasets.store(demo(), 'page test old')}&view=manage")
    page.get_by_label("New name").fill("page test new")
    page.get_by_role("button", name="Rename").click()
    page.wait_for_url(lambda url: "new" in url)
    expect(page.get_by_role("combobox", name="Data set to change")).to_have_value("page test new")
    settle(page)
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    page.wait_for_url(lambda url: "data=demo" in url)
    assert not any(name.startswith("page test") for name in datasets.names())


def test_streamlits_own_downloads_with_their_live_formulas_are_gone(page, visit):
    visit("view=manage")
    page.get_by_test_id("stDataFrame").hover()
    expect(page.get_by_role("button", name="Fullscreen")).to_be_visible()
    assert page.get_by_role("button", name="Download", include_hidden=True).count() == 0


def test_a_click_copies_a_command(page, visit):
    page.context.grant_permissions(["clipboard-read"])
    visit("")
    page.get_by_role("button", name="Export all").click()
    page.get_by_test_id("stPopoverBody").locator("pre").click()
    assert page.evaluate("navigator.clipboard.readText()").strip() == "folklens export demo -o tags.csv"


def test_the_menu_scrolls_away_and_covers_no_text(page, visit):
    page.set_viewport_size({"width": 390, "height": 700})
    visit("")
    expect(page.get_by_test_id("stMainMenu")).to_be_in_viewport()
    page.get_by_text("Tagging over time").scroll_into_view_if_needed()
    expect(page.get_by_test_id("stMainMenu")).not_to_be_in_viewport()
