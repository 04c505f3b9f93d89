"""A game server: `python server.py FOLDER`. It keeps nothing in memory, so it survives a restart.

    POST /beginner      begins a game of that level
    POST /games/ID      plays the move in the body; with no body, it only looks

Each answer has the game's `url`, its `view`, the `events` and the `seconds` played. The mines stay
in FOLDER, one file for each game.
"""

import argparse
import json
import re
import secrets
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import minecore as mc
from minecore import formats, wire

LONGEST_BODY = 1000


def answer(folder: Path, url: str, body: bytes) -> dict[str, object]:
    if found := re.fullmatch("/games/([0-9a-f]{32})", url):
        path = folder / f"{found[1]}.minecore"
        replay = formats.load(path).replay
        assert replay is not None
        # The clock has run on since the file was written, even if no server was running.
        game = mc.Session.from_replay(replay, away=max(time.time() - path.stat().st_mtime, 0))
    else:
        path = folder / f"{secrets.token_hex(16)}.minecore"
        game = mc.Session(url.removeprefix("/"))
    if not body:
        events = game.tick()
    elif isinstance(move := wire.decode(json.loads(body)), mc.Move):
        events = game.play(move)
    else:
        raise ValueError("the body must be a move")
    formats.save(game.replay(), path)
    shown = {"view": wire.encode(game.view), "events": wire.encode(events)}
    return {"url": f"/games/{path.stem}", "seconds": game.elapsed, **shown}


class Handler(BaseHTTPRequestHandler):
    folder: Path
    # Requests take turns, so that two never play on one file. None may hold up the rest for long.
    timeout = 5

    def do_POST(self) -> None:
        try:
            length = min(abs(int(self.headers.get("Content-Length", 0))), LONGEST_BODY)
            status, data = 200, answer(self.folder, self.path, self.rfile.read(length))
        except FileNotFoundError:
            status, data = 404, {"error": "there is no such game"}
        except (ValueError, RecursionError) as error:
            status, data = 400, {"error": str(error)}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(data).encode())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Serve Minesweeper games.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--port", type=int, default=8000)
    options = parser.parse_args()
    Handler.folder = options.folder
    Handler.folder.mkdir(parents=True, exist_ok=True)
    with HTTPServer(("127.0.0.1", options.port), Handler) as server:
        print(f"http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()
