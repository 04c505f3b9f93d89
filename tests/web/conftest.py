import pytest

from support.web import DESKTOP, Player, Server, chromium


# Playwright runs an event loop in this thread, which other tests must not find there.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def serve(tmp_path):
    """Starts `minecore-web`, on a `layout` with / between its rows if one is given."""
    servers = []

    def serve(*options, layout=None, **keywords):
        if layout:
            (tmp_path / "board.txt").write_text(layout.replace("/", "\n"))
            options += "--board", tmp_path / "board.txt"
        servers.append(Server(*options, **keywords))
        return servers[-1]

    yield serve
    for server in servers:
        server.stop()


@pytest.fixture
def visit(browser):
    """Opens a server's page. No test may leave an error in its console."""
    players = []

    def visit(server, device=DESKTOP, **options):
        players.append(Player.at(browser, server.address, device, **options))
        return players[-1]

    yield visit
    for player in players:
        player.page.context.close()
    assert [complaint for player in players for complaint in player.complaints] == []
