"""Every page on data that is tiny, structureless or full of markup; and long work as a visitor sees it."""

import pickle
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

import dashboard
from annotations.files.judgments import read_judgments
from annotations.files.transfer import import_judgments
from dashboard.shell import jobs
from folkcore import datasets, read, stored
from folkcore.synthetic import demo

VIEWS = [
    ("communities", {}),
    ("communities", {"view": "map"}),
    ("communities", {"view": "place", "tags": "t0"}),
    ("communities", {"community": "1"}),
    ("communities", {"community": "1", "view": "audience"}),
    ("communities", {"community": "1", "view": "time"}),
    ("communities", {"within": "1"}),
    ("tags", {}),
    ("tags", {"tag": "t0"}),
    ("trends", {}),
    ("trends", {"view": "rising"}),
    ("compare", {}),
    ("compare", {"view": "runs"}),
    ("structure", {}),
    ("structure", {"view": "experiment", "seeds": '["t0", "t1"]'}),
    ("resource", {"resource": "r0"}),
    ("search", {"q": "0"}),
]
random = np.random.default_rng(0)
SHAPES = {
    "one resource": ([0, 0], [0, 1]),
    "one tag": ([0, 1, 2], [0, 0, 0]),
    "disconnected": ([0, 1, 2], [0, 1, 2]),
    "two pairs": ([0, 1, 2, 3], [0, 0, 1, 1]),
    "no structure": (np.arange(1500) // 6, random.integers(0, 40, 1500)),
}


class DoneAtOnce(jobs.Job):
    """The same call in this process, since AppTest does not poll for a worker."""

    def _run(self, message):
        try:
            self.result = pickle.loads(message)[1](progress=lambda step, done: None)
        except Exception as error:
            self.error = error
        self.finished.set()


@pytest.fixture
def visit(tmp_path, monkeypatch):
    """Serve these rows, and run each view on them."""
    monkeypatch.setenv("FOLKLENS_SERVED", str(tmp_path / "my tags.csv"))
    monkeypatch.setattr(jobs, "Job", DoneAtOnce)
    monkeypatch.setattr("dashboard.shell.waiting._GRACE_SECONDS", 90)

    def views(rows, **settings):
        rows.to_csv(tmp_path / "my tags.csv", index=False)
        app = AppTest.from_file(Path(dashboard.__file__).with_name("app.py"), default_timeout=90).run()
        for page, query in VIEWS:
            app.switch_page(f"views/{page}.py").query_params = query | settings
            assert not app.run().exception, (page, query)
            yield app

    return views


@pytest.mark.parametrize("shape", SHAPES)
def test_each_page_gives_a_result_or_a_sentence(shape, visit):
    resources, tags = SHAPES[shape]
    rows = pd.DataFrame({"resource": [f"r{n}" for n in resources], "tag": [f"t{n}" for n in tags], "user": "u"})
    rows["time"] = pd.date_range("2020-01-01", periods=len(rows))
    warnings = [warning.value for app in visit(rows) for warning in app.warning]
    assert shape != "no structure" or "no community structure" in warnings[0]


def opened(page, monkeypatch, **query):
    monkeypatch.setattr(jobs, "_jobs", {})
    app = AppTest.from_file(Path(dashboard.__file__).with_name("app.py"), default_timeout=90).run()
    app.switch_page(f"views/{page}.py").query_params = query
    return app.run()


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


@pytest.fixture
def noise(visit, monkeypatch):
    resources, tags = SHAPES["no structure"]
    data = read(pd.DataFrame({"resource": resources, "tag": tags}).astype("str"))
    monkeypatch.setenv("FOLKLENS_SERVED", datasets.store(data, "noise"))
    return datasets.load("noise")


def test_data_without_structure_is_cut_on_request_and_its_splits_say_so(noise, monkeypatch):
    app = opened("communities", monkeypatch)
    press(app, "Cut them anyway")
    assert "arbitrary cuts" in app.warning[0].value
    assert "no community structure" in opened("communities", monkeypatch, k="2", within="1").warning[0].value


def test_the_tags_are_scored_while_the_communities_are_read(noise, monkeypatch):
    opened("communities", monkeypatch)
    assert all(job.finished.wait(90) for job in jobs._jobs.values())
    assert stored.has_topicality(noise)


def test_a_worker_cleans_large_data_and_its_refusal_is_shown(noise, monkeypatch):
    monkeypatch.setattr("dashboard.views.data_parts.saving._LARGE", 0)
    stored.rename(stored.communities(noise, k=2), 1, "mine")
    app = opened("data", monkeypatch, view="clean", k="2")
    app.multiselect[0].select("7")
    press(app, "Add to the stop list")
    assert "saving" in app.query_params and "7" not in datasets.load("noise").tags
    assert stored.is_edited(stored.communities(datasets.load("noise"), k=2))
    app = opened("data", monkeypatch, view="clean", part="filters")
    app.number_input[0].set_value(10**6)
    press(app, "Apply the filters")
    assert app.error and app.number_input and datasets.cleaning("noise").min_tag_uses == 1


def test_calibration_leads_to_the_data_set_of_the_study(noise, monkeypatch):
    import_judgments("s", read_judgments(pd.DataFrame({"tag": ["7"], "c1": [5]})), data=noise, source="noise")
    other = datasets.store(read(pd.DataFrame({"resource": ["a", "b"], "tag": "x"})), "other")
    app = opened("agreement", monkeypatch, data=other, view="calibration")
    press(app, "This study is from noise. Calibrate that")
    assert "noise" in app.query_params["data"]


def test_each_view_shows_commands_that_run(visit, folklens, tmp_path, monkeypatch):
    rows = demo().to_frame().query("resource < 'page0500'")
    rows = rows.replace({"tag": {"music": "t0", "cooking": "t1"}, "resource": {"page0001": "r0"}})
    lines = set()
    for app in visit(rows, k="5", seed="2"):
        assert app.code and not app.error
        lines |= {line for code in app.code for line in code.value.splitlines()}
    monkeypatch.chdir(tmp_path)
    for line in sorted(lines):
        assert folklens(*shlex.split(line)[1:]).exit_code == 0, line


def test_markup_stays_text_and_a_home_that_cannot_be_written_is_no_obstacle(page, start_server, settle, tmp_path):
    awkward = ["</script>", "![x](y)", "__init__", "=1+1", "constructor", "__proto__"]
    rows = demo().to_frame().query("resource < 'page0900'").assign(title="<img src=x> **bold**", url="javascript:x")
    common = ["music", "cooking", "politics", "travel", "photography", "toread"]
    rows.replace({"tag": dict(zip(common, awkward, strict=True))}).to_parquet(tmp_path / "awkward.parquet")
    (tmp_path / "a file").touch()
    server = start_server(tmp_path / "awkward.parquet", home=tmp_path / "a file" / "home")
    faults = []
    page.on("pageerror", faults.append)

    page.goto(f"{server.url}/?cloud=frequent")
    while not (workers := psutil.Process(server.process.pid).children()):
        page.wait_for_timeout(10)
    workers[0].suspend()  # So that the work cannot end before it is cancelled.
    page.reload()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Start again").click()
    expect(page.locator(".card").first).to_be_visible()
    assert set(awkward) <= set(page.locator(".cloud text").all_text_contents())

    page.locator(".card").first.click()
    expect(page.locator("tbody a").first).to_have_text("<img src=x> **bold**")
    assert page.locator('.block img, a[href^="javascript"]').count() == 0
    page.get_by_role("link", name="Tags", exact=True).click()
    expect(page.locator(".mark-text.role-mark")).to_contain_text(re.compile("|".join(map(re.escape, awkward))))
    page.goto(f"{server.url}/tags?tag=__init__")
    expect(page.get_by_role("heading", level=1)).to_have_text("__init__")
    expect(page.locator(".role-axis-label", has_text="__init__")).to_be_visible()
    settle(page)
    assert not faults
