"""Every command, once. Menus, buttons and the help are made from this table."""

from ._scene import Command

# Each menu's groups of ids and labels. The commands of no menu belong to one page or to the keys.
_MENUS: dict[str, list[dict[str, str]]] = {
    "Game": [
        {
            "new": "New game",
            "restart": "Same board again",
            "levels": "Choose a level",
            "custom": "Custom board...",
            "resume_saved": "Resume the saved game",
        },
        {
            "open": "Open a replay or board...",
            "save": "Save this game as...",
            "copy": "Copy the board's code",
            "paste": "Paste a code or position",
        },
        {"watch": "Watch this game", "history": "History", "records": "Records..."},
        {"quit": "Quit"},
    ],
    "Play": [
        {
            "pause": "Pause",
            "undo": "Undo",
            "redo": "Redo",
            "open_remaining": "Open remaining cells",
        },
        {"hint": "Hint", "odds": "Chances of a mine", "why": "Show me why"},
        {"practice": "Practice", "analysis": "Analysis board"},
    ],
    "Options": [
        {
            "opening_move": "Opening move",
            "marks": "Marks (?)",
            "area_open": "Area open",
            "counter_opens": "Open remaining",
        },
        {
            "no_guess": "No-guess boards",
            "easy": "No-guess: easy",
            "medium": "No-guess: medium",
            "hard": "No-guess: hard",
            "fair": "Fair play",
        },
        {
            "sound": "Sound",
            "dark": "Dark theme",
            "classic": "Classic theme",
            "reduce_motion": "Reduce motion",
        },
        {"zoom_in": "Zoom in", "zoom_out": "Zoom out", "fit": "Fit the window"},
    ],
    "Help": [{"help": "Controls..."}],
    "": [
        {
            # What Space, Enter, the flag key and Esc do depends on the page.
            "select": "Open a cell, or chord on a number",
            "accept": "Accept",
            "flag": "Flag, or clear a mark",
            "question": "Question mark",
            "back": "Back",
            "pick": "Pick a row",
            "previous": "Previous",
            "next": "Next",
            "grade": "Change the grade",
            "decline": "Decline",
            "tab": "Show another level",
        },
        {
            "seek": "Go to a move",
            "speed": "Change the speed",
            "previous_guess": "Previous guess",
            "next_guess": "Next guess",
        },
        {
            "brush": "Choose what a click writes",
            "write": "Write at the cursor",
            "more_mines": "One mine more",
            "fewer_mines": "One mine fewer",
            "size": "Size and mines...",
            "clear": "Empty grid",
        },
    ],
}
TABLE = {
    id: Command(id=id, label=label, menu=menu, group=group)
    for menu, groups in _MENUS.items()
    for group, labels in enumerate(groups)
    for id, label in labels.items()
}
TAKE_A_VALUE = {
    "open",
    "save",
    "paste",
    "watch",
    "practice",
    "pick",
    "tab",
    "seek",
    "brush",
    "write",
}


def button(
    id: str,
    label: str = "",
    *,
    value: int | str | None = None,
    on: bool | None = None,
    strong: bool = False,
) -> Command:
    """A page's button. The presenter fills in whether it applies."""
    return Command(id=id, label=label or TABLE[id].label, value=value, on=on, strong=strong)
