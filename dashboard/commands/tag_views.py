"""The subcommands of `folklens view` about tags and single resources."""

from typing import TYPE_CHECKING, Any

import click

from dashboard.commands.viewing import Subject, subcommand
from folkcore.commands.analysis import RUN_OPTIONS, method_option

if TYPE_CHECKING:
    import pandas as pd

    from dashboard.charts.drawing import Figure

_TAG = click.option("--tag", required=True, help="The tag.")
_RESOURCE = click.option("--resource", required=True, help="The resource's id.")


@subcommand(click.option("--fading", is_flag=True, help="The fading tags, in place of the rising ones."))
def trending(subject: Subject, fading: bool) -> "Figure":
    """The tags that rise or fade most."""
    from dashboard.charts.trends import trending_tags

    return trending_tags(subject.data, "fading" if fading else "rising")


@subcommand(
    method_option, click.option("--score", type=click.Choice(["wnc", "topicality"]), default="wnc", help="The score.")
)
def scores(subject: Subject, score: str) -> "Figure":
    """The most used tags, by score against frequency."""
    from dashboard.charts.tags import tag_scatter

    return tag_scatter(subject.topicality(), score)


@subcommand(
    method_option,
    click.option("--containing", default="", help="Only tags with this text in them."),
    click.option("--class", "of_class", help="Only topical, umbrella, non-topical, unscored or scored tags."),
    click.option("--by", default="frequency", show_default=True, help="The column to order by."),
    click.option("--ascending", is_flag=True, help="The lowest first."),
    picture=False,
)
def tags(subject: Subject, **filters: Any) -> "pd.DataFrame":
    """The tags and their scores, filtered and ordered."""
    from folkcore import explore

    return explore.list_tags(subject.topicality(), **filters)[0]


@subcommand(*RUN_OPTIONS, _TAG)
def spread(subject: Subject, tag: str) -> "Figure":
    """How a tag's resources spread over the communities."""
    from dashboard.charts.tags import tag_spread

    return tag_spread(subject.communities(), tag)


@subcommand(method_option, _TAG)
def neighbours(subject: Subject, tag: str) -> "Figure":
    """A tag's nearest tags, and the links among them."""
    from dashboard.charts.graph import neighbour_graph

    return neighbour_graph(subject.topicality(), tag)


@subcommand(_TAG)
def use(subject: Subject, tag: str) -> "Figure":
    """A tag's share of the tagging over time."""
    from dashboard.charts.trends import tag_use

    return tag_use(subject.data, tag)


@subcommand(_TAG, picture=False)
def tagged(subject: Subject, tag: str) -> "pd.DataFrame":
    """The resources that were given a tag."""
    from folkcore import explore

    return explore.tag_resources(subject.data, tag)


@subcommand(_RESOURCE)
def resource(subject: Subject, resource: str) -> "Figure":
    """The cloud of one resource."""
    from dashboard.charts.cloud import resource_cloud

    return resource_cloud(subject.data, resource)


@subcommand(_RESOURCE, click.option("--beside", required=True, help="The other resource's id."))
def pair(subject: Subject, resource: str, beside: str) -> "Figure":
    """The clouds of two resources, with shared tags marked."""
    from dashboard.charts.cloud import resource_pair

    return resource_pair(subject.data, resource, beside)
