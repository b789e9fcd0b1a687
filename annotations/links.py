"""The addresses that cataloguers are given, and those that they are shown."""

from urllib.parse import urlsplit

from folkcore.errors import FolklensError

JUDGING_PATH = "/judge"


def is_web_address(text: str) -> bool:
    """Whether a link to this is safe to offer: http or https, with a host."""
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return text.lower().startswith(("http://", "https://")) and bool(parts.hostname)


def base_url(url: str) -> str:
    """The address of a server, checked, without a slash at its end."""
    url = url.strip().rstrip("/")
    if not is_web_address(url) or any(urlsplit(url)[2:]):
        raise FolklensError(f"{url!r} is not the address of a server. Give one such as https://tags.example.org.")
    return url


def invite_link(url: str, token: str) -> str:
    """The link that opens one cataloguer's judging page on the server at `url`."""
    return f"{base_url(url)}{JUDGING_PATH}/{token}"
