from itertools import count

import pandas as pd
import pytest

from annotations import judging
from annotations.design.creating import create_study
from annotations.invites import invite
from folkcore import datasets
from folkcore.topicality import score_tags


@pytest.fixture(scope="session")
def demo():
    return datasets.load("demo")


@pytest.fixture(scope="session")
def scored(demo):
    return score_tags(demo)


@pytest.fixture
def make_study(demo, scored):
    """Draw a study from the demo, and give its cataloguers' tokens by name."""

    def make(name="s", people=("c1", "c2"), **options):
        create_study(name, demo, topicality=scored, source="demo", **options)
        return invite(name, people)

    return make


@pytest.fixture
def answer():
    """Send one answer, as a browser does, and give its uid."""
    numbers = count()

    def send(token, item, judgment, **more):
        given = judging.Answer(f"u{next(numbers)}", item, judgment, **more)
        assert judging.record(token, [given])["saved"] == [given.uid]
        return given.uid

    return send


@pytest.fixture
def wide():
    """A wide table of judgments from one string a person, with a point for no answer."""

    def table(*people):
        columns = {f"c{at + 1}": [cell.strip(".") for cell in person] for at, person in enumerate(people)}
        return pd.DataFrame({"tag": [f"t{at:02}" for at in range(len(people[0]))], **columns})

    return table
