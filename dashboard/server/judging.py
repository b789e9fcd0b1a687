"""The cataloguers' routes."""

from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from annotations.links import JUDGING_PATH
from dashboard.server.plain import STATIC


def judging_app() -> Starlette:
    """Everything under the judging path."""
    return Starlette(routes=[Mount(f"{JUDGING_PATH}/static", StaticFiles(directory=STATIC))])
