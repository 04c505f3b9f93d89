"""The page, in headless Chromium on loopback."""

import shutil
from statistics import median, quantiles

import minecore as mc
from support.web import Player, Server, chromium

from . import Figure

CLICKS = 300
# From the mouse button's release, as the browser stamped it, until the frame that shows the cell
# open has been painted: a task that is queued in an animation frame runs after that frame's paint.
STOPWATCH = """
window.timed = null;
addEventListener("mouseup", ({ timeStamp, target }) => {
  const cell = target.closest("[role=gridcell]");
  window.timed = new Promise((done) => {
    const painted = () => done(performance.now() - timeStamp);
    const observer = new MutationObserver(() => {
      if (cell.ariaLabel.startsWith("hidden")) return;
      observer.disconnect();
      requestAnimationFrame(() => scheduler.postTask(painted, { priority: "user-blocking" }));
    });
    observer.observe(cell, { attributes: true });
  });
}, { capture: true });
"""


def play(browser, rules, seed, most, *, within=None):
    """Click safe cells in row order.

    It gives each click's milliseconds, bytes received and cells opened, and the page's own bytes.
    """
    size = "--height", rules.height, "--width", rules.width, "--mines", rules.mines
    server = Server(*size, "--seed", seed, "--first-click", rules.first_click)
    try:
        player, received = Player.at(browser, server.address, script=STOPWATCH), []
        player.page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda f: received.append(len(f))),
        )
        player.page.reload()
        player.sees_cell((0, 0), "hidden")
        board, clicks = mc.new_board(rules, seed), []
        height, width = within or (rules.height, rules.width)
        for cell in [(row, column) for row in range(height) for column in range(width)]:
            if clicks and (cell in board.mines or cell in board.opened):
                continue
            board, events = mc.reveal(board, cell)
            if board.status is not mc.Status.PLAYING or len(clicks) == most:
                break
            player.page.mouse.move(*player.centre(cell))
            player.page.wait_for_timeout(30)
            received.clear()
            player.page.mouse.down()
            player.page.wait_for_timeout(30)
            player.page.mouse.up()
            clicks.append((player.page.evaluate("timed"), sum(received), len(events[0].cells)))
        weight = player.page.evaluate(
            "performance.getEntries().reduce((sum, each) => sum + (each.decodedBodySize ?? 0), 0)"
        )
        player.page.context.close()
        return clicks, weight
    finally:
        server.stop()


def figures():
    if not shutil.which("chromium"):
        print("the page is not timed: chromium is not installed")
        return
    with chromium() as browser:
        clicks = []
        while len(clicks) < CLICKS:
            more, weight = play(browser, mc.LEVELS["expert"], len(clicks), CLICKS - len(clicks))
            clicks += more
        times = [time for time, _, _ in clicks]
        slow, detail = quantiles(times, n=100)[-1], f"median {median(times):.1f} ms"
        yield Figure("page: click to painted on Expert, p99 in ms", slow, detail, at_most=50)
        plain = max(size for _, size, opened in clicks if opened == 1)
        yield Figure("page: the largest plain move, in kB", plain / 1000, at_most=2)
        yield Figure("page: all its files, uncompressed, in kB", weight / 1000, at_most=150)

        def move_on(side):
            clicks, _ = play(
                browser, mc.Rules(side, side, side * side // 4), 1, 60, within=(20, 20)
            )
            return median(time for time, _, _ in clicks)

        large, small = move_on(1000), move_on(100)
        detail = f"{large:.1f} and {small:.1f} ms"
        yield Figure("page: a move on 1000 x 1000 / on 100 x 100", large / small, detail, at_most=2)
