"""The manual's game server, as a real program on loopback."""

import json
import os
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import minecore as mc
from minecore import formats, wire
from support import ROOT, reveal, safe_cells


@contextmanager
def serving(folder):
    """Yields a function that posts. The server ends as in a crash."""
    command = [sys.executable, ROOT / "docs/examples/server.py", folder, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:

        def post(url, body=None, status=200):
            data = json.dumps(wire.encode(body)) if isinstance(body, mc.Move) else body
            with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
                connection.request("POST", url, data)
                response = connection.getresponse()
                assert response.status == status
                return json.load(response)

        try:
            port = int(server.stdout.readline().rpartition(":")[2])
            yield post
        finally:
            server.kill()


def file_of(folder, url):
    return folder / f"{url.rpartition('/')[2]}.minecore"


def let_pass(seconds, folder):
    for path in folder.iterdir():
        then = path.stat().st_mtime - seconds
        os.utime(path, (then, then))


def test_games_keep_their_time_across_a_restart(tmp_path):
    with serving(tmp_path) as post:
        timed, untimed, unbegun = (
            post(url)["url"] for url in ("/expert", "/classic-expert", "/expert")
        )
        seen = [post(url, reveal(5, 5)) for url in (timed, untimed)]
        assert set(seen[0]) == {"url", "seconds", "view", "events"}
    let_pass(1400, tmp_path)
    with serving(tmp_path) as post:
        board = formats.load(file_of(tmp_path, timed)).replay.board_at()
        late = post(timed, reveal(*next(safe_cells(board))))
        (lost,) = wire.decode(late["events"])
        assert (lost.cause, late["seconds"], late["view"]["status"]) == ("time", 600, "lost")
        assert post(timed)["events"] == []

        again = post(untimed)
        assert (again["view"], again["seconds"] >= 1400) == (seen[1]["view"], True)
        for cell in safe_cells(formats.load(file_of(tmp_path, untimed)).replay.board_at()):
            again = post(untimed, reveal(*cell))
        assert wire.decode(again["view"]).status is mc.Status.WON

        begun = post(unbegun, reveal(5, 5))
        assert (begun["seconds"] < 600, begun["view"]["rows"][5][5]) == (True, "0")


def test_a_bad_request_gets_its_cause_and_changes_nothing(tmp_path):
    with serving(tmp_path) as post:
        first = post("/beginner")
        for body, cause in [
            ("{", "Expecting"),
            ("[" * 1000, "recursion|Expecting"),
            ("[]", "must be a move"),
            ('{"type": "move", "action": "reveal", "cell": [0, "1"]}', "cell"),
            (reveal(7, 0), "off the 7 x 9 board"),
        ]:
            assert re.search(cause, post(first["url"], body, status=400)["error"])
        assert "expert" in post("/games/../elsewhere", status=400)["error"]
        assert post(f"/games/{'0' * 32}", status=404) == {"error": "there is no such game"}
        assert (post(first["url"]), len(list(tmp_path.iterdir()))) == (first, 1)
