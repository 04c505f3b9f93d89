import sys
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageStat

import minecore as mc
from minecore import pictures, solver
from minecore.pictures import Role
from support import run

VIEW = mc.View.from_text("....\n1211\n0000", 2)
every_theme = pytest.mark.parametrize("theme", pictures.THEMES)


def cell_of(image, cell, size=32):
    return image.crop((cell[1] * size, cell[0] * size, (cell[1] + 1) * size, (cell[0] + 1) * size))


def texts(drawing):
    return list(ElementTree.fromstring(drawing).itertext())


def luminance(colour):
    parts = [part / 255 for part in colour]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@every_theme
def test_a_board_is_its_cells_and_each_symbol_has_its_own(theme):
    view = mc.View.from_text("01234567\n8.F?*X!.", 5)
    image = pictures.image(view, theme=theme, cell_size=16)
    assert (image.size, image.mode) == ((128, 32), "RGB")
    drawn = set()
    for cell in [(row, column) for row in range(2) for column in range(8)]:
        alone = pictures.cell_image(view[cell], theme=theme, cell_size=16)
        assert cell_of(image, cell, 16) == alone
        drawn.add(alone.tobytes())
    assert len(drawn) == 15


@every_theme
@pytest.mark.parametrize(
    "role", [Role(0), Role.GROUP, Role.OTHER_GROUP, Role.GROUP | Role.OTHER_GROUP]
)
def test_flags_stand_out_at_three_to_one(theme, role):
    flag = pictures.cell_image(mc.Tile.FLAG, theme=theme, cell_size=100, role=role)
    bare = pictures.cell_image(mc.Tile.HIDDEN, theme=theme, cell_size=100, role=role)
    face = max(bare.crop((40, 17, 80, 54)).getcolors(9999))[1] if role else None
    for spot in (44, 24), (60, 35), (44, 47):
        low, high = sorted(map(luminance, (flag.getpixel(spot), face or bare.getpixel(spot))))
        assert (high + 0.05) / (low + 0.05) >= 3


def test_the_classic_theme_is_grey_bevelled_and_has_the_traditional_colours():
    tile = pictures.cell_image(mc.Tile.HIDDEN, theme="Classic", cell_size=16)
    greys = [tile.getpixel(spot) for spot in ((0, 8), (8, 8), (15, 8))]
    assert greys == [(255,) * 3, (192,) * 3, (128,) * 3]
    for number, colour in enumerate([(0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128)], 1):
        assert colour in {
            each for _, each in pictures.cell_image(number, theme="classic").getcolors()
        }


@every_theme
def test_marks_differ_in_shape_even_when_small_and_without_colour(theme):
    def shape(role):
        """The pixels that are clearly darker or lighter than most."""
        grey = pictures.cell_image(mc.Tile.HIDDEN, theme=theme, cell_size=16, role=role)
        grey = grey.convert("L")
        face = ImageStat.Stat(grey).median[0]
        return grey.point(lambda level: 255 * (abs(level - face) > 15), "1")

    roles = Role(0), Role.GROUP | Role.OTHER_GROUP, *Role
    for one, other in combinations(roles, 2):
        differing = ImageChops.logical_xor(shape(one), shape(other)).histogram()[255]
        assert differing >= 10 or Role.PRESSED in one | other, (one, other)


@pytest.mark.parametrize("shown", [mc.Tile.HIDDEN, mc.Tile.FLAG, 2])
def test_no_mark_hides_another(shown):
    marks = [role for role in Role if role is not Role.PRESSED]
    for one, other in combinations(marks, 2):
        drawn = {pictures.cell_image(shown, role=r).tobytes() for r in (one, other, one | other)}
        assert len(drawn) == 3, (one, other)


def test_a_pressed_cell_looks_open():
    assert pictures.cell_image(mc.Tile.HIDDEN, role=Role.PRESSED) == pictures.cell_image(0)


def test_an_analysis_shows_chances_and_mutes_those_far_from_the_numbers():
    analysis = solver.analyze(mc.View.from_text("1...\n....", 2))
    assert texts(pictures.svg(analysis)) == ["1", "33%", "25%", "25%", "33%", "33%", "25%", "25%"]
    image = pictures.image(analysis)
    assert cell_of(image, (0, 1)) == pictures.cell_image(mc.Tile.HIDDEN, percent=33)
    assert cell_of(image, (0, 3)).getpixel((8, 4)) == pictures.image(analysis.view).getpixel(
        (40, 4)
    )


def test_rulers_count_from_one_beside_the_same_board():
    assert texts(pictures.svg(mc.View.from_text("...\n...", 1), rulers=True)) == list("12123")
    ruled, plain = pictures.image(VIEW, rulers=True), pictures.image(VIEW)
    assert ruled.crop((ruled.width - 128, ruled.height - 96, *ruled.size)) == plain
    root = ElementTree.fromstring(pictures.svg(VIEW, rulers=True))
    assert (int(root.get("width")), int(root.get("height"))) == ruled.size


@every_theme
def test_svg_has_the_colours_of_the_pixels_and_needs_no_pillow(theme):
    script = (
        "import sys, minecore as mc; from minecore.pictures import svg; "
        f"print(svg(mc.View.from_text('F1', 1), theme={theme!r})); assert 'PIL' not in sys.modules"
    )
    root = ElementTree.fromstring(run("-c", script, command=(sys.executable,)).stdout)
    image = pictures.image(mc.View.from_text("F1", 1), theme=theme)
    painted = {"#" + bytes(colour).hex() for _, colour in image.getcolors(9999)}
    fills = {
        each.get("fill") for tag in ("text", "polygon") for each in root.iterfind(f".//{{*}}{tag}")
    }
    assert len(fills) >= 2 and fills <= painted


@pytest.mark.parametrize("draw", [pictures.image, pictures.svg])
def test_a_picture_past_the_limit_is_refused_before_it_is_allocated(draw, monkeypatch):
    monkeypatch.setattr("PIL.Image.new", None)
    view = mc.new_board(mc.Rules(200, 200, 1), 1).view()
    with pytest.raises(mc.InvalidValueError, match=r"40 million pixels.* 6,400 x 6,400"):
        draw(view)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"theme": "blue"}, mc.InvalidValueError, "light, dark, classic"),
        ({"cell_size": 0}, mc.InvalidValueError, "cell_size must be from 3 to 512"),
        ({"cell_size": 2.5}, TypeError, "cell_size"),
        ({"hint": "left"}, TypeError, "a Hint or a Step"),
        ({"marks": [(0, 0)]}, TypeError, "marks must map cells to roles"),
        ({"marks": {(0, 0): "safe"}}, TypeError, "a mark must be a Role"),
        ({"marks": {(3, 0): Role.SAFE}}, mc.InvalidValueError, "off the 3 x 4 board"),
        ({"item": mc.Board.from_layout("*.")}, TypeError, "a View or an Analysis"),
        ({"item": mc.View.from_text(".", 0), "hint": solver.hint(VIEW)}, ValueError, "off the"),
    ],
)
def test_bad_options_are_named(options, error, words):
    for draw in pictures.image, pictures.svg:
        with pytest.raises(error, match=words):
            draw(**{"item": VIEW} | options)


def test_the_smallest_cells_can_be_drawn_and_a_picture_is_the_callers_own():
    for role in Role:
        pictures.cell_image(mc.Tile.HIDDEN, cell_size=3, role=role, percent=5).paste(
            0, (0, 0, 3, 3)
        )
        assert pictures.cell_image(mc.Tile.HIDDEN, cell_size=3, role=role, percent=5).getbbox()


def test_marks_are_drawn_beside_those_of_a_hint():
    step = solver.Step(technique=solver.Technique.GUESS, text="", mines={(0, 0)})
    marks = {(0, 0): Role.CURSOR, (2, 3): Role.NUMBER}
    image = pictures.image(VIEW, hint=step, marks=marks)
    both = pictures.cell_image(mc.Tile.HIDDEN, role=Role.MINE | Role.CURSOR)
    assert cell_of(image, (0, 0)) == both
    assert cell_of(image, (2, 3)) == pictures.cell_image(0, role=Role.NUMBER)
    assert "?" in texts(pictures.svg(VIEW, marks={(0, 3): Role.GUESS}))


def test_svg_is_text_that_draws_itself_in_a_notebook():
    drawing = pictures.svg(VIEW)
    assert isinstance(drawing, str) and drawing._repr_svg_() == drawing == VIEW._repr_svg_()


@pytest.mark.parametrize("ground", ["white", "black", "#0b8a4c", "#c8202f", "#e08600"])
@pytest.mark.parametrize("size", [(16, 16), (61.5, 40.25)])
def test_a_mark_shows_on_any_picture_and_keeps_to_its_cell(ground, size):
    shot, (width, height) = Image.new("RGB", (300, 200), ground), size
    box = 10, 20, 10 + 4 * width, 20 + 3 * height
    cell = [round(edge) for edge in (10 + 2 * width, 20, 10 + 3 * width, 20 + height)]
    drawn = set()
    for role in set(Role) - {Role.PRESSED}:
        marked = pictures.annotate(shot, box, str(VIEW).split(), marks={(0, 2): role})
        change = ImageChops.difference(marked, shot)
        assert marked.size == shot.size
        assert change.crop(cell).convert("L").getextrema()[1] > 30, role
        change.paste(0, cell)
        assert change.getbbox() is None
        drawn.add(marked.tobytes())
    assert len(drawn) == 9 and shot.getcolors() == [(60_000, shot.getpixel((0, 0)))]


def test_marks_on_a_picture_leave_its_numbers_readable_and_may_overhang_it():
    shot = Image.new("P", (110, 96))
    options = {"hint": solver.hint(VIEW), "odds": {(0, 3): 40}}
    marked = pictures.annotate(shot, (-10, 0, 118, 96), str(VIEW).split(), **options)
    for row, column in solver.hint(VIEW).cells:
        assert marked.getpixel((column * 32 + 6, row * 32 + 16)) == (0, 0, 0)
        assert marked.getpixel((column * 32 + 6, row * 32 + 2)) != (0, 0, 0)
    assert marked.getpixel((95, 6)) != (0, 0, 0)
    with pytest.raises(mc.InvalidValueError, match="3 x 4 cells do not fit"):
        pictures.annotate(shot, (50, 0, 0, 50), str(VIEW).split())
