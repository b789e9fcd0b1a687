"""The report: one HTML page with no script and nothing to fetch, to hand to a colleague."""

from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from markupsafe import Markup

from annotations.agreement import study_agreement
from annotations.calibration import calibrated
from annotations.studies import studies_of
from dashboard import listing
from dashboard.charts import cloud, graph, tags, trends
from dashboard.charts.agreement import bubbles
from dashboard.charts.export import picture_html
from dashboard.markup import asset, render
from dashboard.settings import Settings, command, path_text
from folkcore import datasets, explore, stored
from folkcore.communities import Communities
from folkcore.folksonomy import Folksonomy
from folkcore.topicality import Topicality

_TAGS_A_CLASS = 15
_TYPICAL = 3


def report_html(data: Folksonomy, source: str, settings: Settings) -> str:
    """The report on a data set, with the user's edits and splits. `source` is its name or path, as in a command."""
    communities = stored.communities(data, **settings._asdict())
    topicality = stored.topicality(data, method=settings.method)
    splits = list(_splits(communities, settings))
    name, found = Path(source).name or source, len(communities.summary)
    is_stored = source in datasets.names()
    run = settings.changed() | {"split": [path_text(split.within) for _, split in splits], "o": "report.html"}
    return render(
        "report.html",
        name=name,
        css=asset("blocks.css") + asset("report.css"),
        counts=data.info(),
        origin=datasets.entry(source).source if is_stored else "",
        cleaning=datasets.cleaning(source).describe() if is_stored else [],
        communities=communities,
        placed=communities.summary["size"].sum() / len(data.resources),
        clouds=_clouds(communities),
        members=_members(communities),
        map=picture_html(graph.community_map(communities).picture) if found > 2 else None,
        shares=picture_html(trends.community_shares(communities).picture) if found and explore.periods(data) else None,
        splits=[(path_text(split.within), label, _clouds(split)) for label, split in splits],
        sizes=explore.class_sizes(topicality),
        scatter=picture_html(tags.tag_scatter(topicality).picture),
        classes=_classes(topicality),
        studies=[_study(study.name) for study in studies_of(data, source)],
        calibration=calibrated(data, source, topicality),
        settings=settings,
        used={"Communities": communities.settings, "Topicality": topicality.settings},
        version=version("folklens"),
        fingerprint=data.fingerprint,
        command=command("report", name, **run),
    )


def _splits(communities: Communities, settings: Settings) -> Iterator[tuple[str, Communities]]:
    """Each community that has been split, with its name, followed by its own splits."""
    for number, label in enumerate(communities.summary["label"], 1):
        options: dict[str, Any] = settings._asdict() | {"within": (*communities.within, number)}
        if stored.has_communities(communities.data, **options):
            split = stored.communities(communities.data, **options)
            if len(split.summary):
                yield label, split
                yield from _splits(split, settings)


def _clouds(communities: Communities) -> Markup:
    return picture_html(cloud.community_clouds(communities, "distinctive").picture)


def _members(communities: Communities) -> Markup:
    def typical(row: listing.Row) -> Markup:
        members = communities.members(row["community"], top=_TYPICAL).itertuples()
        return Markup(" · ").join(listing.anchor(member.title or member.resource, None) for member in members)

    columns = [
        listing.Column("Community", lambda row: listing.community(row["community"], row["label"])),
        listing.Column("Most typical members", typical, "quiet"),
    ]
    return listing.listing(communities.summary, columns)


def _classes(topicality: Topicality) -> dict[str, Markup]:
    columns = [
        listing.TAG,
        listing.count("Used", "frequency"),
        listing.score("WNC", "wnc"),
        listing.score("Topicality", "topicality"),
    ]
    tables = {
        name: explore.list_tags(topicality, of_class=name, top=_TAGS_A_CLASS)[0]
        for name in ("topical", "umbrella", "non-topical")
    }
    return {name: listing.listing(table, columns) for name, table in tables.items() if len(table)}


def _study(name: str) -> dict[str, Any]:
    agreement = study_agreement(name)
    scores = [
        listing.TAG,
        listing.score("Score", "score"),
        listing.score("Match", "match"),
        listing.score("WNC", "wnc"),
    ]
    chart = bubbles(agreement)
    return {
        "name": name,
        "sentence": agreement.sentence,
        "chart": None if chart is None else picture_html(chart),
        "statistics": listing.statistics(agreement.statistics),
        "tags": listing.listing(agreement.tags, scores),
    }
