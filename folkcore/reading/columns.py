"""Which column holds what: by the user's choice, by the export that the header shows, or by the usual names."""

from folkcore.errors import FolklensError
from folkcore.reading.options import NONE, ROLES, Options
from folkcore.reading.table import IsHeader, Table, key

LISTS = "tags taglist tagnames keywords labels hashtags shelves bookshelves subjects topics categories schlagwörter"
_THINGS = "document doc bookmark post article paper book movie film track song photo video product question game object"
_OTHER_THINGS = "page image artist album work entry"
"""These as often describe a resource as name it."""
_ALL_THINGS = f"{_THINGS} {_OTHER_THINGS}".split()
# Names by role, in tiers. An earlier tier wins. Two names of one tier are a question for the user.
_USUAL = {
    "tag": [
        "tag tagname tagvalue tagtext tags taglist tagnames",
        "keyword keywords hashtag hashtags shelf shelves bookshelves schlagwort schlagwörter étiquette etiqueta",
        "label labels term subject subjects topic topics category categories",
        "tagid",
    ],
    "user": ["user userid uid", "username tagger taggerid usr", "person member account owner owneruserid annotator"],
    "resource": [
        "resource resourceid",
        "item itemid resourcename rid",
        " ".join(f"{thing}id" for thing in _ALL_THINGS) + " goodreadsbookid",
        "url resourceurl",
        "href link uri",
        "id key",
        _THINGS,
        "doi isbn",
        "title name",
        _OTHER_THINGS,
    ],
    "count": ["count counts tagcount", "frequency freq weight tagweight n times uses"],
    "time": [
        "time timestamp datetime",
        "date taggedat timeadded dateadded adddate added",
        "created createdat creationdate datecreated ts",
    ],
    "title": ["title resourcetitle", "name " + " ".join(f"{thing}title {thing}name" for thing in _ALL_THINGS)],
    "url": ["url resourceurl", "href", "link", "uri"],
}
_TIERS = {role: [set(tier.split()) for tier in tiers] for role, tiers in _USUAL.items()}
_KNOWN = {name for tiers in _TIERS.values() for tier in tiers for name in tier} | {"manualtags"}
_DATE_PARTS = ("year", "month", "day", "hour", "minute", "second")

# One person's exports: the columns that give each away, its roles, and what stands between its tags.
_EXPORTS = {
    "Pocket": ("title url timeadded tags", {"resource": "url", "tag": "tags"}, "|"),
    "Raindrop": ("title url excerpt tags created", {"resource": "url", "tag": "tags"}, ","),
    "Pinboard": ("href description tags", {"resource": "href", "tag": "tags", "title": "description"}, " "),
    "Zotero": (
        "key itemtype manualtags automatictags dateadded",
        {"resource": "key", "tag": "manualtags", "time": "dateadded"},
        "; ",
    ),
}


def header_test(options: Options) -> IsHeader:
    """Tells the names that tagging files give their columns, and those that the user has mentioned."""
    mentioned = {key(options.column(role) or "") for role in ROLES}
    return (_KNOWN | {name for name in mentioned if name not in ("", NONE) and not name.isdecimal()}).__contains__


def find_roles(table: Table, options: Options) -> dict[str, list[int]]:
    """The positions of the columns for each role that the table has. Only tags and times can take several."""
    keys = [key(name) for name in table.columns]
    by_number = (options.column("tag") or "").isdecimal() and options.column("tag") not in table.columns
    if by_number and options.header_line is None and "header_line" in table.details and not _KNOWN & set(keys):
        line = table.details["header_line"]
        raise FolklensError(
            f"{table.place(int(line))} could be the header or the first row of data. "
            f"Say which with --header-line {line} or --no-header."
        )
    preset = table.roles or _export(table, keys)
    roles: dict[str, list[int]] = {}
    for role in ROLES:
        if (chosen := options.column(role)) is not None:
            roles[role] = [] if chosen == NONE and NONE not in keys else [_position(table, keys, chosen, role)]
    for role, name in preset.items():
        if role not in roles:
            roles[role] = [_position(table, keys, name, role)]
            if name == "manualtags":
                roles[role].append(keys.index("automatictags"))
    for role in _TIERS:
        if role not in roles:
            roles[role] = _by_name(table, keys, role, roles)
    for role in ("tag", "resource"):
        if not roles[role]:
            raise _missing(table, role)
    if roles["tag"] == roles["resource"]:
        raise FolklensError(f"{table.name}: one column cannot be both --tag-column and --resource-column.")
    if roles["user"] and options.count_column is None:
        roles["count"] = []  # With users, a tag's weight on a resource is the number of users who gave it.
    elif roles["user"] and roles["count"]:
        raise FolklensError(f"{table.name}: with users, each counts once. To use the counts, add --user-column none.")
    return {role: roles[role] for role in ROLES if roles[role]}


def _export(table: Table, keys: list[str]) -> dict[str, str]:
    for name, (columns, roles, separator) in _EXPORTS.items():
        if set(columns.split()) <= set(keys):
            table.tag_separator, table.personal, table.details["export"] = separator, True, name
            return roles
    return {}


def _position(table: Table, keys: list[str], chosen: str, role: str) -> int:
    if chosen in table.columns:
        return table.columns.index(chosen)
    if key(chosen) and key(chosen) in keys:
        return keys.index(key(chosen))
    if chosen.isdecimal() and 1 <= int(chosen[:9]) <= len(keys):
        return int(chosen) - 1
    raise FolklensError(f"{table.name} has no column {chosen!r}. Give --{role}-column one of {_listed(table.columns)}.")


def _by_name(table: Table, keys: list[str], role: str, roles: dict[str, list[int]]) -> list[int]:
    shares = role in ("title", "url")  # The title or the address may also be what tells resources apart.
    taken = {at for other, found in roles.items() for at in found if not (shares and other == "resource")}
    taken -= {at for other in ("title", "url") for at in roles.get(other, [])} if role == "resource" else set()
    free = {at: name for at, name in enumerate(keys) if at not in taken}
    if role == "time":
        parts = [at for part in _DATE_PARTS for at, name in free.items() if name.removeprefix("date") == part]
        if [keys[at].removeprefix("date") for at in parts[:3]] == list(_DATE_PARTS[:3]):
            return parts
        if "date" in free.values() and "time" in free.values():
            return [keys.index("date"), keys.index("time")]
    if role == "tag" and not _TIERS["tag"][0] & set(free.values()):
        numbered = [at for at, name in free.items() if name.rstrip("0123456789") in ("tag", "keyword") != name]
        if len(numbered) > 1:
            return numbered
    for tier in _TIERS[role]:
        found = [at for at, name in free.items() if name in tier]
        if len(found) > 1 and role in ("user", "resource", "tag", "count"):
            names = _listed([f"{table.columns[at]} ({at + 1})" for at in found])
            raise FolklensError(
                f"{table.name}: the {role} could be in any of the columns {names}. Choose one with --{role}-column."
            )
        if found:
            return found[:1]
    return []


def _missing(table: Table, role: str) -> FolklensError:
    problem = "has no tags: no column is called 'tag' or 'tags'" if role == "tag" else "has no column for the resource"
    return FolklensError(
        f"{table.name} {problem}. Its columns are {_listed(table.columns)}. Name the one that holds the {role} with "
        f"--{role}-column. If the file has no header, add --no-header and give the columns' numbers."
    )


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:15]) + (" and more" if len(names) > 15 else "")
