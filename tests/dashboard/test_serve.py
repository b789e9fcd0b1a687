"""`folklens serve`, and who may reach what. Every request goes to a server on loopback that these tests started."""

import http.client
import json
import socket
from urllib.parse import urlencode

import pandas as pd
import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from annotations.files.judgments import read_judgments
from annotations.files.transfer import import_judgments
from annotations.invites import invite, revoke
from dashboard.shell.address import PAGES

ANALYST_PATHS = [
    "/",
    *(f"/{name}" for name, _ in PAGES),
    "/index.html",
    "/judge",
    "/judged/x",
    "//judge/x",
    "/_stcore/health",
    "/_stcore/host-config",
    "/_stcore/metrics",
    "/_stcore/upload_file/a/b",
    "/_stcore/bidi-components/x/y",
    "/media/0.csv",
    "/component/x/index.html",
    "/app/static/x",
    "/favicon.png",
    "/auth/login",
]


def fetch(server, path, method="GET", body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    response.text = response.read().decode(errors="replace")
    connection.close()
    return response


def opens_stream(server, path="/_stcore/stream", **headers):
    try:
        with connect(f"ws://127.0.0.1:{server.port}{path}", additional_headers=headers, proxy=None):
            return True
    except InvalidStatus:
        return False


@pytest.fixture(scope="module")
def shared(tmp_path_factory, server_class):
    """A shared server, started by someone whose own Streamlit settings are the worst."""
    folder = tmp_path_factory.mktemp("shared")
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit" / "config.toml").write_text('[server]\nbaseUrlPath = "x"\nenableCORS = false\n')
    env = {"HOME": str(folder), "STREAMLIT_CLIENT_ALLOWED_ORIGINS": "https://example.org", "STREAMLIT_SERVER_PORT": "x"}
    server = server_class(folder, "--share", "--url", "https://tags.example.org", env=env)
    yield server
    server.kill()


@pytest.fixture
def token(shared, monkeypatch):
    monkeypatch.setenv("FOLKLENS_HOME", str(shared.home))
    import_judgments("s", read_judgments(pd.DataFrame({"tag": ["a", "b"], "c1": ["2", "5"]})))
    return invite("s", ["c2"])["c2"]


def sign_in(server, path="/", **headers):
    return fetch(server, path, "POST", urlencode({"key": server.key}), **headers)


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {found.laddr.ip for found in sockets} == {"127.0.0.1"}
    assert fetch(server, "/").status == 200
    assert opens_stream(server, Origin=server.url)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "localhost.example.org:80"},
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"X-Forwarded-For": "192.0.2.1"},
    ],
)
def test_without_sharing_other_hosts_sites_and_proxies_are_refused(server, headers):
    assert {fetch(server, path, **headers).status for path in ("/", "/_stcore/health", "/judge/x")} == {403}
    assert "Host" in headers or not opens_stream(server, **headers)


def test_mistakes_get_one_message(folklens, tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in folklens("serve", "--port", port).stderr
    result = folklens("serve", tmp_path / "nonesuch.csv", "--port", 0)
    assert (result.exit_code, "nonesuch.csv" in result.stderr, "Ctrl+C" in result.stderr) == (1, True, False)
    assert "needs --share" in folklens("serve", "--listen", "127.0.0.1").stderr
    assert "not the address of a server" in folklens("serve", "--share", "--url", "example.org/tags").stderr
    monkeypatch.setenv("FOLKLENS_KEY", "short")
    assert "could be guessed" in folklens("serve", "--share").stderr


@pytest.mark.parametrize("invited", [False, True])
def test_without_the_key_no_analyst_path_opens(shared, token, invited):
    cookie = f"folklens-{shared.port}={token if invited else ''}"
    for path in ANALYST_PATHS:
        for method in ("GET", "POST", "PUT", "DELETE", "OPTIONS"):
            response = fetch(shared, f"{path}?key={token}" if invited else path, method, f"key={token}", Cookie=cookie)
            assert (response.status, "Analysts' key" in response.text) == (401, True), (method, path)
    for path in ("/_stcore/stream", f"/judge/{token}", f"/judge/{token}/_stcore/stream", "/judge/../_stcore/stream"):
        assert not opens_stream(shared, path, Cookie=cookie)


def test_an_invite_opens_its_own_page_and_nothing_beside_it(shared, token):
    page = fetch(shared, f"/judge/{token}")
    assert (page.status, page.getheader("set-cookie"), page.getheader("cache-control")) == (200, None, "no-store")
    assert json.loads(fetch(shared, f"/judge/{token}/items").text)["name"] == "c2"
    for path in (
        "",
        "../tags",
        "%2e%2e/tags",
        f"{token}/tags",
        "static/../streamlit.toml",
        "static/..%2fgate.py",
    ):
        assert fetch(shared, f"/judge/{path}").status == 404, path
    revoke("s", "c2")
    for path in (token, f"{token}/items"):
        assert fetch(shared, f"/judge/{path}").status == 404
    assert fetch(shared, f"/judge/{token}/answers", "POST", '{"since": 0, "answers": []}').status == 404
    assert token not in shared.log


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        "[" * 50_000,
        '{"since": -1, "answers": []}',
        '{"since": 0, "answers": [1]}',
        '{"since": 0, "answers": [{"uid": "a", "item": 1e99, "judgment": "1"}]}',
        '{"since": 0, "answers": [{"uid": "\\ud800", "item": 1, "judgment": "1"}]}',
        '{"since": 0, "answers": [{"uid": "a", "item": 1}]}',
    ],
    ids=range(8),
)
def test_malformed_answers_are_refused(shared, token, body):
    assert fetch(shared, f"/judge/{token}/answers", "POST", body).status == 400
    assert "Traceback" not in shared.log


def test_the_key_opens_the_dashboard_whatever_the_users_streamlit_settings(shared):
    response = sign_in(shared, "/tags?tag=css")
    assert (response.status, response.getheader("location")) == (303, "/tags?tag=css")
    assert "HttpOnly" in response.getheader("set-cookie")
    cookie = response.getheader("set-cookie").partition(";")[0]
    assert shared.key not in cookie
    assert json.loads(fetch(shared, "/_stcore/host-config", Cookie=cookie).text)["allowedOrigins"] == []
    assert opens_stream(shared, Cookie=cookie, Origin=shared.url)
    assert not opens_stream(shared, Cookie=cookie, Origin="https://example.org")


def test_behind_a_tls_proxy(shared):
    response = sign_in(shared, "//example.org/", Host="tags.example.org", Origin="https://tags.example.org")
    assert "Secure" in response.getheader("set-cookie")
    assert response.getheader("location") == "/example.org/"


def test_signing_in_and_inviting_in_a_browser(shared, token, page):
    elsewhere = []
    page.on(
        "request", lambda request: request.url.startswith((shared.url, "blob:", "data:")) or elsewhere.append(request)
    )
    page.goto(f"{shared.url}/studies?study=s")
    for key in ("wrong", shared.key):
        page.get_by_label("Analysts' key").fill(key)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    page.get_by_label("Names").fill("c3")
    page.get_by_role("button", name="Make links").click()
    page.get_by_text("https://tags.example.org/judge/").wait_for()
    assert page.get_by_text("Deploy").count() == 0
    assert elsewhere == []
