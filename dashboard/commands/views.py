"""The subcommands of `folklens view`, one for each figure and table of the dashboard."""

from typing import TYPE_CHECKING, Any

import click

from dashboard.commands.viewing import SAMPLE, Subject, subcommand, view
from dashboard.settings import Settings
from folkcore.commands.analysis import RUN_OPTIONS, method_option, path_option
from folkcore.commands.terminal import note
from folkcore.settings import METHODS

if TYPE_CHECKING:
    import pandas as pd

    from dashboard.charts.drawing import Figure

__all__ = ["view"]

Path = tuple[int, ...]

_WITHIN = path_option("--within", "The subcommunities of this community, such as 3 or 3.1.")
_COMMUNITY = path_option("--community", "A community, such as 3, or a subcommunity, such as 3.1.", required=True)
_FREQUENT = click.option("--frequent", is_flag=True, help="The most frequent tags, in place of the distinctive ones.")
_TAG = click.option("--tag", required=True, help="The tag.")
_RESOURCE = click.option("--resource", required=True, help="The resource's id.")
_AXES = (
    click.option("-x", type=int, default=2, show_default=True, help="The rank of the eigenvector across."),
    click.option("-y", type=int, default=3, show_default=True, help="The rank of the eigenvector up."),
)


@subcommand(*RUN_OPTIONS, _WITHIN, _FREQUENT, *SAMPLE)
def clouds(subject: Subject, within: Path, frequent: bool) -> "Figure":
    """The clouds of all communities."""
    from dashboard.charts.cloud import community_clouds

    return community_clouds(subject.communities(within), "frequent" if frequent else "distinctive")


@subcommand(*RUN_OPTIONS, _COMMUNITY, _FREQUENT)
def cloud(subject: Subject, community: Path, frequent: bool) -> "Figure":
    """The cloud of one community."""
    from dashboard.charts.cloud import community_cloud

    kind = "frequent" if frequent else "distinctive"
    return community_cloud(subject.communities(community[:-1]), community[-1], kind)


@subcommand(*RUN_OPTIONS, _WITHIN)
def map(subject: Subject, within: Path) -> "Figure":
    """The communities, placed by similarity."""
    from dashboard.charts.graph import community_map

    return community_map(subject.communities(within))


@subcommand(*RUN_OPTIONS, _COMMUNITY, picture=False)
def members(subject: Subject, community: Path) -> "pd.DataFrame":
    """A community's resources, most typical first."""
    return subject.communities(community[:-1]).members(community[-1])


@subcommand(*RUN_OPTIONS, _COMMUNITY, picture=False)
def audience(subject: Subject, community: Path) -> "pd.DataFrame":
    """The users who tag a community's resources."""
    from folkcore import explore

    return explore.audience(subject.communities(community[:-1]), community[-1])


@subcommand(*RUN_OPTIONS, _COMMUNITY)
def share(subject: Subject, community: Path) -> "Figure":
    """One community's share of the tagging over time."""
    from dashboard.charts.trends import community_share

    return community_share(subject.communities(community[:-1]), community[-1])


@subcommand(*RUN_OPTIONS, _WITHIN)
def shares(subject: Subject, within: Path) -> "Figure":
    """Every community's share of the tagging over time."""
    from dashboard.charts.trends import community_shares

    return community_shares(subject.communities(within))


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


@subcommand(
    *RUN_OPTIONS,
    _WITHIN,
    click.option("--first", type=int, required=True, help="The number of one community."),
    click.option("--second", type=int, required=True, help="The number of the other."),
)
def difference(subject: Subject, within: Path, first: int, second: int) -> "Figure":
    """The tags that tell two communities apart."""
    from dashboard.charts.compare import difference

    return difference(subject.communities(within), first, second)


@subcommand(
    *RUN_OPTIONS,
    click.option("--other-k", type=click.IntRange(1), help="The other run's number of communities."),
    click.option("--other-method", type=click.Choice(METHODS), default="paper", show_default=True, help="Its method."),
    click.option("--other-seed", type=click.IntRange(0), default=0, help="Its seed."),
)
def runs(subject: Subject, other_k: int | None, other_method: str, other_seed: int) -> "Figure":
    """Where the members of one run went in another, and their AMI."""
    from dashboard.charts.compare import moves
    from folkcore import explore

    other = subject.communities(run=Settings(other_k, other_method, other_seed))
    comparison = explore.compare_runs(subject.communities(), other)
    note(f"AMI {comparison.ami:.3f}")
    return moves(comparison)


@subcommand(*RUN_OPTIONS, *SAMPLE)
def matrix(subject: Subject) -> "Figure":
    """The matrix of link strengths, before and after ordering."""
    from dashboard.charts.structure import matrices

    return matrices(subject.communities())


@subcommand(*RUN_OPTIONS, *SAMPLE)
def strengths(subject: Subject) -> "Figure":
    """The distribution of link strengths, in logarithmic bins."""
    from dashboard.charts.structure import link_strengths

    return link_strengths(subject.communities(), subject.seeds)


@subcommand(*RUN_OPTIONS, *SAMPLE, *_AXES)
def spectrum(subject: Subject, x: int, y: int) -> "Figure":
    """The lowest eigenvalues of the Laplacian."""
    from dashboard.charts.structure import spectrum

    return spectrum(subject.communities(), x, y)


@subcommand(*RUN_OPTIONS, *SAMPLE, *_AXES)
def eigenvectors(subject: Subject, x: int, y: int) -> "Figure":
    """Resources by their components in two eigenvectors."""
    from dashboard.charts.structure import eigenvectors

    return eigenvectors(subject.communities(), x, y, subject.seeds)


@subcommand(*RUN_OPTIONS, *SAMPLE)
def recovery(subject: Subject) -> "Figure":
    """The seed tags of each community of a sample, and their AMI."""
    from dashboard.charts.structure import seed_recovery

    note(f"AMI {subject.experiment.ami:.3f}")
    return seed_recovery(subject.experiment)
