import numpy as np
import pandas as pd
import pytest

from annotations.agreement import study_agreement
from annotations.calibration import calibrate, calibrated
from annotations.calibration.model import Corrector
from annotations.calibration.trial import cross_validate
from annotations.files.judgments import read_judgments
from annotations.files.transfer import import_judgments


@pytest.fixture
def judge(demo, scored):
    """Import five synthetic people's answers on 120 tags, scattered round what `opinion` gives for all tags."""

    def run(opinion):
        random = np.random.default_rng(0)
        codes = random.choice(scored.table.dropna(subset="topicality").index, 120, replace=False)
        answers = (1 + 4 * np.asarray(opinion)[codes, None] + random.normal(0, 0.5, (120, 5))).round().clip(1, 5)
        table = pd.DataFrame(answers.astype(int), columns=list("abcde")).assign(tag=demo.tags[codes])
        import_judgments("s", read_judgments(table), data=demo, source="demo", topicality=scored)
        return codes

    return run


def test_a_real_gain_is_used_and_reaches_unjudged_tags(judge, demo, scored):
    opinion = scored.table["wnc"].rank(pct=True).fillna(0.5) * scored.table["topicality"]
    judged = judge(opinion)
    before = study_agreement("s").to_dict()
    result = calibrated(demo, "demo", scored)
    errors = result.table[["topicality", "calibrated"]].sub(opinion, axis=0).drop(judged).abs().mean()
    assert errors["calibrated"] < errors["topicality"] / 2
    assert (np.isnan(result.scores) == scored.table["topicality"].isna()).all()
    assert result.sentence.startswith("Calibration is used")
    moved = result.movers(among=len(demo.tags), top=2).eval("abs(calibrated - topicality)")
    assert len(moved) == 2 and moved.iloc[0] == result.table.eval("abs(calibrated - topicality)").max()
    assert study_agreement("s").to_dict() == before
    reported = study_agreement("s").tags.set_index("tag")["topicality"]
    assert reported.equals(scored.table.set_index("tag")["topicality"][reported.index])


def test_judgments_that_are_noise_leave_the_score_alone(judge, demo, scored):
    judge(np.random.default_rng(1).random(len(demo.tags)))
    result = calibrate(demo, "demo", scored)
    assert calibrated(demo, "demo", scored) is None
    assert result.table["calibrated"].equals(result.table["topicality"])
    assert "not used" in result.sentence


def test_a_score_that_is_already_right_is_not_replaced():
    used = 0
    for seed in range(5):
        random = np.random.default_rng(seed)
        evidence = pd.DataFrame(random.normal(size=(60, 4)))
        base = (0.5 + 0.1 * evidence.sum(axis=1)).clip(0, 1).to_numpy()
        human = base + random.normal(0, 0.1, 60)
        used += cross_validate(Corrector(evidence, base, np.arange(60)), human, np.ones(60)).real
    assert used == 0


def test_rescaling_keeps_the_order_and_leaves_unlike_tags_alone():
    base = np.linspace(0, 1, 401)
    judged = np.flatnonzero(abs(base - 0.5) < 0.08)
    corrector = Corrector(pd.DataFrame({"evidence": base}), base, judged)
    scores = corrector.predict("rescaled", judged, base[judged] - 0.15, np.ones(len(judged)), np.arange(401))
    assert (np.diff(scores) > 0).all()
    assert scores[[0, 200, 400]] == pytest.approx([0, 0.35, 1], abs=0.02)


def test_without_studies_there_is_nothing_to_use(demo, scored, home):
    assert calibrated(demo, "demo", scored) is None
    assert "and has 0" in calibrate(demo, "demo", scored).sentence
    assert not (home / "studies.db").exists()
