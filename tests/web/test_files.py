"""Uploads, downloads and the clipboard."""

import base64
import io

import pytest
from playwright.sync_api import expect

import minecore as mc
from minecore import formats, pictures

HAND_OVER = """([how, data]) => {
  const all = new DataTransfer();
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  all.items.add(new File([bytes], "shot.png", { type: "image/png" }));
  const options = { bubbles: true, cancelable: true, clipboardData: all, dataTransfer: all };
  const event = how === "paste" ? new ClipboardEvent(how, options) : new DragEvent(how, options);
  document.querySelector("[role=grid]").dispatchEvent(event);
}"""


def choose_file(player, name, data):
    with player.page.expect_file_chooser() as chooser:
        player.press("Control+o")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


@pytest.mark.parametrize("how", ["paste", "drop", "choose"])
def test_the_answer_is_drawn_on_a_screenshot(serve, visit, how):
    game = mc.Session("classic-intermediate", seed=2)
    game.play(mc.Move("reveal", (5, 5)))
    pictures.image(game.view, theme="classic").save(png := io.BytesIO(), "png")
    row, column = safe = min(game.analyze().safe)
    player = visit(serve("--level", "beginner"))
    if how == "choose":
        choose_file(player, "shot.png", png.getvalue())
    else:
        player.page.evaluate(HAND_OVER, [how, base64.b64encode(png.getvalue()).decode()])
    picture = player.root.get_by_role("img", name="Your screenshot")
    expect(picture).to_be_visible()
    expect(player.cell(*safe).locator(".mark.safe")).to_be_visible()
    box, (x, y) = picture.bounding_box(), player.centre(safe)
    assert (x - box["x"]) / box["width"] == pytest.approx((column + 0.5) / 16, abs=0.03)
    assert (y - box["y"]) / box["height"] == pytest.approx((row + 0.5) / 16, abs=0.03)


def test_a_game_is_downloaded_in_any_format_and_opens_again(serve, visit):
    player = visit(serve(layout="*../.../..*"))
    player.click((1, 1))
    saved = []
    for save in lambda: player.press("Control+s"), lambda: player.choose("Save as .mbf"):
        with player.page.expect_download() as download:
            save()
        saved.append((download.value.suggested_filename, download.value.path().read_bytes()))
    assert [formats.loads(data, name=name).format for name, data in saved] == ["minecore", "mbf"]
    choose_file(player, *saved[0])
    player.sees("Replay")


def test_a_large_file_comes_in_pieces_and_a_huge_one_is_refused(serve, visit, tmp_path):
    player = visit(serve("--level", "beginner"))
    layout = mc.new_board(mc.Rules(700, 700, 1000), 1).layout()
    choose_file(player, "large.txt", layout.encode())
    expect(player.root.get_by_role("grid")).to_have_attribute("aria-colcount", "700")
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(33 * 2**20)
    player.root.locator("input[type=file]").set_input_files(file.name)
    expect(player.root.get_by_role("alert")).to_contain_text("32 MB")


def test_a_code_is_copied_and_pasted(serve, visit):
    permissions = ["clipboard-read", "clipboard-write"]
    player = visit(serve(layout="*.../..../...*"), permissions=permissions)
    player.click((1, 1))
    player.press("Control+c")
    player.sees("Copied")
    assert player.page.evaluate("navigator.clipboard.readText()").startswith("4x3")
    for paste in (
        lambda: player.press("Control+v"),
        lambda: player.choose("Paste a code or position"),
    ):
        player.press("l", "1")
        expect(player.root.get_by_role("gridcell")).to_have_count(63)
        paste()
        expect(player.root.get_by_role("gridcell")).to_have_count(12)


def test_a_name_stays_text(serve, visit):
    player = visit(serve("--level", "beginner"))
    name = "<b>Ann<b> & <img src=x>"
    move = mc.TimedMove(0, mc.Move("reveal", (0, 1)))
    replay = mc.Replay(mc.Board.from_layout("*.*."), [move], player=name)
    choose_file(player, "game.minecore", formats.dumps(replay, "minecore"))
    player.sees(name)
    expect(player.root.locator("b, img")).to_have_count(0)
