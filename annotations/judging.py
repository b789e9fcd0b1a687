"""What one cataloguer's browser is told, and what it may store. No score and no one else's answer passes here."""

import json
import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from annotations import store
from annotations.invites import hashed
from annotations.links import is_web_address
from annotations.scales import VOTES, WORDING, answers
from annotations.studies import Study, select
from folkcore.errors import FolklensError

LONGEST_COMMENT = 2000
_YEAR = 365 * 86400


class UnknownInviteError(FolklensError):
    """The link was mistyped, replaced or revoked, or its study was deleted."""


@dataclass(frozen=True)
class Answer:
    """One act of a cataloguer. `uid` is its own, so that a replay changes nothing.

    `replaces` is the uid of the answer that they saw on the item, if any; `age` is how many seconds ago they acted.
    An empty `judgment` leaves the item open.
    """

    uid: str
    item: int
    judgment: str
    comment: str = ""
    seconds: float = 0
    age: float = 0
    replaces: str = ""


@dataclass(frozen=True)
class _Seat:
    study: Study
    id: int
    name: str
    outbox: str


def check_invite(token: str) -> None:
    """Raise UnknownInviteError unless the token is in force."""
    with store.reading() as db:
        _seat(db, token)


def open_desk(token: str) -> dict[str, Any]:
    """All that a cataloguer needs to work without a connection: their items in their own order, and their answers."""
    with store.reading() as db:
        seat = _seat(db, token)
        study = seat.study
        rows = db.execute(
            "SELECT id, tag, resource, title, url, other_tags FROM items WHERE study = ?1 AND (?2 IS NULL "
            "OR id IN (SELECT item FROM shares WHERE cataloguer = ?3) "
            "OR id IN (SELECT item FROM history WHERE cataloguer = ?3)) ORDER BY id",
            [study.id, study.per_item, seat.id],
        )
        items = [
            {
                "id": number,
                "tag": tag,
                "title": title or url or resource,
                "url": next(filter(is_web_address, (url, resource)), ""),
                "others": json.loads(others),
            }
            for number, tag, resource, title, url, others in rows
        ]
        random.Random(f"{study.seed} {seat.name}").shuffle(items)
        return {
            "study": study.name,
            "name": seat.name,
            "outbox": seat.outbox,
            "scale": study.scale,
            "choices": [{"judgment": vote, "label": WORDING[vote]} for vote in VOTES[study.scale]],
            "guidelines": study.guidelines,
            "items": items,
            **_news(db, seat, 0),
        }


def record(token: str, given: Iterable[Answer], *, since: int | None = None) -> dict[str, Any]:
    """Store answers. Those whose uids come back in `saved` are on the disk; a closed study saves none.

    The reply has the answers that now stand on these items, and any that this person stored after the mark `since`.
    """
    given = list(given)
    # Check the invite first, so that a stranger never holds the lock.
    with store.reading() as db:
        seat = _seat(db, token)
        if not given:
            return {"saved": [], **_news(db, seat, since)}
    with store.writing() as db:
        seat = _seat(db, token)
        saved = [answer.uid for answer in given if _store(db, seat, answer)]
        return {"saved": saved, **_news(db, seat, since, [answer.item for answer in given])}


def _seat(db: Database, token: str) -> _Seat:
    row = db.execute("SELECT study, id, name, outbox FROM cataloguers WHERE invite = ?", [hashed(token)]).fetchone()
    if row is None:
        raise UnknownInviteError("This link is not in use. Check that you copied all of it, or ask for a new one.")
    return _Seat(select(db, "id = ?", row[0])[0], *row[1:])


def _news(db: Database, seat: _Seat, since: int | None, items: Sequence[int] = ()) -> dict[str, Any]:
    (latest,) = db.execute("SELECT coalesce(max(id), 0) FROM history WHERE cataloguer = ?", [seat.id]).fetchone()
    changed = db.query(
        "SELECT uid, item, judgment, comment, seconds FROM history WHERE id IN ("
        "SELECT (SELECT max(id) FROM history WHERE item = new.item AND cataloguer = ?1 AND counts = 1) "
        "FROM (SELECT item FROM history WHERE cataloguer = ?1 AND id > ?2 UNION SELECT value FROM json_each(?3)) AS new"
        ") ORDER BY id",
        [seat.id, latest if since is None else since, json.dumps(items)],
    )
    return {"answers": list(changed), "since": latest, "closed": bool(seat.study.closed), "deal": seat.study.deal}


def _store(db: Database, seat: _Seat, answer: Answer) -> bool:
    if db.execute("SELECT 1 FROM history WHERE cataloguer = ? AND uid = ?", [seat.id, answer.uid]).fetchone():
        return True
    ours = db.execute("SELECT 1 FROM items WHERE id = ? AND study = ?", [answer.item, seat.study.id]).fetchone()
    if seat.study.closed or not ours or answer.judgment not in ("", *answers(seat.study.scale)):
        return False
    uid, judgment, comment, time = db.execute(
        "SELECT uid, judgment, comment, coalesce(time, stored) FROM history "
        "WHERE item = ? AND cataloguer = ? AND counts = 1 ORDER BY id DESC LIMIT 1",
        [answer.item, seat.id],
    ).fetchone() or ("", "", "", "")
    said = answer.comment[:LONGEST_COMMENT].encode(errors="replace").decode()
    given, made, counts = answer.judgment, store.now(seconds_ago=_duration(answer.age)), True
    if answer.replaces == uid:
        made = max(made, time)
    else:
        # It was given in a tab or on a device that had not seen the stored answer. The later of the two counts,
        # except that only a deliberate change takes a vote away.
        votes = VOTES[seat.study.scale]
        given, said = judgment if judgment in votes and given not in votes else given, said or comment
        if (given, said) == (judgment, comment):
            return True
        counts = made >= time or (given in votes and judgment not in votes and not answer.replaces)
    db.execute(
        "INSERT INTO history (cataloguer, item, uid, judgment, comment, seconds, time, stored, counts) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [seat.id, answer.item, answer.uid, given, said, _duration(answer.seconds), made, store.now(), counts],
    )
    return True


def _duration(seconds: float) -> float:
    """A browser's clock may have been set in between."""
    return round(min(max(seconds, 0), _YEAR), 3) if math.isfinite(seconds) else 0
