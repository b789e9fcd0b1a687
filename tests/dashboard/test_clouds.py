from itertools import combinations

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from dashboard.charts.cloud import cloud, lay_out
from dashboard.charts.export import picture_html, svg
from dashboard.charts.palette import ACCENT

SCRIPTS = [
    "design",
    "料理",
    "プログラミング",
    "한국어",
    "سياسة",
    "עיצוב",
    "политика",
    "राजनीति",
    "การเมือง",
    "😀🎉",
    "WWWWWW",
]
AWKWARD = ["</script>", "![x](y)", "__init__", "=1+1", 'a"b&c', "<a href='x'>", "x" * 300]
clouds = st.dictionaries(
    st.text(min_size=1, max_size=40) | st.sampled_from(SCRIPTS), st.integers(1, 10**9), max_size=30
)


def frame(tags):
    return pd.DataFrame({"tag": tags, "frequency": np.geomspace(900, 2, len(tags)).astype(int)})


@given(clouds)
def test_every_tag_is_placed_inside_the_canvas_and_clear_of_the_others(tags):
    words, height = lay_out(tuple(tags), tuple(tags.values()))
    assert {word.tag for word in words} == set(tags)
    for word in words:
        assert word.size >= 11.5
        assert word.width / 2 <= word.x <= 340 - word.width / 2 and word.size / 2 <= word.y <= height - word.size / 2
    for a, b in combinations(words, 2):
        assert abs(a.x - b.x) >= (a.width + b.width) / 2 or abs(a.y - b.y) >= 1.1 * (a.size + b.size) / 2


def test_size_follows_the_logarithm_of_frequency():
    words, _ = lay_out(("a", "b", "c"), (1000, 100, 10))
    large, middle, small = (word.size for word in words)
    assert large > middle > small and abs((large - middle) - (middle - small)) < 0.2


@given(clouds)
def test_the_export_is_well_formed_whatever_the_tags(tags):
    drawing = cloud(pd.DataFrame({"tag": list(tags), "frequency": list(tags.values())}), ACCENT, link=lambda tag: tag)
    root = etree.fromstring(svg(drawing).encode())
    assert len(root.findall(".//{*}text")) == len(tags) and not root.findall(".//{*}a")


def test_in_a_browser_no_two_words_touch_and_each_is_literal(page):
    tags = SCRIPTS + AWKWARD
    page.set_content(f'<div style="width:680px">{picture_html(cloud(frame(tags), ACCENT))}</div>')
    assert set(tags[:-1]) < set(page.locator("text").all_text_contents())
    boxes = page.eval_on_selector_all("text", "words => words.map(word => word.getBoundingClientRect().toJSON())")
    for a, b in combinations(boxes, 2):
        # A box is as high as its font's tallest letter, which is well above the ink.
        slack = 0.12 * (a["height"] + b["height"])
        beside = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert beside or a["bottom"] <= b["top"] + slack or b["bottom"] <= a["top"] + slack
