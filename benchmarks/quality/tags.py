"""Topicality: agreement with people's scores, and with model-labelled lists. No scorer sees any of them."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu, spearmanr

from benchmarks.quality import peers
from benchmarks.quality.summary import bootstrapped
from folkcore import Folksonomy, score_tags
from folkcore.topicality.score import INGREDIENTS, combine

LABELS = Path(__file__).with_name("labels")


def _spearman(truth: np.ndarray, scores: np.ndarray) -> float:
    return float(spearmanr(truth, scores).statistic)


def _auc(truth: np.ndarray, scores: np.ndarray) -> float:
    topical, other = scores[truth == 1], scores[truth == 0]
    return float(mannwhitneyu(topical, other, method="asymptotic").statistic / len(topical) / len(other))


def _scorers(data: Folksonomy) -> pd.DataFrame:
    """Tags × scorers."""
    result = score_tags(data)
    evidence, uses = result.scores.evidence, result.scores.resources
    wnc = np.log(result.table["wnc"] + 0.01)
    curvature = ((wnc - wnc.mean()) / wnc.std()).fillna(0).to_numpy()
    return pd.DataFrame(
        {
            "`topicality`": result.table["topicality"],
            "WNC, default": result.table["wnc"],
            "WNC, `--method paper`": score_tags(data, method="paper").table["wnc"],
            **{
                f"`topicality` without {name}": combine(np.delete(evidence, column, axis=1), uses)
                for column, name in enumerate(INGREDIENTS)
            },
            "`topicality` with WNC added": combine(np.column_stack([evidence, curvature]), uses),
        }
    )


def tag_tables(folder: Path, sets: dict[str, Folksonomy]) -> pd.DataFrame:
    """Scorers × lists. A tag that a scorer leaves unscored ranks in the middle."""
    lists: dict[str, tuple[str, Path, int, Callable[[np.ndarray, np.ndarray], float]]] = {
        "Delicious, ρ with people": ("delicious", folder / "ntds/human_scores.csv", 20, _spearman),
        "Last.fm, AUC": ("lastfm", folder / "lastfm/model_labelled_tags.csv", 1, _auc),
        "goodbooks, AUC": ("goodbooks", LABELS / "goodbooks.csv", 1, _auc),
        "Delicious, AUC": ("delicious", LABELS / "delicious.csv", 10, _auc),
        "Last.fm held out, AUC": ("lastfm", LABELS / "lastfm_held_out.csv", 1, _auc),
        "goodbooks held out, AUC": ("goodbooks", LABELS / "goodbooks_held_out.csv", 1, _auc),
    }
    scorers, columns = {name: _scorers(data) for name, data in sets.items()}, {}
    for title, (name, path, least_uses, statistic) in lists.items():
        data, labelled = sets[name], pd.read_csv(path, keep_default_na=False)
        codes = data.tags.get_indexer(labelled["tag"])
        usable = (codes >= 0) & (data.frequency[codes] >= least_uses)
        scores = scorers[name].iloc[codes[usable]].fillna(scorers[name].median())
        scores.insert(3, "Second-order KL divergence", peers.second_order_divergence(data, codes[usable]))
        truth = labelled.iloc[:, 1].to_numpy()[usable]
        columns[f"{title} ({usable.sum()} tags)"] = {
            scorer: bootstrapped(statistic, truth, scores[scorer].to_numpy()) for scorer in scores
        }
    return pd.DataFrame(columns).rename_axis("Scorer")
