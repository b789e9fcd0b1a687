"""The analyst's pages, in Chromium, on the demo."""

import io
import re
import shlex
from urllib.parse import urlencode

import pandas as pd
import pytest
from playwright.sync_api import expect

from folkcore import stored
from folkcore.synthetic import demo


def title(page):
    return page.get_by_role("heading", level=1)


def card(page, tag):
    return page.locator(".card").filter(has=page.locator("text", has_text=re.compile(f"^{tag}$"))).first


def take(page, menu, button):
    """Download from a menu, and give the file's contents and the command that the menu shows."""
    opener = page.locator(f'[class*="st-key-export-{menu}"]').get_by_role("button").first
    opener.scroll_into_view_if_needed()
    opener.click()
    body = page.get_by_test_id("stPopoverBody")
    with page.expect_download() as started:
        body.get_by_role("button", name=button).click()
    line = body.locator("code").text_content()
    page.keyboard.press("Escape")
    expect(body).to_have_count(0)
    return started.value.path().read_bytes(), line


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.scroll_into_view_if_needed()  # Scrolling would close the list.
    box.click()
    page.get_by_role("option", name=option).first.click()


def test_from_first_look_to_a_renamed_subcommunity_its_cloud_and_a_report(
    page, server, served_home, settle, folklens, tmp_path, monkeypatch
):
    page.goto(f"{server.url}/?seed=7")
    expect(title(page)).to_have_text(re.compile(r"\d+ communities in demo"))
    card(page, "fantasy").click()
    expect(page.locator("tbody tr")).to_have_count(15)
    page.get_by_role("button", name="Split into subcommunities").click()
    expect(page.get_by_text("subcommunities of")).to_be_visible()
    card(page, "fantasy").click()
    expect(page.get_by_role("navigation", name="Trail").get_by_role("link")).to_have_count(2)

    page.get_by_role("button", name="Rename").click()
    page.get_by_role("textbox", name="Name").fill("__Dragons__ </script>")
    page.get_by_role("button", name="Save").click()
    expect(title(page)).to_have_text("__Dragons__ </script>")
    page.reload()
    expect(title(page)).to_have_text("__Dragons__ </script>")
    settle(page)

    cloud, line = take(page, "cloud", "SVG")
    monkeypatch.chdir(tmp_path)
    assert folklens(*shlex.split(line)[1:]).exit_code == 0
    assert cloud == (tmp_path / "cloud.svg").read_bytes() and b">fantasy</text>" in cloud
    report, _ = take(page, "report", "Download the report")
    assert b"__Dragons__ &lt;/script&gt;" in report

    page.go_back()
    expect(card(page, "fantasy")).to_contain_text("__Dragons__ </script>")


def test_a_merge_reaches_the_export_and_can_be_undone(page, server, served_home, settle):
    sizes = stored.communities(demo(), k=4).summary["size"]
    page.goto(server.url)
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("spinbutton", name="Number of communities").fill("4")
    page.get_by_role("button", name="Apply").click()
    expect(title(page)).to_have_text("4 communities in demo")
    page.locator(".card").last.click()
    page.get_by_role("button", name="Merge").click()
    choose(page, "Merge with", re.compile(r"^3\s"))
    page.get_by_role("button", name="Merge the two").click()
    expect(page.locator(".facts dd").first).to_have_text(f"{sizes[2] + sizes[3]:,}")
    page.get_by_role("navigation", name="Trail").get_by_role("link").click()
    expect(page.locator(".card")).to_have_count(3)
    settle(page)
    assert pd.read_csv(io.BytesIO(take(page, "communities", "CSV")[0]))["community"].nunique() == 3

    page.locator(".card").first.click()
    page.get_by_role("button", name="Merge").click()
    page.get_by_text("Undo all names and merges").click()
    page.get_by_role("button", name="Undo them").click()
    expect(page.locator(".card")).to_have_count(4)


def test_the_map_leads_to_a_community_its_people_and_its_tags(page, server, settle):
    page.goto(server.url)
    page.get_by_role("link", name="Map").click()
    page.locator(".wide .node circle").nth(1).click()
    expect(page).to_have_url(re.compile("community=2"))
    page.get_by_role("link", name="Audience").click()
    expect(page.locator("tbody tr").first).to_contain_text("user")
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".pager")).to_contain_text("16–30 of")
    word = page.locator(".cloud text").first
    tag = word.text_content()
    word.click()
    expect(title(page)).to_have_text(tag)
    expect(page.locator(".wide .node").first).to_be_visible()
    settle(page)


def test_new_tags_are_placed(page, server):
    page.goto(f"{server.url}/?view=place")
    page.get_by_role("textbox", name="The tags of a resource").fill("Jazz, saxophone, never-seen")
    page.keyboard.press("Enter")
    page.locator("tbody a").first.click()
    expect(page.locator(".cloud")).to_contain_text("jazz")


def test_tags_are_filtered_sorted_and_explained(page, server, settle):
    page.goto(f"{server.url}/tags")
    page.get_by_role("link", name="Topicality", exact=True).click()
    expect(page.locator("tbody tr .class").first).to_have_text("topical")
    page.get_by_role("searchbox", name="Filter the tags").fill("torea")
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr").first).to_contain_text("torea")
    page.get_by_role("link", name="toread", exact=True).click()
    expect(page.locator(".facts .class")).to_have_text("non-topical")
    expect(page.locator(".lead")).to_contain_text("communities")
    settle(page)


def test_a_point_of_the_tag_plot_opens_its_tag(page, server, settle):
    page.goto(f"{server.url}/tags")
    settle(page)
    page.locator(".mark-symbol.role-mark path").first.click(force=True)
    expect(page).to_have_url(re.compile(r"tags\?tag="))
    expect(page.get_by_text("Where it is used")).to_be_visible()


def test_search_leads_to_a_resource_and_those_like_it(page, server, settle):
    page.goto(f"{server.url}/trends")
    page.get_by_role("link", name="Rising tags").click()
    expect(page.get_by_role("heading", name="html5")).to_be_visible()
    page.get_by_role("searchbox", name="Search").fill("SOURDOUGH")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="sourdough", exact=True)).to_be_visible()
    page.locator('a[href*="resource="]').first.click()
    expect(page.locator(".facts")).to_contain_text("Runner-up")
    page.locator('a[href*="beside="]').first.click()
    expect(page.locator(".card")).to_have_count(2)
    shared = [set(side.locator(".strong text").all_text_contents()) for side in page.locator(".card").all()]
    assert shared[0] & shared[1]
    settle(page)


def test_communities_and_runs_are_compared(page, server, settle):
    page.goto(f"{server.url}/compare")
    choose(page, "This community", re.compile(r"^3\s"))
    expect(page.locator(".wide text").first).to_have_text(re.compile(r"^3\s"))
    page.goto(f"{server.url}/compare?view=runs&other_method=default")
    expect(page.get_by_text("The runs agree at AMI 1.00")).to_be_visible()
    settle(page)


def test_the_structure_page_draws_the_papers_figures_and_reruns_its_experiment(page, server, settle):
    page.goto(f"{server.url}/structure")
    expect(page.locator("svg image")).to_have_count(2)
    expect(page.locator(".card")).to_have_count(4)
    expect(page.locator(".vega-embed svg.marks, .vega-embed canvas.marks")).to_have_count(3)
    choose(page, "Up", "5")
    expect(page).to_have_url(re.compile("y=5"))
    settle(page)
    assert b"Eigenvector 5" in take(page, "eigenvectors", "SVG")[0]
    page.get_by_role("link", name="The paper's experiment").click()
    page.get_by_role("spinbutton", name="Resources for each").fill("30")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_role("heading", name=re.compile("in 60 resources"))).to_be_visible()
    settle(page)


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("?community=99", "There is no community 99"),
        ("?k=many", "k must be a whole number"),
        ("?data=" + __file__, "There is no data set named"),
    ],
)
def test_a_wrong_address_gets_one_sentence(page, server, settle, address, message):
    page.goto(f"{server.url}/{address}")
    expect(page.get_by_role("alert")).to_contain_text(message)
    settle(page)


def test_markdown_in_a_message_stays_text(page, server):
    tag = "__init__ ![x](y) </script> $a$ :smile: :red[x] :material/home: a --> b >= www.example.org http://example.org"
    page.goto(f"{server.url}/tags?{urlencode({'tag': tag})}")
    expect(page.get_by_role("alert")).to_contain_text(tag)
    assert page.get_by_role("alert").locator("a, img").count() == 0
