"""The server and the bridge, as a program that speaks to them sees them."""

import asyncio
import base64
import http.client
import json
import re
import signal
import socket
import sys
from urllib.parse import urlsplit

import aiohttp
import psutil
import pytest

import minecore as mc
from minecore import formats
from support import MINECORE, SCRIPTS, not_on_windows, run

WEB = (SCRIPTS / "minecore-web",)
LAYOUT = "......../......../*.*..*.*/......../"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": base64.b64encode(bytes(16)).decode(),
}


def get(server, name="", *, path=None, **headers):
    address = urlsplit(server.address)
    connection = http.client.HTTPConnection("127.0.0.1", address.port, timeout=30)
    connection.request("GET", path or address.path + name, headers=headers)
    response = connection.getresponse()
    response.text = response.read().decode() if response.status != 101 else ""
    connection.close()
    return response


def patched(lines):
    """The command, with its surroundings changed by these lines."""
    return sys.executable, "-c", f"{lines}\nfrom minecore_web.__main__ import run\nrun()"


class Client:
    """Joins as a page does, and keeps all that it is sent."""

    def __init__(self, loop, websocket):
        self._run, self._websocket, self.received = loop.run, websocket, []
        self.call("join", False, False, False, False)

    def send(self, text):
        self._run(self._websocket.send_str(text))

    def until(self, words):
        """The next message that holds `words`."""
        while True:
            self.received.append(self._run(self._websocket.receive_str(timeout=60)))
            if words in self.received[-1]:
                return json.loads(self.received[-1])

    def call(self, *call):
        """All that comes before the answer to a call that is sure to be refused."""
        start = len(self.received)
        self.send(json.dumps(call))
        self.send('["that is all"]')
        self.until("that is all")
        return "".join(self.received[start:-1])

    def click(self, cell, button="LEFT"):
        return self.call("press", button, cell) + self.call("release", button, cell)


@pytest.fixture
def connect():
    async def new_session():
        return aiohttp.ClientSession()

    async def open_socket(server):
        return await session.ws_connect(server.address + "socket")

    with asyncio.Runner() as loop:
        session = loop.run(new_session())
        yield lambda server: Client(loop, loop.run(open_socket(server)))
        loop.run(session.close())


def test_only_its_own_page_with_the_token_gets_in(serve):
    server = serve()
    address = urlsplit(server.address)
    assert get(server).status == get(server, "app.js").status == 200
    assert get(server, Host=f"localhost:{address.port}").status == 200
    assert get(server, "socket", Origin=f"http://{address.netloc}", **UPGRADE).status == 101
    assert get(server, path=address.path.rstrip("/")).headers["Location"] == address.path

    for path in "/", "/app.js", "/socket", "/%C3%A9/", address.path[:-2] + "/", "/x" + address.path:
        assert get(server, path=path).status == 403, path
    for host in "games.example", f"127.0.0.1.games.example:{address.port}", "":
        assert get(server, Host=host).status == 403, host
    for origin in "http://games.example", "null", "http://127.0.0.1:1":
        assert get(server, "socket", Origin=origin, **UPGRADE).status == 403, origin
    for name in "..%2F_server.py", "../_server.py", "nothing.js":
        assert get(server, name).status == 404, name

    listening = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr.ip for each in listening if each.status == "LISTEN"] == ["127.0.0.1"]
    assert urlsplit(serve().address).path != address.path


def test_the_page_comes_under_a_strict_policy(serve):
    policy = get(serve()).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert not re.search(r"unsafe|\*|http", policy)


def test_lan_prints_an_address_and_a_code_for_a_phone(serve):
    interfaces = (
        "import psutil, socket, types\n"
        "ips = {'lo': '127.0.0.1', 'docker0': '172.17.0.1', 'wlan0': '192.168.1.23'}\n"
        "of = types.SimpleNamespace\n"
        "psutil.net_if_stats = lambda: dict.fromkeys(ips, of(isup=True))\n"
        "psutil.net_if_addrs = lambda: {\n"
        "    name: [of(family=socket.AF_INET, address=ip)] for name, ip in ips.items()}\n"
        "import sys; sys.stdout.reconfigure(encoding='utf-8')"
    )
    server = serve("--lan", command=patched(interfaces))
    lines = list(
        iter(
            server.process.stdout.readline,
            server.address.replace("127.0.0.1", "192.168.1.23") + "\n",
        )
    )
    assert sum("█" in line for line in lines) > 12
    # The phone's request, but over loopback.
    assert get(server, Host=f"192.168.1.23:{urlsplit(server.address).port}").status == 200
    assert get(server, path="/", Host="192.168.1.23").status == 403
    assert get(server, Host="192.168.1.24").status == 403


def test_lan_needs_a_network():
    command = patched("import psutil; psutil.net_if_addrs = dict")
    assert "--lan needs a network" in run("--lan", command=command, code=1).stderr


def test_without_the_extra_one_line_says_what_to_install():
    command = patched("import sys; sys.modules['aiohttp'] = None")
    (line,) = run(command=command, code=1).stderr.splitlines()
    assert "aiohttp" in line
    assert "pip install '.[web]'" in line


def test_a_port_that_is_taken_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        (line,) = run("--port", port, "--no-browser", command=WEB, code=1).stderr.splitlines()
    assert f"cannot listen on port {port}" in line


def test_it_is_a_plug_in_that_opens_a_browser(serve):
    assert get(serve("--level", "expert", command=(MINECORE, "play", "--ui", "web"))).status == 200
    browser = (
        "import os, webbrowser; webbrowser.open = lambda url: (print(url, flush=True), os._exit(0))"
    )
    printed, opened = run(command=patched(browser)).stdout.split()
    assert printed == opened


def test_a_bad_message_gets_an_error_and_the_game_goes_on(serve, connect):
    client = connect(serve(layout="*.../..../...*"))
    for text in [
        "",
        "{",
        "[" * 100_000,
        "null",
        '{"call": "run"}',
        '["run", "no such command", null]',
        '["run", "seek", "three"]',
        '["run", "hint", [1]]',
        '["press", "THUMB", [0, 0]]',
        '["press", "LEFT", [0.5, 0]]',
        '["upload", 0, 0, "not Base64"]',
        '["upload", 1, 7, ""]',
        '["open", "never uploaded"]',
        json.dumps(["fill", "rows", "9" * 200_000]),
        json.dumps(["run", "paste", "." * 5_000_000]),
    ]:
        client.send(text)
        error = client.until('"error"')["error"]
        assert error.isprintable()
        assert len(error) < 300
    assert '"cells"' not in client.click([10**30, -1])
    assert '[1,1,"1"]' in client.click([1, 1])


def test_an_upload_is_limited(serve, connect):
    client, piece = connect(serve()), base64.b64encode(bytes(2**19)).decode()
    for number in range(65):
        client.send(json.dumps(["upload", 0, number * 2**19, piece]))
    assert "32 MB" in client.until('"error"')["error"]


def test_the_page_can_name_no_path(serve, connect, tmp_path, home):
    client = connect(serve(layout="*.../..../...*"))
    formats.save(mc.Board.from_layout("*......"), secret := tmp_path / "private.txt")
    assert "Choose a file" in client.call("run", "open", str(secret))
    client.send(json.dumps(["run", "save", str(tmp_path / "written.txt")]))
    assert client.until('"download"')["download"]["name"] == "written.txt"
    client.call("run", "open", None)
    client.call("run", "history", None)
    assert not (tmp_path / "written.txt").exists()
    assert '"......."' not in "".join(client.received)
    assert str(home) not in "".join(client.received)


def test_no_hidden_mine_or_seed_reaches_the_page(serve, connect):
    def sent(server):
        client = connect(server)
        client.click([0, 0])
        client.click([2, 0], "RIGHT")
        for command in "pause", "pause", "watch", "back", "levels", "back", "help", "back":
            client.call("run", command, None)
        client.call("join", False, False, False, False)
        return "".join(client.received)

    def boards(text):
        return re.findall(r'"(?:rows|cells)":\[[^{}]*?\](?=[,}]["{])', text)

    one, other = sent(serve(layout=LAYOUT + "**......")), sent(serve(layout=LAYOUT + "......**"))
    assert boards(one) == boards(other) != []
    assert "987654321" not in sent(serve("--level", "expert", "--seed", 987654321))


def test_an_export_goes_only_to_the_page_that_asked(serve, connect):
    server = serve(layout="*.../..../...*")
    asker, other = connect(server), connect(server)
    asker.click([1, 1])
    asker.send('["run", "save", null]')
    saved = base64.b64decode(asker.until('"download"')["download"]["data"])
    assert formats.loads(saved).board.mines == {(0, 0), (2, 3)}
    assert '"download"' not in other.call("point", None)


def test_a_plain_move_is_a_small_message_on_any_board(serve, connect):
    client = connect(serve("--height", 500, "--width", 500, "--mines", 100_000, "--seed", 1))
    assert 0 < len(client.click([250, 250])) <= 2000
    assert 0 < len(client.click([0, 0], "RIGHT")) <= 2000


@not_on_windows("it has no such signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "quit"])
def test_however_it_ends_the_game_is_saved_and_the_page_told(serve, connect, home, ending):
    server = serve(layout="*.../..../...*")
    client = connect(server)
    client.click([1, 1])
    if ending == "quit":
        client.send('["key", "Ctrl+Q", true]')
    else:
        server.process.send_signal(signal.Signals[ending])
    assert "saved" in client.until('"ended"')["ended"]
    server.process.wait(60)
    game = mc.Session("beginner", folder=home)
    game.resume_saved()
    assert game.board.opened == {(1, 1)}
