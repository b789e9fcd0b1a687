"""Taking a port, saying where the server is, and running it."""

import errno
import os
import secrets
import socket
import threading
import webbrowser
from contextlib import suppress
from typing import Self

from annotations.links import base_url
from folkcore.commands.terminal import note
from folkcore.errors import FolklensError

SHORTEST_KEY = 16


class Launch:
    """A server that holds its port, so that a port in use is refused before any long work."""

    def __init__(self, *, port: int, share: bool, listen: str | None, url: str | None) -> None:
        self.key = _key() if share else None
        self.shared_at = base_url(url) if share and url else None
        self.socket = _listening((listen or "") if share else "127.0.0.1", port)
        port = self.socket.getsockname()[1]
        host = f"[{listen}]" if listen and ":" in listen else listen
        if host in ("0.0.0.0", "[::]"):
            host = None
        self.local = f"http://{host or 'localhost'}:{port}"
        if share and not url:
            self.shared_at = f"http://{host or socket.gethostname()}:{port}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.socket.close()

    def run(self, data: str, *, browser: bool) -> None:
        """Serve until interrupted. Pages find DATA in FOLKLENS_SERVED, and any shared address in FOLKLENS_SHARED."""
        import uvicorn

        from dashboard.server.analysts import analysts_app
        from dashboard.server.gate import Gate
        from dashboard.server.judging import judging_app

        os.environ["FOLKLENS_SERVED"] = data
        os.environ["FOLKLENS_SHARED"] = self.shared_at or ""
        app = Gate(analysts_app(), judging_app(), key=self.key, port=self.socket.getsockname()[1])
        settings = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,  # Its lines would hold invites.
            server_header=False,
            ws_max_size=2**25,
            ws_per_message_deflate=False,
            ws_ping_timeout=120,
            timeout_graceful_shutdown=3,
        )
        self._announce()
        if browser:
            threading.Thread(target=webbrowser.open, args=[self.local], daemon=True).start()
        with suppress(KeyboardInterrupt):  # It is raised again after an orderly shutdown.
            uvicorn.Server(settings).run(sockets=[self.socket])

    def _announce(self) -> None:
        lines = [f"Folklens is at {self.local}"]
        if self.key is not None:
            shown = "the one in FOLKLENS_KEY" if os.environ.get("FOLKLENS_KEY") else self.key
            lines += [f"Others reach it at {self.shared_at}", f"Analysts' key: {shown}"]
        note("\n".join([*lines, "Press Ctrl+C to stop."]))


def _key() -> str:
    key = os.environ.get("FOLKLENS_KEY", "").strip() or secrets.token_urlsafe(18)
    if len(key) < SHORTEST_KEY:
        raise FolklensError(
            f"FOLKLENS_KEY has {len(key)} characters and could be guessed. Use at least {SHORTEST_KEY}, or unset it."
        )
    return key


def _listening(address: str, port: int) -> socket.socket:
    """A socket on one address, or on all of them if that is empty."""
    both = not address and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in address else socket.AF_INET
    try:
        listening = socket.create_server((address, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is in use, perhaps by another Folklens. Stop that, or choose another with --port."
        else:
            problem = f"Cannot listen on {address or 'all addresses'}, port {port}: {error.strerror}. "
            problem += "Choose a --port above 1023, and for --listen an address of this computer."
        raise FolklensError(problem) from error
    # Connections inherit this. Without it, each small reply waits some 40 ms for the last one's acknowledgement.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening
