"""The subcommands of `folklens view` about communities and their structure."""

from typing import TYPE_CHECKING

import click

from dashboard.commands.viewing import SAMPLE, Subject, subcommand
from dashboard.settings import Settings
from folkcore.commands.analysis import RUN_OPTIONS, path_option
from folkcore.commands.terminal import note
from folkcore.settings import METHODS

if TYPE_CHECKING:
    import pandas as pd

    from dashboard.charts.drawing import Figure

Path = tuple[int, ...]

_WITHIN = path_option("--within", "The subcommunities of this community, such as 3 or 3.1.")
_COMMUNITY = path_option("--community", "A community, such as 3, or a subcommunity, such as 3.1.", required=True)
_FREQUENT = click.option("--frequent", is_flag=True, help="The most frequent tags, in place of the distinctive ones.")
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
