"""The pages that are served without Streamlit."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse

from annotations.links import JUDGING_PATH

STATIC = Path(__file__).parent / "static"
PRIVATE = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-robots-tag": "noindex",
}

_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True)


def page(template: str, status: int = 200, **values: object) -> HTMLResponse:
    """A page from a template, with every value escaped."""
    text = _TEMPLATES.get_template(template).render(static=f"{JUDGING_PATH}/static", **values)
    return HTMLResponse(text, status, PRIVATE)


def notice(status: int, title: str, message: str) -> HTMLResponse:
    """A page that says one thing."""
    return page("notice.html", status, title=title, message=message)


async def read_body(request: Request, limit: int) -> bytes | None:
    """The body of a request, or None if it is cut short or longer than `limit` bytes."""
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                return None
    except ClientDisconnect:
        return None
    return body
