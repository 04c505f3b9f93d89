"""The small windows: a custom board, and the help."""

import tkinter as tk
from collections.abc import Callable
from typing import Any

import attrs

import minecore as mc

from ._surface import Surface

# The field of `Rules`, its label, and how far its arrows go.
_FIELDS = (
    ("height", "Rows", 4096),
    ("width", "Columns", 4096),
    ("mines", "Mines", 4_000_000),
    ("time_limit", "Time limit in seconds (0: none)", 86_400),
)


def new_dialog(surface: Surface, name: str, title: str) -> tk.Toplevel:
    """A window in front of the main one, in place of any earlier one of that name."""
    root = surface.canvas.winfo_toplevel()
    if name in root.children:
        root.children[name].destroy()
    dialog = tk.Toplevel(root, name=name, background=surface.theme.page)
    dialog.title(title)
    dialog.transient(root)
    dialog.geometry(f"+{root.winfo_rootx() + surface.unit}+{root.winfo_rooty() + surface.unit}")
    dialog.bind("<Escape>", lambda event: close(dialog, surface))
    dialog.protocol("WM_DELETE_WINDOW", lambda: close(dialog, surface))
    return dialog


def close(dialog: tk.Toplevel, surface: Surface) -> None:
    dialog.destroy()
    surface.canvas.focus_force()


def _label(
    parent: tk.Misc, surface: Surface, text: str, style: str = "body", **more: Any
) -> tk.Label:
    options: dict[str, Any] = {
        "foreground": surface.theme.text,
        "background": surface.theme.page,
        **more,
    }
    return tk.Label(parent, text=text, font=surface.fonts[style], justify="left", **options)


def _button(
    parent: tk.Misc, surface: Surface, text: str, command: Callable[[], None], *, strong: bool
) -> tk.Button:
    theme = surface.theme
    return tk.Button(
        parent,
        text=text,
        command=command,
        relief="flat",
        borderwidth=0,
        padx=surface.unit,
        pady=surface.units(0.4),
        background=theme.accent if strong else theme.card,
        foreground=theme.on_accent if strong else theme.text,
        activebackground=theme.hover,
        activeforeground=theme.text,
        highlightbackground=theme.page,
        highlightcolor=theme.text,
    )


def ask_custom(surface: Surface, last: mc.Rules, start: Callable[[mc.Rules], None]) -> None:
    theme, pad = surface.theme, surface.units(0.4)
    dialog = new_dialog(surface, "custom", "Custom board")
    dialog.configure(padx=surface.unit, pady=surface.unit)
    dialog.columnconfigure(2, minsize=surface.units(16))
    boxes, complaints = {}, {}
    for row, (name, label, most) in enumerate(_FIELDS):
        _label(dialog, surface, label).grid(row=row, column=0, sticky="w", pady=pad)
        box = boxes[name] = tk.Spinbox(
            dialog,
            name=name,
            from_=0,
            to=most,
            width=8,
            font=surface.fonts["large"],
            relief="flat",
            repeatinterval=30,
            background=theme.card,
            foreground=theme.text,
            buttonbackground=theme.hover,
            insertbackground=theme.text,
            highlightbackground=theme.seam,
            highlightcolor=theme.accent,
        )
        box.delete(0, "end")
        box.insert(0, f"{getattr(last, name) or 0:.10g}")
        box.grid(row=row, column=1, padx=2 * pad, pady=pad)
        wrap = surface.units(16)
        complaints[name] = _label(dialog, surface, "", foreground=theme.danger, wraplength=wrap)
        complaints[name].grid(row=row, column=2, sticky="w")

    def submit() -> None:
        rules, problems = _read({name: box.get() for name, box in boxes.items()})
        for name, complaint in complaints.items():
            complaint.configure(text=problems.get(name, ""))
        if not problems:
            close(dialog, surface)
            start(rules)

    buttons = tk.Frame(dialog, background=theme.page)
    buttons.grid(row=len(_FIELDS), columnspan=3, sticky="e", pady=(surface.unit, 0))
    _button(buttons, surface, "Play", submit, strong=True).pack(side="left", padx=pad)
    _button(buttons, surface, "Cancel", lambda: close(dialog, surface), strong=False).pack()
    dialog.bind("<Return>", lambda event: submit())
    boxes["height"].selection_range(0, len(boxes["height"].get()))
    boxes["height"].focus_force()


def _read(typed: dict[str, str]) -> tuple[mc.Rules, dict[str, str]]:
    """`Rules` judges one more field at a time, so each complaint lands beside its own."""
    rules, problems = mc.Rules(1, 1, 0), {}
    for name, label, _ in _FIELDS:
        text = typed[name].strip()
        try:
            value: Any = float(text or 0) or None if name == "time_limit" else int(text)
        except ValueError:
            problems[name] = "Type a number." if name == "time_limit" else "Type a whole number."
            continue
        if name == "mines" and problems:
            continue  # How many fit depends on the size.
        try:
            rules = attrs.evolve(rules, **{name: value})
        except mc.MinecoreError as error:
            cause = str(error).replace(f"{name} must", f"{label.partition(' in ')[0]} must")
            problems[name] = f"{cause[:1].upper()}{cause[1:]}."
    return rules, problems


def show_help(surface: Surface, sections: dict[str, list[tuple[str, str]]]) -> None:
    theme, unit = surface.theme, surface.unit
    dialog = new_dialog(surface, "help", "Controls")
    dialog.configure(padx=unit, pady=unit)
    rules = (
        "Uncover every cell that is no mine. A number counts the mines that touch it. A chord "
        "uncovers the other neighbours of a number that has that many flags. Hints, chances and "
        "undo make a game assisted: it counts, but sets no record."
    )
    _label(dialog, surface, rules, wraplength=50 * unit).pack(anchor="w")
    _button(dialog, surface, "Close", lambda: close(dialog, surface), strong=True).pack(
        side="bottom"
    )
    left, right = (tk.Frame(dialog, background=theme.page) for _ in range(2))
    for title, lines in sections.items():
        column = right if len(lines) > 10 else left
        _label(column, surface, title, "large", foreground=theme.accent).grid(
            sticky="w", columnspan=2, pady=(unit // 2, 0)
        )
        for keys, meaning in lines:
            row = column.grid_size()[1]
            _label(column, surface, keys, "bold", pady=0).grid(row=row, column=0, sticky="w")
            _label(column, surface, meaning, pady=0).grid(row=row, column=1, sticky="w", padx=unit)
    left.pack(side="left", anchor="n")
    right.pack(side="left", anchor="n")
    dialog.focus_force()
