"""Positions read from pictures. A refusal is acceptable, and a silent misread is not."""

import json
import random
import struct
import zlib

import pytest
from PIL import Image, ImageDraw, ImageOps

import minecore as mc
from minecore import formats
from minecore.presenter import Page, Role
from support import skins
from support.player import Player
from support.skins import encoded, scaled

ROWS = (
    "12F1001F..",
    "F211112...",
    "11001F....",
    "00112111..",
    "001.101...",
    "0011112F..",
    "000012F...",
    "00001F....",
)
PLAIN = skins.random_skin(2, tile="bevelled", size=24, font=None, text=0.75)
AS_SHARED = {
    "as it is": encoded,
    "75%": lambda image: encoded(scaled(image, 0.75), compress_level=1),
    "150%": lambda image: encoded(scaled(image, 1.5), compress_level=1),
    "JPEG": lambda image: encoded(image, "JPEG", quality=70),
}


@pytest.fixture
def read(tmp_path):
    def read(picture, mines=None):
        path = tmp_path / "shot"
        path.write_bytes(picture if isinstance(picture, bytes) else encoded(picture))
        return formats.load_reading(path, mines)

    return read


def sure_rows(reading):
    assert not reading.doubtful
    return reading.rows


def pixel(row, column, skin=PLAIN):
    return round(skins.CORNER[0] + column * skin.size), round(skins.CORNER[1] + row * skin.size)


def blotted(row, column):
    """A window in which nobody could read one cell."""
    image = skins.window(ROWS, PLAIN)
    pen = ImageDraw.Draw(image)
    pen.rectangle((pixel(row + 0.1, column + 0.1), pixel(row + 0.9, column + 0.9)), "orange")
    for down in 0.3, 0.5, 0.7:
        pen.line((pixel(row + down, column + 0.2), pixel(row + down, column + 0.8)), "purple", 2)
    return image


@pytest.mark.parametrize("change", AS_SHARED)
def test_captures_of_real_programs_are_read_exactly(read, shared, change):
    folder = shared / "formats" / "screenshots"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        with Image.open(folder / name) as image:
            reading = read(AS_SHARED[change](image.convert("RGB")))
        assert (reading.rows, reading.doubtful) == (tuple(expected["rows"]), set()), name


@pytest.mark.parametrize("tile", skins.TILES)
def test_unknown_styles_are_mostly_read_and_never_misread(read, tile):
    exact = 0
    for seed in range(skins.TILES.index(tile), 48, len(skins.TILES)):
        rng, skin = random.Random(seed), skins.random_skin(seed, tile=tile)
        rows = skins.rows_of(skins.played(seed, rng.randint(8, 12), rng.randint(8, 16)))
        image = scaled(skins.window(rows, skin), rng.choice([1, rng.uniform(1, 1.5)]))
        reading = read(AS_SHARED[rng.choice(["as it is", "JPEG"])](image))
        assert reading.doubtful or reading.rows == rows, skin
        exact += not reading.doubtful
    # Of eight. Which ones are drawn depends on the fonts that are installed.
    assert exact >= 6


@pytest.mark.parametrize("font", skins.fonts())
def test_every_number_is_read_by_its_shape_alone(read, font):
    rows = ("FFF4F4F20000", "F8F6F7F30111", "FFF4FFF201F1", "464445421222", "." * 12, "." * 12)
    skin = PLAIN._replace(font=font, size=32, inks=PLAIN.inks[:1] * 8)
    reading = read(skins.window(rows, skin))
    assert reading.rows == rows and len(reading.doubtful) <= 1


@pytest.mark.parametrize("size", [12, 17, 33, 120])
def test_cells_of_any_size_with_nothing_around_them(read, size):
    image = skins.board_picture(ROWS, PLAIN._replace(size=size, text=0.85))
    assert sure_rows(read(image)) == ROWS


@pytest.mark.parametrize(
    ("format", "mode"), [("GIF", "P"), ("WEBP", "RGB"), ("PNG", "RGBA"), ("JPEG", "CMYK")]
)
def test_each_kind_of_file(read, format, mode):
    image = skins.window(ROWS, PLAIN).convert(mode, dither=Image.Dither.NONE)
    assert sure_rows(read(encoded(image, format))) == ROWS


def test_cells_that_are_wider_than_high(read):
    image = skins.window(ROWS, PLAIN)
    assert sure_rows(read(image.resize((image.width * 7 // 5, image.height)))) == ROWS


def test_a_picture_on_every_hidden_tile_is_no_mine(read):
    rows = tuple(row + "..." for row in ROWS)
    image = skins.window(rows, PLAIN)
    for row, symbols in enumerate(rows):
        for column in (n for n, symbol in enumerate(symbols) if symbol == "."):
            box = pixel(row + 0.25, column + 0.25), pixel(row + 0.75, column + 0.75)
            ImageDraw.Draw(image).ellipse(box, "purple")
    assert sure_rows(read(image)) == rows


def test_a_board_is_found_on_a_whole_screen_beside_a_spreadsheet(read):
    assert sure_rows(read(skins.desktop([skins.window(ROWS, PLAIN)]))) == ROWS


@pytest.mark.parametrize("white", [True, False])
@pytest.mark.parametrize("tip", [(1.2, 8.3), (6.2, 1.3), (3.5, 4.5), (1.5, 0.6)])
def test_a_pointer_on_the_board_is_seen_past(read, tip, white):
    image = skins.with_pointer(skins.window(ROWS, PLAIN), *pixel(*tip), white=white)
    assert sure_rows(read(image)) == ROWS


def test_a_cell_that_cannot_be_read_is_named(read):
    reading = read(blotted(3, 7), 14)
    assert reading.doubtful == {(3, 7)}
    with pytest.raises(mc.FormatError, match=r"certainty: \(3, 7\)"):
        reading.view()


def test_numbers_that_cannot_all_be_right_are_in_doubt(read):
    rows = (*ROWS[:5], "0021112F..", *ROWS[6:])
    assert (5, 2) in read(skins.window(rows, PLAIN)).doubtful


def test_a_board_that_is_cut_off_is_in_doubt_along_the_cut(read):
    image = skins.window(ROWS, PLAIN)
    reading = read(image.crop((0, 0, pixel(0, 9.5)[0], image.height)))
    assert reading.doubtful == {(row, 8) for row in range(8)}
    assert "right edge" in reading.notes[0]


def test_what_another_window_covers_is_in_doubt(read):
    image = skins.window(ROWS, PLAIN)
    image.paste(PLAIN.hidden, (*pixel(6, 8), *image.size))
    assert (6, 8) in read(image).doubtful


@pytest.mark.parametrize("tile", skins.TILES)
@pytest.mark.parametrize("status", [mc.Status.LOST, mc.Status.WON])
def test_a_finished_game_is_refused(read, tile, status):
    board = skins.played(3, 9, 9)
    hidden = [(r, c) for r in range(9) for c in range(9) if board.view()[r, c] is mc.Tile.HIDDEN]
    for cell in hidden:
        if board.status is not status and (cell in board.mines) == (status is mc.Status.LOST):
            board, _ = mc.reveal(board, cell)
    assert board.status is status
    with pytest.raises(mc.FormatError, match="game in the picture is over"):
        read(skins.window(skins.rows_of(board), skins.random_skin(5, tile=tile, size=24)))


def sudoku():
    rows = ["".join(random.Random(row).sample("123456780000", 9)) for row in range(9)]
    return skins.window(rows, PLAIN._replace(tile="flat"))


NO_BOARDS = {
    "one pixel": lambda: Image.new("RGB", (1, 1)),
    "a thread": lambda: Image.new("RGB", (3000, 3), "white"),
    "blank": lambda: Image.new("RGB", (400, 300), "white"),
    "noise": lambda: Image.frombytes("L", (300, 300), random.Random(0).randbytes(90000)),
    "chessboard": lambda: ImageOps.scale(Image.frombytes("1", (8, 8), b"\xaa\x55" * 4), 40),
    "desktop": lambda: skins.desktop([]),
    "sudoku": sudoku,
    "new game": lambda: skins.window(["." * 9] * 9, PLAIN),
}


@pytest.mark.parametrize("name", NO_BOARDS)
def test_a_picture_with_no_position_is_refused(read, name):
    with pytest.raises(mc.FormatError, match="found no Minesweeper board"):
        read(NO_BOARDS[name]())


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_damaged_file_is_refused(read, format):
    data = encoded(skins.window(ROWS, PLAIN), format)
    for damaged in data[:20], data[: len(data) // 2], data[:12] + b"\x7f" * 500:
        with pytest.raises(mc.FormatError, match=r"cut off or damaged|too large"):
            read(damaged)


@pytest.mark.parametrize("side", [6400, 12000, 2**31 - 1])
def test_an_oversized_picture_is_refused_by_its_header(read, side):
    data = encoded(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(mc.FormatError, match="limit is 40 million pixels"):
        read(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize("opened", [True, False])
def test_a_player_puts_a_doubtful_cell_right_on_the_analysis_board(tmp_path, opened):
    blotted(3, 7).save(path := tmp_path / "shot.png")
    player = Player()
    scene = player.run("open", path) if opened else player.run("paste", path.read_bytes())
    assert scene.page is Page.ANALYSIS
    assert set(player.marked(Role.FAULT)) == {(3, 7)} and not player.marked(Role.SAFE)
    player.run("brush", "1")
    assert str(player.click((3, 7)).view) == "\n".join(ROWS)
    assert player.marked(Role.SAFE) and not player.marked(Role.FAULT)
