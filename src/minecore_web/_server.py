"""Serving the page, and a WebSocket to the bridge, to those who have the run's token.

The token is the first part of every path, so the page's own relative addresses carry it, and no
cookie shows it to other servers on this computer. A request must also name this computer as its
`Host`, which stops DNS rebinding, and come from the page's own `Origin`, if it has one.
"""

import asyncio
import ipaddress
import json
import os
import secrets
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import PurePath

import click
import psutil
import segno
from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

import minecore as mc

from ._bridge import LONGEST_CALL, Bridge, Message

_LOOPBACK = "127.0.0.1"
_ENDINGS = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"
# Not from `mimetypes`, which on Windows asks the registry, where .js is often plain text.
_CONTENT_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# A phone that has left the network says no goodbye, but fails to answer a ping.
_PING_SECONDS = 4
# Up to this many bytes, a message that is too long gets an error. Beyond, its socket is closed.
_LONGEST_READ = 64 * 2**20


def serve(game: mc.Game, *, port: int, browser: bool, lan: bool) -> None:
    """Print the page's address, and serve it until the player quits or the program is ended."""
    lan_addresses = _lan_addresses() if lan else []
    if lan and not lan_addresses:
        raise mc.MinecoreError("--lan needs a network, and this computer is on none")
    try:
        listener = socket.create_server(("" if lan else _LOOPBACK, port))
    except OSError as error:
        why = os.strerror(error.errno or 0).lower()
        raise mc.MinecoreError(f"cannot listen on port {port}: {why}") from error

    server = _Server(game, hosts={_LOOPBACK, "localhost", *lan_addresses})
    own, *others = (
        f"http://{host}:{listener.getsockname()[1]}/{server.token}/"
        for host in [_LOOPBACK, *lan_addresses]
    )
    with listener, _signals_held() as signals, asyncio.Runner() as loop:
        try:
            loop.run(server.start(listener))
            _announce(own, others)
            if browser:
                # A browser in the terminal returns only when it ends.
                threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()
            loop.run(server.keep_time(until=lambda: bool(signals)))
        finally:
            loop.run(server.stop())


@contextmanager
def _signals_held() -> Iterator[list[int]]:
    """Collect the signals that would raise, and pass them on afterwards, except Ctrl-C.

    Raised at once, the exception would land in the middle of whichever task was running.
    """
    arrived: list[int] = []
    is_main = threading.current_thread() is threading.main_thread()
    usual = {
        number: signal.signal(number, lambda number, _: arrived.append(number))
        for number in signal.Signals
        if is_main and number.name in _ENDINGS and callable(signal.getsignal(number))
    }
    try:
        yield arrived
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
    if arrived and arrived[0] != signal.SIGINT:
        signal.raise_signal(arrived[0])


def _lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, with those that home routers give out first."""
    is_up = {name: each.isup for name, each in psutil.net_if_stats().items()}
    found = [
        ipaddress.IPv4Address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and is_up.get(name)
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each[:3] != "10."))


def _announce(own: str, on_the_lan: list[str]) -> None:
    click.echo(own)
    if on_the_lan:
        click.echo("\nOn a phone in the same network, scan this code or type the address:\n")
        # The blocks of a compact code are not in every console's encoding.
        with suppress(UnicodeEncodeError):
            segno.make_qr(on_the_lan[0]).terminal(compact=True, border=2)
        click.echo("\n".join(on_the_lan))
    click.echo("Ctrl-C saves the game and stops.", err=True)


class _Server:
    def __init__(self, game: mc.Game, *, hosts: set[str]) -> None:
        self.token = secrets.token_urlsafe(16)
        self._hosts = hosts
        self._files = {each.name: each for each in files("minecore_web").joinpath("page").iterdir()}
        # What is still to be sent to each socket. `None` closes it.
        self._outboxes: dict[Hashable, asyncio.Queue[str | None]] = {}
        self._bridge = Bridge(game, self._send, in_notebook=False)

        app = web.Application(middlewares=[self._admit])
        app.router.add_get("/{token}", self._redirect)
        app.router.add_get("/{token}/socket", self._talk)
        app.router.add_get("/{token}/{name:[^/]*}", self._file)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    async def start(self, listener: socket.socket) -> None:
        await self._runner.setup()
        await web.SockSite(self._runner, listener).start()

    async def keep_time(self, *, until: Callable[[], bool]) -> None:
        while not (self._bridge.closed or until()):
            self._bridge.tick()
            await asyncio.sleep(self._bridge.seconds_to_next_tick)

    async def stop(self) -> None:
        self._bridge.close("minecore has stopped, and any game in play is saved.")
        for outbox in self._outboxes.values():
            outbox.put_nowait(None)
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                while self._outboxes:
                    await asyncio.sleep(0.01)
        await self._runner.cleanup()

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # The port is left out, since a tunnel such as `ssh -L` may change it.
        host = request.headers.get("Host", "")
        origin = request.headers.get("Origin", f"http://{host}")
        if host.partition(":")[0].lower() not in self._hosts or origin != f"http://{host}":
            raise web.HTTPForbidden(text="This server answers only its own page.")
        token = request.path.removeprefix("/").partition("/")[0]
        if not (token.isascii() and secrets.compare_digest(token, self.token)):
            raise web.HTTPForbidden(text="Open the whole address that minecore printed this time.")
        return await handler(request)

    async def _redirect(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{self.token}/")

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        content_type = _CONTENT_TYPES.get(PurePath(name).suffix)
        if name not in self._files or content_type is None:
            raise web.HTTPNotFound
        body = self._files[name].read_bytes()
        return web.Response(body=body, content_type=content_type, charset="utf-8", headers=_HEADERS)

    async def _talk(self, request: web.Request) -> web.WebSocketResponse:
        websocket = web.WebSocketResponse(heartbeat=_PING_SECONDS, max_msg_size=_LONGEST_READ)
        await websocket.prepare(request)
        page = object()
        outbox = self._outboxes[page] = asyncio.Queue()
        sending = asyncio.create_task(_send_all(outbox, websocket))
        try:
            async for message in websocket:
                if message.type is not WSMsgType.ERROR:
                    self._receive(page, message.data)
        finally:
            sending.cancel()
            del self._outboxes[page]
            self._bridge.leave(page)
        return websocket

    def _receive(self, page: Hashable, text: str | bytes) -> None:
        if len(text) > LONGEST_CALL:
            self._send({"error": f"a message has at most {LONGEST_CALL:,} characters"}, page)
            return
        try:
            call = json.loads(text)
        except (ValueError, RecursionError):
            self._send({"error": "a message must be JSON"}, page)
        else:
            self._bridge.receive(page, call)

    def _send(self, message: Message, page: Hashable | None) -> None:
        text = json.dumps(message, separators=(",", ":"))
        for each, outbox in self._outboxes.items():
            if page in (None, each):
                outbox.put_nowait(text)


async def _send_all(outbox: asyncio.Queue[str | None], websocket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        while (text := await outbox.get()) is not None:
            await websocket.send_str(text)
        await websocket.close()
