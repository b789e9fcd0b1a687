"""How closely each shortcut for large data agrees with the exact result, on data small enough to have both."""

from collections.abc import Callable
from typing import Any
from unittest.mock import patch

import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score

from folkcore import Folksonomy, find_communities, score_tags
from folkcore.communities import grouping, paper, spectral
from folkcore.topicality import contexts, ntds


def _both(run: Callable[[], Any], module: object, **limits: object) -> tuple[Any, Any]:
    with patch.multiple(module, **limits):
        changed = run()
    return run(), changed


def _ami(runs: tuple[Any, Any]) -> str:
    return f"AMI {adjusted_mutual_info_score(runs[0].labels, runs[1].labels):.2f}"


def _rank(runs: tuple[Any, Any], column: str) -> str:
    return f"Spearman {runs[0].table[column].corr(runs[1].table[column], method='spearman'):.3f}"


def agreement_with_exact(sets: dict[str, Folksonomy]) -> pd.DataFrame:
    books, links, music = sets["goodbooks"], sets["delicious"], sets["lastfm"]
    rows = {
        "3,000 landmarks, against all 10,000 books": _ami(
            _both(lambda: find_communities(books, 20), grouping, LANDMARKS=10_000)
        ),
        "Groups formed on 3,000 books, against on all": _ami(
            _both(lambda: find_communities(books, 20), spectral, WORKING_SET=3_000)
        ),
        "For scale: another seed": _ami((find_communities(books, 20), find_communities(books, 20, seed=1))),
        "`--method paper` on 5,000 landmarks, against all Last.fm artists": _ami(
            _both(lambda: find_communities(music, 20, method="paper"), paper, MOST_DENSE=5_000)
        ),
        "`topicality` with axes from a sixth of Delicious, against all": _rank(
            _both(lambda: score_tags(links), contexts, MOST_RESOURCES=len(links.resources) // 6), "topicality"
        ),
        "WNC with neighbours from half of the scored Delicious tags, against all": _rank(
            _both(lambda: score_tags(links), ntds, CORE_TAGS={"default": 3_200}), "wnc"
        ),
    }
    return pd.Series(rows, name="Agreement").rename_axis("Shortcut").to_frame()
