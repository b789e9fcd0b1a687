"""Cataloguers, their personal links, and their shares of a study."""

import hashlib
import heapq
import random
import secrets
from collections import defaultdict
from collections.abc import Iterable

from sqlite_utils import Database

from annotations import store
from annotations.scales import SKIP
from annotations.studies import Study, checked_name, named
from folkcore.errors import FolklensError


def invite(study: str, names: Iterable[str]) -> dict[str, str]:
    """A token for each name, for `links.invite_link`. Only its hash is stored, so it cannot be shown again.

    Inviting someone again ends their old link and keeps their work.
    """
    with store.writing() as db:
        found = named(db, study)
        tokens = {}
        for number, name in {number: name for name, number in enrol(db, found, names).items()}.items():
            tokens[name] = secrets.token_urlsafe(24)
            db.execute("UPDATE cataloguers SET invite = ? WHERE id = ?", [hashed(tokens[name]), number])
        if not tokens:
            raise FolklensError("Give the name of at least one cataloguer to invite.")
        deal(db, found)
    return tokens


def revoke(study: str, name: str) -> None:
    """End someone's link. Their judgments stay, and what they had left goes to the others."""
    with store.writing() as db:
        found = named(db, study)
        number = _enrolled(db, found).get(checked_name(name, "cataloguer").casefold())
        if number is None:
            raise FolklensError(f"The study {study!r} has no cataloguer named {name!r}.")
        db.execute("UPDATE cataloguers SET invite = NULL WHERE id = ?", [number])
        deal(db, found)


def hashed(token: str) -> str:
    """A token as it is stored. Its 192 random bits need no salt or slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def enrol(db: Database, study: Study, names: Iterable[str]) -> dict[str, int]:
    """The ids of cataloguers, who are added if they are new. Letter case does not tell two people apart."""
    known, ids = _enrolled(db, study), {}
    for given in names:
        name = checked_name(given, "cataloguer")
        if name.casefold() not in known:
            row = {"study": study.id, "name": name, "outbox": secrets.token_hex(8)}
            known[name.casefold()] = int(db.table("cataloguers").insert(row).last_pk or 0)
        ids[given] = known[name.casefold()]
    return ids


def deal(db: Database, study: Study) -> None:
    """Share out what is left of a study with `per_item` among those who have a link, as evenly as can be.

    An item stays with whoever has answered it. One that was skipped also goes to somebody else.
    """
    db.execute("UPDATE studies SET deal = deal + 1 WHERE id = ?", [study.id])
    if study.per_item is None:
        return
    people = db.execute("SELECT id FROM cataloguers WHERE study = ? AND invite IS NOT NULL ORDER BY id", [study.id])
    load = {person: 0 for (person,) in people}
    answered: dict[int, dict[int, str]] = defaultdict(dict)
    for item, person, judgment in db.execute(
        "SELECT item, cataloguer, judgment FROM answers JOIN items ON items.id = item "
        "WHERE study = ? AND judgment != ''",
        [study.id],
    ):
        answered[item][person] = judgment
        if person in load:
            load[person] += 1
    items = [item for (item,) in db.execute("SELECT id FROM items WHERE study = ? ORDER BY id", [study.id])]
    chance = random.Random(study.seed)
    chance.shuffle(items)
    shares = []
    # Items that someone has answered have fewer takers, so they go first.
    for item in sorted(items, key=lambda item: -len(answered[item])):
        wanted = study.per_item - sum(judgment != SKIP for judgment in answered[item].values())
        free = (person for person in load if person not in answered[item])
        # Ties fall at random, so that every pair of people has items in common.
        takers = heapq.nsmallest(wanted, free, key=lambda person: (load[person], chance.random()))
        load.update({person: load[person] + 1 for person in takers})
        shares += [(person, item) for person in (*answered[item], *takers)]
    db.execute("DELETE FROM shares WHERE cataloguer IN (SELECT id FROM cataloguers WHERE study = ?)", [study.id])
    db.conn.executemany("INSERT INTO shares VALUES (?, ?)", shares)


def _enrolled(db: Database, study: Study) -> dict[str, int]:
    rows = db.execute("SELECT name, id FROM cataloguers WHERE study = ?", [study.id])
    return {name.casefold(): number for name, number in rows}
