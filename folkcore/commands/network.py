"""`folklens network`."""

from pathlib import Path
from typing import Any

import click

from folkcore.commands.analysis import RUN_OPTIONS, path_option
from folkcore.commands.data import Load, data_argument
from folkcore.commands.terminal import note, progress_bar

_k_option, _method_option, _seed_option = RUN_OPTIONS


@click.command()
@data_argument
@click.option(
    "--of", type=click.Choice(["resources", "tags"]), default="resources", show_default=True, help="The nodes."
)
@click.option(
    "--nodes",
    type=click.IntRange(1, 10_000),
    default=10_000,
    metavar="N",
    show_default=True,
    help="The most to write: each community's share of resources, the most tagged first, or the most used tags.",
)
@click.option(
    "--links",
    type=click.IntRange(1, 50),
    default=5,
    metavar="N",
    show_default=True,
    help="How many of its strongest links each node keeps.",
)
@_k_option
@_method_option
@_seed_option
@path_option("--within", "Only this community, such as 3 or 3.1, with its subcommunities.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    required=True,
    help="The file to write: GraphML or GEXF, by its extension.",
)
def network(load: Load, source: str, of: str, nodes: int, links: int, output: Path, **run: Any) -> None:
    """Write the network of the resources or tags in DATA, for Gephi.

    Resources are linked by the overlap of their tag clouds, and tags by their cosine in the word space. In Gephi,
    colour the nodes by `community_name` or `class`, and size them by `frequency`.
    """
    from folkcore import networks, stored

    networks.network_format(output)
    with progress_bar() as progress:
        found = stored.communities(load(progress), **run, progress=progress)
        progress("Linking the nodes", 0.9)
        graph = networks.network(found, of=of, nodes=nodes, links=links)
        networks.write_network(graph, output)
    total = len(found.data.resources if of == "resources" else found.data.tags)
    note(f"Wrote {len(graph):,} of {total:,} {of} and {graph.number_of_edges():,} links to {output}.")


COMMANDS: list[click.Command] = [network]
