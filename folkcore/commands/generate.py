"""`folklens generate`."""

from pathlib import Path

import click

from folkcore.commands.terminal import note, progress_bar


@click.command()
@click.option("--resources", type=int, required=True, metavar="N", help="How many bookmarked pages to make.")
@click.option("--seed", type=int, default=0, show_default=True, metavar="N", help="Another seed gives other data.")
@click.option("--topics", type=int, metavar="N", help="How many communities to plant, up to 40. Follows the size.")
@click.option(
    "--generic-share",
    type=float,
    default=1 / 3,
    metavar="SHARE",
    help="The share of assignments with a non-topical tag, up to 0.6. A third by default.",
)
@click.option("--no-users", is_flag=True, help="Write a count for each resource and tag, with no users or dates.")
@click.option("--no-titles", is_flag=True, help="Leave out titles and addresses, which are most of the file.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    required=True,
    help="The file to write: CSV, TSV, Parquet, JSON or JSON Lines, by its extension.",
)
def generate(
    resources: int, seed: int, topics: int | None, generic_share: float, no_users: bool, no_titles: bool, output: Path
) -> None:
    """Make a synthetic folksonomy with known communities and tag classes.

    The truth goes beside the file: for `made.csv`, into `made.truth-resources.csv` and `made.truth-tags.csv`.
    """
    from folkcore import synthetic
    from folkcore.progress import portion
    from folkcore.tables import table_format, write_table

    table_format(output)
    truths = [output.with_stem(f"{output.stem}.truth-{of}") for of in ("resources", "tags")]
    with progress_bar() as progress:
        made = synthetic.generate(
            resources,
            seed=seed,
            topics=topics,
            generic_share=generic_share,
            users=not no_users,
            titles=not no_titles,
            progress=portion(progress, 0, 0.4),
        )
        progress("Writing", 0.4)
        write_table(made.data.to_frame(), output)
        write_table(made.resource_truth(), truths[0])
        write_table(made.tag_truth(), truths[1])
    counts = made.data.info()
    note(
        f"Wrote {counts['assignments']:,} synthetic assignments of {counts['tags']:,} tags to {output}, "
        f"and the truth to {truths[0].name} and {truths[1].name} beside it."
    )


COMMANDS: list[click.Command] = [generate]
