import pytest

import minecore as mc
from minecore.presenter import Page, Role
from minecore.records import history
from minecore.solver import Grade, Technique, analyze, hint
from support.player import Player

# Each lesson, and the technique that its first move takes.
COURSE = {
    "What a number means": Technique.ONE_NUMBER,
    "Flags": Technique.ONE_NUMBER,
    "When a number has its mines": Technique.ONE_NUMBER,
    "Chords": Technique.ONE_NUMBER,
    "The 1-1 pattern": Technique.TWO_NUMBERS,
    "The 1-2 pattern": Technique.TWO_NUMBERS,
    "The 1-2-1 pattern": Technique.TWO_NUMBERS,
    "The mine count": Technique.MINE_COUNT,
}


def lesson(title, **options):
    player = Player(**options)
    player.run("practice")
    player.choose(title)
    return player


def play_what_is_proven(player):
    """Finish a lesson with nothing but the solver's view of the screen."""
    for _ in range(40):
        if (scene := player.scene).headline == "Well done":
            return
        view, proven = scene.view, analyze(scene.view)
        if unflagged := [cell for cell in proven.mines if view[cell] is mc.Tile.HIDDEN]:
            player.flag(min(unflagged))
        elif "Chords" in scene.headline:
            player.click(*(cell for cell, shown in view.items() if shown == 1))
        else:
            player.click(min(proven.safe))
    pytest.fail(player.words)


@pytest.mark.parametrize(("title", "technique"), COURSE.items())
def test_the_solver_proves_each_lesson_with_what_it_teaches(title, technique):
    player = lesson(title)
    assert player.marked(Role.NUMBER) and player.scene.seconds is None
    view = player.scene.view
    assert hint(view).technique is technique
    beside_zeros = {near for cell in view if view[cell] == 0 for near in view.neighbours(cell)}
    assert mc.Tile.HIDDEN not in {view[cell] for cell in beside_zeros}
    play_what_is_proven(player)


@pytest.mark.parametrize("pattern", ["1-1", "1-2", "1-2-1"])
def test_a_lessons_hint_names_its_pattern(pattern):
    assert f"{pattern}: " in lesson(f"The {pattern} pattern").run("hint").message


@pytest.mark.parametrize("title", [title for title in COURSE if title != "Chords"])
def test_following_the_hints_finishes_a_lesson(title):
    player = lesson(title, keyboard=True)
    for _ in range(20):
        while player.run("hint").buttons[0].strong:
            pass
        is_mine = player.scene.cursor in player.marked(Role.MINE)
        if player.run("flag" if is_mine else "select").headline == "Well done":
            return
    pytest.fail(player.words)


def test_the_course_runs_from_first_to_last_and_is_remembered():
    player = lesson("What a number means", stored=True)
    for title in COURSE:
        assert player.scene.headline.endswith(title)
        play_what_is_proven(player)
        scene = player.choose("Next")
    assert scene.headline.endswith("Choosing a guess")
    player.click((0, 2))
    assert player.choose("Next").page is Page.PRACTICE
    rows = Player(stored=True).run("practice").rows
    assert [row.cells[1] for row in rows[:9]] == ["done"] * 9
    assert history() == []
    scene = player.choose("Play an easy game")
    assert (scene.title, scene.clock) == ("Classic Beginner, no-guess, easy", "0:00")


def test_a_lucky_click_is_wrong_and_is_shown_why():
    player = lesson("The 1-1 pattern")
    before = player.scene.view
    scene = player.click((1, 0))
    assert (scene.headline, scene.view) == ("That would be a guess", before)
    assert (1, 0) in player.marked(Role.GROUP) & player.marked(Role.FAULT)
    assert "could be a mine" in scene.message


@pytest.mark.parametrize(
    ("cell", "button", "headline", "role"),
    [
        ((1, 2), mc.Button.LEFT, "Your cell is a mine", Role.MINE),
        ((1, 3), mc.Button.RIGHT, "Your cell is safe", Role.SAFE),
    ],
)
def test_a_move_against_a_proof_gets_that_proof(cell, button, headline, role):
    player = lesson("What a number means")
    scene = player.click(cell, button=button)
    assert scene.headline == headline and scene.view[cell] is mc.Tile.HIDDEN
    while scene.buttons[0].strong:
        scene = player.run("hint")
    assert cell in player.marked(role)


def test_the_lesson_on_chords_asks_for_chords():
    assert "try the chord" in lesson("Chords").click((2, 3)).message


@pytest.mark.parametrize("grade", [Grade.EASY, Grade.MEDIUM, Grade.HARD])
def test_puzzles_follow_each_other_and_are_counted(grade):
    player = Player()
    first = player.run("practice", grade).view
    assert "1 solved, 1 with no hint or slip" in player.click(min(analyze(first).safe)).message
    second = player.choose("Next").view
    proven = analyze(second)
    wrong = min(
        c for c in proven.probability if c not in proven.safe and second[c] is mc.Tile.HIDDEN
    )
    assert second != first and player.click(wrong).view == second
    assert "2 solved, 1 with no hint or slip" in player.click(min(proven.safe)).message


def test_a_right_move_is_told_so_and_a_right_flag_stays():
    player = lesson("Flags")
    assert player.flag((1, 2)).message.startswith("Right: 1 cell to go.")
    assert player.flag((1, 2)).view[1, 2] is mc.Tile.FLAG


def test_the_lesson_on_guessing_takes_any_of_the_safest_cells_and_no_other():
    chances = analyze(lesson("Choosing a guess").scene.view).probability
    assert sorted(set(chances.values())) == pytest.approx([1 / 5, 2 / 3])
    for cell, chance in chances.items():
        scene = lesson("Choosing a guess").click(cell)
        assert scene.headline == ("Well done" if chance < 0.5 else "There is a safer guess")
        assert scene.view.status is mc.Status.PLAYING


def test_words_and_marks_say_which_cell_is_which():
    player = lesson("Flags")
    scene = player.flag((0, 4))
    assert scene.headline == "Your cell is safe" and "starts at another cell" in scene.message
    assert (player.marked(Role.MOVE), player.marked(Role.FAULT)) == ({(0, 4)}, set())


@pytest.mark.parametrize(
    ("title", "first_move", "ringed"),
    [("When a number has its mines", (0, 3), {(0, 3), (2, 3)}), ("Chords", (2, 2), {(0, 2)})],
)
def test_a_lessons_words_follow_the_board(title, first_move, ringed):
    player = lesson(title)
    task = player.scene.message
    assert task not in player.click(first_move).message
    assert player.marked(Role.NUMBER) == ringed


def test_the_lesson_on_flags_is_not_passed_without_them():
    scene = lesson("Flags").click((0, 4))
    assert scene.headline.endswith("Flags") and "flags first" in scene.message
