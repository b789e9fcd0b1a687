"""The cataloguers' page in Chromium."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from annotations import store
from annotations.design.creating import create_study
from annotations.files.judgments import read_judgments
from annotations.files.transfer import export_judgments, import_judgments
from annotations.invites import invite, revoke
from annotations.judging import open_desk
from annotations.studies import close_study, reopen_study
from folkcore import datasets

MEANS = {"t": "topical", "n": "non-topical", "s": "skip", "d": "dead"}


class Cataloguer:
    """Presses keys, and notes what was on the screen at the time."""

    def __init__(self, page, url):
        self.page, self.url, self.meant, self.errors = page, url, {}, []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.goto(url)

    def shown(self):
        self.page.wait_for_selector("#choices:not([aria-disabled])")
        return int(self.page.get_attribute("#item", "data-id"))

    def judge(self, key):
        item = self.shown()
        self.meant[item] = MEANS.get(key, key)
        self.page.keyboard.press(key)
        return item

    def send_keys(self, key, *presses):
        """Real key events at set times after the first, whatever the load on the machine: (milliseconds, repeat)."""
        self.meant[self.shown()] = MEANS.get(key, key)
        session, start = self.page.context.new_cdp_session(self.page), self.page.evaluate("Date.now()")
        for delay, repeat in ((0, False), *presses):
            event = {"type": "keyDown", "key": key, "autoRepeat": repeat, "timestamp": (start + delay) / 1000}
            session.send("Input.dispatchKeyEvent", event)
        self.page.wait_for_timeout(max(start + delay + 100 - self.page.evaluate("Date.now()"), 0))

    def saved(self):
        expect(self.page.locator("#saved")).to_have_text("Saved")
        assert self.errors == []


def history(study, name):
    with store.reading() as db:
        return db.execute(
            "SELECT item, judgment FROM history JOIN cataloguers ON cataloguers.id = cataloguer "
            "JOIN studies ON studies.id = study WHERE studies.name = ? AND cataloguers.name = ? ORDER BY history.id",
            [study, name],
        ).fetchall()


@pytest.fixture
def study(served_home, request):
    """The name of a binary study of six items, on the common server."""
    rows = pd.DataFrame({"cataloguer": "c0", "tag": list("abcdef"), "resource": "r", "judgment": "yes"})
    return import_judgments(request.node.name, read_judgments(rows)).study.name


@pytest.fixture
def person(study, server, page):
    return Cataloguer(page, f"{server.url}/judge/{invite(study, ['c1'])['c1']}")


def test_two_people_complete_both_kinds_of_study_through_every_mishap(start_server, new_page):
    server, demo = start_server(), datasets.load("demo")
    create_study("binary", demo, tags=4, documents=2)
    create_study("likert", demo, preset="likert", tags=8)
    people = {
        (study, name): Cataloguer(new_page(), f"{server.url}/judge/{token}")
        for study in ("binary", "likert")
        for name, token in invite(study, ["c1", "c2"]).items()
    }

    def everyone(act):
        for (study, name), person in people.items():
            keys = {"binary": "tn", "likert": "12345"}[study]
            act(person, keys[(len(person.meant) + int(name[1])) % len(keys)])

    def in_a_second_tab(person, key):
        other = Cataloguer(person.page.context.new_page(), person.url)
        assert other.shown() == person.shown()
        item = other.judge(key)
        person.meant |= other.meant
        expect(person.page.locator("#item")).not_to_have_attribute("data-id", str(item))
        other.page.close()

    everyone(Cataloguer.judge)
    everyone(lambda person, key: person.send_keys(key, (50, False), (180, False)))
    everyone(lambda person, key: person.send_keys(key, (300, True), (400, True)))
    everyone(lambda person, key: (person.judge(key), person.page.reload()))
    everyone(in_a_second_tab)
    everyone(lambda person, key: (person.shown(), person.saved()))
    server.kill()
    everyone(Cataloguer.judge)
    everyone(Cataloguer.judge)
    everyone(lambda person, key: expect(person.page.locator("#saved")).to_have_text("2 answers not saved yet"))
    people["binary", "c1"].page.goto("about:blank")
    server.start()
    people["binary", "c1"].page.goto(people["binary", "c1"].url)
    everyone(Cataloguer.judge)
    for key, person in people.items():
        expect(person.page.locator("#farewell")).to_contain_text("Everything is saved")
        person.saved()
        assert sorted(history(*key)) == sorted(person.meant.items())
        assert len(person.meant) == 8


def test_undo_change_skip_dead_and_comment(person, study):
    page, press = person.page, person.page.keyboard.press
    first = person.judge("t")
    person.shown()
    press("u")
    assert person.judge("n") == first
    second = person.judge("s")
    person.shown()
    press("c")
    page.keyboard.type("not sure, 1 or 2")
    press("Enter")
    third = person.judge("d")
    for _ in range(3):
        press("ArrowLeft")
    expect(page.locator("[aria-pressed=true]")).to_contain_text("Not topical")
    assert person.judge("t") == first
    assert person.shown() not in (first, second, third)
    press("g")
    expect(page.locator("#rules")).to_contain_text("A topical tag says")
    press("t")
    press("g")
    for key in "nnn":
        person.judge(key)
    page.get_by_role("button", name="Look at the skipped").click()
    assert person.judge("t") == second
    press("a")
    page.keyboard.type("not sure")
    page.locator("#found button").click()
    assert person.shown() == third
    person.saved()
    assert history(study, "c1")[:3] == [(first, "topical"), (first, ""), (first, "non-topical")]
    assert dict(history(study, "c1")) == person.meant
    assert export_judgments(study).set_index("comment")["judgment"]["not sure, 1 or 2"] == "dead"


def test_answers_outlast_a_closed_study_and_a_replaced_link(person, study, server):
    person.shown()
    person.page.context.set_offline(True)
    person.judge("t")
    close_study(study)
    person.page.context.set_offline(False)
    expect(person.page.locator("#ending")).to_have_text("This study is closed")
    expect(person.page.locator("#saved")).to_have_text("1 answer not saved yet")
    assert history(study, "c1") == []
    revoke(study, "c1")
    reopen_study(study)
    person.page.goto(f"{server.url}/judge/{invite(study, ['c1'])['c1']}")
    person.saved()
    assert dict(history(study, "c1")) == person.meant


def test_a_lost_reply_is_not_called_saved_and_stores_once(person, study):
    person.shown()
    person.page.route("**/answers", lambda route: (route.fetch(), route.abort()))
    person.judge("n")
    expect(person.page.locator("#saved")).to_have_text("1 answer not saved yet")
    person.page.unroute_all(behavior="ignoreErrors")
    person.saved()
    assert history(study, "c1") == list(person.meant.items())


def test_on_a_phone_text_stays_text_and_targets_are_large(served_home, server, new_page):
    text = "</script><img src=x onerror=alert(1)> ![x](y) " + "long" * 40
    rows = {"cataloguer": "c0", "tag": [text], "resource": "r", "title": text, "url": "javascript:alert(1)"}
    import_judgments("<b>phone</b>", read_judgments(pd.DataFrame(rows).assign(judgment="yes")))
    token = invite("<b>phone</b>", ["c1"])["c1"]
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    person = Cataloguer(page, f"{server.url}/judge/{token}")
    person.shown()
    assert page.locator("#tag").inner_text() == page.locator("#title").inner_text() == text
    assert page.locator("img, b, #link:visible").count() == 0
    for button in page.locator("footer button:visible").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert (box["x"] + box["width"] <= 360, box["y"] + box["height"] <= 640) == (True, True)
    page.get_by_role("button", name="Not topical").tap()
    expect(page.locator("#farewell")).to_contain_text("Everything is saved")
    assert open_desk(token)["answers"][0]["judgment"] == "non-topical"
