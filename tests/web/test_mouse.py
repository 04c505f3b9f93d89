"""The game in a browser, by mouse."""

import re

from playwright.sync_api import expect

from support import wait_for

CORNERS = "*../.../..*"
# Keeps the sounds that start, and whether an effect's canvas was ever painted.
WATCH = """
window.heard = [];
for (const kind of [OscillatorNode, AudioBufferSourceNode]) {
  const start = kind.prototype.start;
  kind.prototype.start = function (...all) { heard.push(kind.name); start.apply(this, all); };
}
window.drawn = [];
new MutationObserver((changes) => {
  drawn.push(...changes.flatMap((each) => [...each.addedNodes].filter((n) => n.getContext)));
}).observe(document, { childList: true, subtree: true });
"""


def hide_tab(player, hidden):
    player.page.evaluate(
        """hidden => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_level_is_chosen_and_the_page_asks_no_other_origin(serve, visit):
    server = serve()
    player = visit(server)
    player.button(re.compile("Advanced")).click()
    expect(player.root.get_by_role("gridcell")).to_have_count(13 * 18)
    expect(player.root.get_by_role("timer")).to_have_text("0:00/3:00")
    player.click((6, 9))
    player.sees_cell((6, 9), "empty")
    expect(player.page).to_have_title("Advanced · Minesweeper")
    asked = player.page.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
    assert asked
    assert all(address.startswith(server.address) for address in asked)


def test_flags_and_chords_win_the_game(serve, visit):
    player = visit(serve(layout=CORNERS), script=WATCH)
    player.click((1, 1))
    player.flag((0, 1), (0, 1), (0, 0), (2, 2))
    player.sees_board("F../.2./..F")
    expect(player.button(re.compile("mines left"))).to_contain_text("000")
    player.click((1, 1))
    player.sees_board("F10/121/01F")
    player.sees("You won")
    player.sees("3BV/s")
    assert player.page.evaluate("drawn.length") == 1
    player.root.locator(".smiley").click()
    player.sees_board(".../.../...")


def test_every_way_to_chord_and_the_counter(serve, visit):
    player = visit(serve(layout="*..../...../..*../....*"))
    mouse = player.page.mouse
    player.click((1, 1))
    player.flag((0, 0), (2, 2))
    player.sees_board("F..../.2.../..F../.....")

    player.page.evaluate("getSelection().selectAllChildren(document.querySelector('h1'))")
    player.page.evaluate("window.pastes = 0; addEventListener('paste', () => pastes++, true)")

    def both_buttons():
        mouse.move(*player.centre((1, 1)))
        for act in mouse.down, mouse.up:
            act(button="left")
            act(button="right")

    for chord in [
        both_buttons,
        lambda: player.click((1, 1), button="middle"),
        lambda: player.click((1, 1), modifiers=["Shift"]),
    ]:
        chord()
        player.sees_cell((1, 0), "1")
        player.button("Undo").click()
        player.sees_cell((1, 0), "hidden")
    assert player.page.evaluate("pastes") == 0
    player.flag((3, 4))
    player.button(re.compile("mines left")).click()
    player.sees("You won")


def test_a_wrong_flag_explodes_with_sound_and_gets_a_cross(serve, visit):
    player = visit(serve(layout=CORNERS), script=WATCH)
    player.click((1, 1))
    player.flag((0, 0), (0, 1))
    player.click((1, 1))
    player.sees_board("F!0/121/01X")
    expect(player.cell(0, 1).locator(".cross")).to_be_attached()
    assert "AudioBufferSourceNode" in player.page.evaluate("heard")
    assert player.page.evaluate("drawn.length") == 1
    expect(player.root.locator("canvas")).to_have_count(0)
    player.button("Show me why").click()
    player.sees("Before the fatal move")


def test_the_time_runs_out_by_itself_and_motion_follows_the_system(serve, visit):
    server = serve("--time-limit", 1, layout=CORNERS)
    player = visit(server, script=WATCH, reduced_motion="reduce")
    player.click((1, 1))
    player.sees("Time ran out")
    player.sees_board("*../.2./..*")
    assert "AudioBufferSourceNode" in player.page.evaluate("heard")
    assert player.page.evaluate("drawn.length + document.getAnimations().length") == 0


def test_a_press_that_ends_off_the_board_opens_nothing_and_quick_clicks_all_count(serve, visit):
    player = visit(serve(layout="*.*./..../*.*."))
    mouse = player.page.mouse
    mouse.move(*player.centre((0, 0)))
    mouse.down()
    expect(player.root.locator(".as-pressed")).to_have_count(1)
    mouse.move(5, 400)
    mouse.up()
    expect(player.root.locator(".as-pressed")).to_have_count(0)
    for place in [player.centre((1, 1)), player.centre((1, 2))]:
        mouse.click(*place)
    player.cell(0, 0).dblclick(button="right")
    player.flag((2, 0))
    player.sees_board("..../.42./F...")


def test_a_level_is_shown_whole_in_a_window_of_any_usual_size(serve, visit):
    player = visit(serve("--level", "expert"))
    frame = player.root.locator(".frame")
    overflow = "each => each.scrollHeight + each.scrollWidth - each.clientHeight - each.clientWidth"
    two_frames = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
    for width, height in (1366, 625), (1040, 750), (1040, 755), (800, 620), (1920, 1000):
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.evaluate(two_frames)
        wait_for(lambda: frame.evaluate(overflow) == 0)
        expect(player.cell(21, 24)).to_be_in_viewport()


def test_hints_and_odds_leave_the_board_and_the_buttons_where_they_are(serve, visit):
    player = visit(serve(layout=".*...*"))
    player.click((0, 0), (0, 2))
    player.sees_board("1.1...")
    board, hint = player.cell(0, 0).bounding_box(), player.button("Hint").bounding_box()
    middle = hint["x"] + hint["width"] / 2, hint["y"] + hint["height"] / 2
    for step in 1, 2:
        player.page.mouse.click(*middle)
        player.sees(f"Step {step}")
    expect(player.root.get_by_role("gridcell", name="ringed").first).to_be_visible()
    player.button("Step back").click()
    player.sees("Step 1")
    player.press("Escape")
    player.button("Odds").click()
    expect(player.root.get_by_role("gridcell", name="% chance of a mine").first).to_be_visible()
    assert player.cell(0, 0).bounding_box() == board


def test_a_finished_game_is_in_the_history_and_its_replay_can_be_sought(serve, visit):
    player = visit(serve(layout=CORNERS))
    player.click((1, 1), (0, 1), (0, 0))
    player.sees("You hit a mine")
    player.choose("History")
    player.root.get_by_role("cell", name="lost").click()
    player.root.get_by_role("slider").fill("2")
    player.sees_board(".1./.2./...")
    player.button("Previous move").click()
    player.sees_board(".../.2./...")


def test_a_form_says_what_is_wrong_and_a_huge_board_draws_only_what_is_in_sight(serve, visit):
    player = visit(serve())
    player.button("Custom…").click()
    for label, text in ("Rows", "1000"), ("Columns", "1000"), ("Mines", "many"):
        player.root.get_by_label(label).fill(text)
    player.press("Enter")
    expect(player.root.get_by_label("Mines").last).to_have_attribute("aria-invalid", "true")
    player.root.get_by_role("textbox", name="Mines").fill("200000")
    player.button("Play").click()
    expect(player.root.get_by_role("grid")).to_have_attribute("aria-rowcount", "1000")
    assert player.root.get_by_role("gridcell").count() < 4000
    player.page.mouse.move(600, 300)
    player.page.mouse.wheel(30_000, 30_000)
    player.flag((999, 999))
    player.sees_cell((999, 999), "flag")
    expect(player.cell(0, 0)).to_have_count(0)


def test_the_theme_follows_the_system_until_one_is_chosen(serve, visit):
    player = visit(serve(), color_scheme="dark")
    expect(player.root).to_have_attribute("data-theme", "dark")
    player.page.emulate_media(color_scheme="light")
    expect(player.root).to_have_attribute("data-theme", "light")
    player.choose("Classic theme")
    expect(player.root).to_have_attribute("data-theme", "classic")
    expect(visit(serve(), color_scheme="dark").root).to_have_attribute("data-theme", "classic")


def test_tabs_share_the_game_which_pauses_while_none_is_in_sight(serve, visit):
    server = serve(layout=CORNERS)
    one, other = visit(server), visit(server)
    one.click((1, 1))
    other.sees_board(".../.2./...")
    hide_tab(one, True)
    other.flag((0, 0))
    one.sees_board("F../.2./...")
    other.page.goto("about:blank")
    one.sees("Paused")
    one.sees_board(".../.../...")
    hide_tab(one, False)
    one.sees_board("F../.2./...")
    one.page.reload()
    one.sees_board("F../.2./...")
    server.stop()
    one.sees("any game in play is saved")


def test_the_menu_pauses_the_game_and_its_commands_still_apply(serve, visit):
    player = visit(serve(layout=".*...*"))
    player.click((0, 0), (0, 2))
    player.sees_board("1.1...")
    player.button("Menu").click()
    player.sees("Paused")
    player.root.get_by_role("dialog").get_by_role("button", name="Undo").click()
    player.sees_board("1.....")


def test_a_lost_connection_is_told_and_mended(serve, visit):
    keep = "WebSocket = class extends WebSocket { constructor(to) { window.line = super(to); } }"
    player = visit(serve(layout=CORNERS), script=keep)
    player.click((1, 1))
    told = player.page.evaluate(
        """() => new Promise((done) => {
          line.addEventListener("close", () => done(document.body.innerText));
          line.close();
        })"""
    )
    assert "Connection lost" in told
    wait_for(lambda: not player.root.get_by_role("dialog").count())
    player.flag((0, 0))
    player.sees_board("F../.2./...")
