"""From a table's gathered rows to a Folksonomy: split the lists, tidy the names, and leave out what is unusable."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.arrays import on_threads
from folkcore.build import Coded, build
from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy
from folkcore.reading import lists
from folkcore.reading.account import Account
from folkcore.reading.columns import LISTS
from folkcore.reading.gathering import Gathered
from folkcore.reading.options import NONE, SEPARATOR_NAMES, Options, spelled_out
from folkcore.reading.table import Table, key
from folkcore.reading.values import is_empty, looked_up, parse_counts, tidy_names, tidy_tags, unguarded

_OWNER = "me"
"""The user of one person's export."""


def assemble(table: Table, rows: Gathered, options: Options, account: Account) -> Folksonomy:
    """The folksonomy of the usable rows. The others are entered in `account`."""

    def plain(column: Coded) -> Coded:
        return Coded(column.codes, unguarded(column.names)) if table.guarded else column

    tidied = on_threads(lambda column: Coded(column.codes, tidy_names(plain(column).names)), rows.columns.values())
    columns = dict(zip(rows.columns, tidied, strict=True))
    if "user" in columns and not pc.any(pc.not_equal(columns["user"].names, "")).as_py():
        del columns["user"]
    owners, tags = _single_tags(table, rows, plain(rows.tags), columns, options, account)
    if owners is None and options.resource_column is None:
        _check_ids(table, columns, account)
    count = parse_counts(columns.pop("count"), lambda row: table.place(rows.lines[row])) if "count" in columns else None
    usable = _usable_rows(table, rows, columns, owners, tags, count, account)
    if not usable.any():
        raise _nothing(table, account)
    if len(undated := rows.undated[usable[rows.undated]]):
        where = account.some(rows.lines[undated[:5]].tolist(), len(undated))
        account.notes.append(f"Kept {len(undated):,} rows without their time, which is not a date ({where}).")
    _describe_resources(table, columns)
    if table.personal and "user" not in columns and count is None and options.user_column is None:
        columns["user"] = Coded(np.zeros(len(usable), np.int32), pa.array([_OWNER], pa.large_string()))
    time = rows.time
    if owners is not None or not usable.all():
        kept = np.flatnonzero(usable if owners is None else usable[owners] & ~is_empty(tags))
        if owners is not None and "user" not in columns:
            # A row is one post, so a tag that it repeats counts once.
            spelling = Coded.of(tags.names).codes[tags.codes[kept]]
            kept = kept[np.unique(owners[kept] * len(tags.names) + spelling, return_index=True)[1]]
        tags, picked = tags.rows(kept), kept if owners is None else owners[kept]
        columns = {role: column.rows(picked) for role, column in columns.items()}
        count, time = (None if values is None else values[picked] for values in (count, time))
    return build(tag=tags, count=count, time=time, skipped_rows=sum(account.reasons.values()), **columns)


def _single_tags(
    table: Table, rows: Gathered, cells: Coded, columns: dict[str, Coded], options: Options, account: Account
) -> tuple[np.ndarray | None, Coded]:
    """Every tag in normal form, with its row."""
    owners = rows.owners

    def one_row_a_post() -> bool:
        post = columns["resource"].codes[:200_000].astype(np.int64) << 32
        post += columns["user"].codes[:200_000] if "user" in columns else 0
        return len(np.unique(post)) > 0.9 * len(post)

    def place(cell: int) -> str:
        return table.place(rows.lines[cell if owners is None else owners[cell]])

    if "tag" in table.lookups:
        cells = Coded(cells.codes, looked_up(cells.names, table.lookups["tag"]))
    separator = SEPARATOR_NAMES.get(options.tag_separator or "", options.tag_separator)
    if not separator and not rows.listed and "tag" not in table.lookups:
        plural = key(account.roles["tag"][0]) in LISTS.split()
        separator = table.tag_separator or lists.find_separator(cells, plural, one_row_a_post, place)
    if separator and separator != NONE:
        positions, cells = lists.split_cells(cells, separator)
        owners = positions if owners is None else owners[positions]
    if not rows.listed:
        account.details["tag_separator"] = spelled_out(separator or NONE)
    return owners, Coded(cells.codes, tidy_tags(cells.names))


def _check_ids(table: Table, columns: dict[str, Coded], account: Account) -> None:
    """A column `id` that differs on every row may number the rows, while another column names the resources."""
    (name,), (codes, ids) = account.roles["resource"], columns["resource"]
    rival = len(columns["title"].names) < len(ids) if "title" in columns else account.unused()
    if key(name) in ("id", "key") and len(ids) == len(codes) > 2 and rival:
        raise FolklensError(
            f"{table.name}: the column {name!r} differs on every row, so it may number the rows and not the "
            "resources. Name the column of resources with --resource-column."
        )


def _usable_rows(
    table: Table,
    rows: Gathered,
    columns: dict[str, Coded],
    owners: np.ndarray | None,
    tags: Coded,
    count: np.ndarray | None,
    account: Account,
) -> np.ndarray:
    for reason in dict.fromkeys(reason for _, reason in rows.rejected):
        account.leave_out(reason, np.array([line for line, why in rows.rejected if why == reason]))
    untagged = is_empty(tags)
    if owners is not None:
        untagged = np.bincount(owners[~untagged], minlength=len(rows.lines)) == 0
    faults = {"no tag": untagged, **{f"no {r}": is_empty(columns[r]) for r in ("resource", "user") if r in columns}}
    usable = ~np.logical_and.reduce(list(faults.values()))  # An empty row is no loss, so it is not counted.
    if owners is None and account.details.get("header_line", "0") != "0":
        faults["a repeat of the header"] = _holds(columns["resource"], account.roles["resource"][0]) & _holds(
            tags, account.roles["tag"][0].casefold()
        )
    if count is not None:
        faults["a count that is not a number above zero"] = count <= 0
    for reason, faulty in faults.items():
        if faulty.any():
            account.leave_out(reason, rows.lines[usable & faulty])
            usable &= ~faulty
    return usable


def _holds(column: Coded, text: str) -> np.ndarray:
    same = pc.equal(column.names, text).to_numpy(zero_copy_only=False)
    return same[column.codes] if same.any() else np.zeros(len(column.codes), dtype=bool)


def _describe_resources(table: Table, columns: dict[str, Coded]) -> None:
    """Add titles and addresses from the format's other files. An id that is a web address is the address too."""
    resource = columns["resource"]
    for role in ("title", "url"):
        if role in table.lookups and role not in columns:
            columns[role] = Coded(resource.codes, tidy_names(looked_up(resource.names, table.lookups[role])))
    if "url" not in columns:
        web = pc.or_(pc.starts_with(resource.names, "https://"), pc.starts_with(resource.names, "http://"))
        if pc.any(web).as_py():
            columns["url"] = Coded(resource.codes, pc.if_else(web, resource.names, ""))


def _nothing(table: Table, account: Account) -> FolklensError:
    if not account.reasons:
        return FolklensError(f"{table.name} is empty: it has no rows of data. Export it again, with its tags.")
    if set(account.reasons) == {"no tag"}:
        return FolklensError(
            f"{table.name} has no tags: all {account.reasons['no tag']:,} of its entries are untagged. "
            "Export it again with its tags, or name the column that holds them with --tag-column."
        )
    return FolklensError(
        f"{table.name} has no usable rows. {' '.join(account.losses())} Check its --separator and its columns."
    )
