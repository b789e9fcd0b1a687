"""On a large data set, the passes over all assignments are made while the visitor reads the first page."""

import threading

from folkcore import explore
from folkcore.communities import Communities, similar
from folkcore.explore.memo import remembered

_LARGE = 1_000_000
_HEAD_START_SECONDS = 1.0


@remembered
def prepare(communities: Communities) -> None:
    """Ask, once and on a thread of its own, each question whose first answer builds a table that later ones share."""
    if len(communities.data.tag) >= _LARGE and communities.names:
        timer = threading.Timer(_HEAD_START_SECONDS, _ask, (communities,))
        timer.daemon = True
        timer.start()


def _ask(communities: Communities) -> None:
    data = communities.data
    if explore.periods(data):
        explore.community_shares(communities)
    if data.user is not None:
        explore.audience(communities, 1)
    if not communities.within:
        explore.search(data, data.resources[0])
        similar(data, data.resources[0])
        if explore.periods(data):
            explore.trending_use(data)
