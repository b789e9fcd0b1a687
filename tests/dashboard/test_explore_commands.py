"""`folklens view`, `search` and `report`, on the demo and on awkward data."""

import io
import shlex

import altair as alt
import pandas as pd
import pytest
from lxml import etree, html
from PIL import Image

from dashboard.charts import export
from dashboard.commands.report import view
from dashboard.settings import command
from folkcore import datasets, stored
from folkcore.reading import read
from folkcore.synthetic import demo

NEEDS = {
    "community": ["--community", "1"],
    "tag": ["--tag", "jazz"],
    "resource": ["--resource", "page0001"],
    "beside": ["--beside", "page0002"],
    "first": ["--first", "1"],
    "second": ["--second", "2"],
}
TABLES = {"members", "audience", "tags", "tagged"}
SEEDS = ["--seed-tag", "jazz", "--seed-tag", "baking", "--size", "30"]
AWKWARD = ["</script>", "![x](y)", "__init__", "=1+1", "constructor", "__proto__", "a\x01b"]


@pytest.fixture(scope="module")
def shared_home(tmp_path_factory):
    return tmp_path_factory.mktemp("views")


@pytest.fixture
def analysed(shared_home, monkeypatch):
    """A home in which the demo is analysed only once."""
    monkeypatch.setenv("FOLKLENS_HOME", str(shared_home))


def words_for(name):
    required = [word for option in view.commands[name].params if option.required for word in NEEDS.get(option.name, [])]
    return required + {"recovery": SEEDS, "runs": ["--other-method", "default", "--other-k", "3"]}.get(name, [])


@pytest.mark.parametrize("name", view.commands)
def test_each_view_writes_its_table_and_its_picture(name, folklens, analysed, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "specification", lambda chart: alt.TopLevelMixin.to_dict(chart, validate=True))
    assert folklens("view", name, "demo", *words_for(name), "-o", tmp_path / "t.parquet").exit_code == 0
    assert len(pd.read_parquet(tmp_path / "t.parquet"))
    result = folklens("view", name, "demo", *words_for(name), "-o", tmp_path / "p.svg")
    if name in TABLES:
        assert "end its name in .csv" in result.output
    else:
        assert etree.parse(tmp_path / "p.svg").findall(".//{*}text")


def test_a_png_has_ink_and_is_large_enough_to_print(folklens, analysed, tmp_path):
    folklens("view", "cloud", "demo", "--community", "1", "-o", tmp_path / "cloud.png")
    image = Image.open(io.BytesIO((tmp_path / "cloud.png").read_bytes())).convert("L")
    assert image.width > 1000 and 0.02 < sum(image.histogram()[:200]) / (image.width * image.height) < 0.5


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("view cloud demo --community 99", "no community 99"),
        ("view members demo --community 99", "no community 99"),
        ("view cloud demo --community x", "is not a community"),
        ("view use demo --tag nothing-like-it", "no tag"),
        ("view eigenvectors demo -x 9999", "cannot be drawn"),
        ("view difference demo --first 1 --second 1", "different"),
        ("report demo -o report.pdf", "end its name in .html"),
    ],
)
def test_a_mistake_gets_one_message(folklens, analysed, words, message):
    result = folklens(*words.split())
    assert result.exit_code == 1 and message in result.output


def test_a_command_line_keeps_users_text_as_text(folklens, tmp_path):
    rows = pd.DataFrame({"resource": "r", "tag": ["-o", "$(x) 'y'"]})
    rows.to_csv(path := tmp_path / "my tags.csv", index=False)
    for tag in rows["tag"]:
        assert tag in folklens(*shlex.split(command("search", path, then=[tag]))[1:]).stdout
        assert "r" in folklens(*shlex.split(command("view", "tagged", path, tag=tag))[1:]).stdout.split()


@pytest.fixture
def awkward(tmp_path):
    """The demo, with its most used tags given names that markup or a spreadsheet would act on."""
    rows = demo().to_frame()
    rows = rows[rows["resource"] < "page0600"]
    topics = ["music", "cooking", "politics", "travel", "photography", "astronomy", "gardening"]
    rows.replace({"tag": dict(zip(topics, AWKWARD, strict=True))}).to_parquet(tmp_path / "awkward.parquet")
    return tmp_path / "awkward.parquet"


def test_the_report_has_edits_and_literal_tags_and_needs_no_network(folklens, awkward, tmp_path, new_page):
    stored.rename(stored.communities(read(awkward), k=3, seed=3, within=(1,)), 1, "<b>Renamed</b>")
    assert folklens("report", awkward, "-k", "3", "--seed", "3", "-o", tmp_path / "report.html").exit_code == 0
    page, asked = new_page(offline=True), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    assert len(asked) == 1 and page.locator("script, img, b").count() == 0
    assert set(AWKWARD[:-1]) <= set(page.locator(".cloud text").all_text_contents())
    text = page.locator("body").inner_text()
    for expected in ("<b>Renamed</b>", "with seed 3", "Cattuto", "Basile", "Most used topical tags", "--split 1"):
        assert expected in text
    assert str(tmp_path) not in page.content()


def test_exports_hold_no_formula_and_read_back_the_same(folklens, awkward, tmp_path):
    folklens("view", "clouds", awkward, "-o", tmp_path / "clouds.csv")
    cells = pd.read_csv(tmp_path / "clouds.csv", dtype=str, keep_default_na=False).stack()
    assert not cells.str.match(r"[=+@-]").any()
    assert set(AWKWARD) <= set(read(tmp_path / "clouds.csv", resource_column="community", tag_column="tag").tags)


def test_the_report_has_the_agreement_of_a_study(folklens, analysed, tmp_path):
    (tmp_path / "made-up.csv").write_text("tag,c1,c2\njazz,5,5\ntoread,1,2\ncss,4,5\nscience,3,4\n")
    assert folklens("study", "import", tmp_path / "made-up.csv", "--data", "demo").exit_code == 0
    folklens("report", "demo", "-o", tmp_path / "report.html")
    section = html.parse(tmp_path / "report.html").xpath("//section[h2/bdi='made-up']")[0]
    assert "Krippendorff" in section.text_content() and "toread" in section.xpath(".//svg//text/text()")


def test_the_report_states_its_methods_and_a_calibration_that_is_used(folklens, analysed, tmp_path):
    scores = stored.topicality(datasets.load("demo")).table.dropna(subset="topicality").nlargest(200, "frequency")
    strict = (1 + 2 * scores["topicality"]).round().astype(int)
    scores[["tag"]].assign(c1=strict, c2=strict).to_csv(tmp_path / "strict.csv", index=False)
    assert folklens("study", "import", tmp_path / "strict.csv", "--data", "demo").exit_code == 0
    folklens("report", "demo", "-o", tmp_path / "report.html")
    text = " ".join(html.parse(tmp_path / "report.html").getroot().text_content().split())
    assert "Calibration is used" in text and "normalised Laplacian" in text and "positive PMI" in text
    assert "network curvature" not in (tmp_path / "report.html").read_text(encoding="utf-8").lower()


@pytest.mark.parametrize("rows", [[("a", "x")], [("a", "x"), ("b", "x")], [("a", "x"), ("b", "y"), ("c", "z")]])
def test_tiny_data_gives_a_result_or_a_sentence(folklens, tmp_path, rows):
    pd.DataFrame(rows, columns=["resource", "tag"]).to_csv(path := tmp_path / "tiny.csv", index=False)
    for name in ("clouds", "map", "scores", "matrix", "strengths", "spectrum", "eigenvectors", "runs", "shares"):
        result = folklens("view", name, path, "-o", tmp_path / "out.svg")
        assert result.exit_code == 0 or result.output.startswith("Error: ")
    assert folklens("report", path, "-o", tmp_path / "report.html").exit_code == 0
    assert "Methods" in html.parse(tmp_path / "report.html").getroot().text_content()
