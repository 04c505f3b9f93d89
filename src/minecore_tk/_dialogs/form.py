"""A form, such as that for a custom board."""

import tkinter as tk

from minecore.presenter import Field, Scene

from .dialog import Dialog

# The room for a complaint, in lines of text.
_COMPLAINT = 16


class FormDialog(Dialog):
    name = "custom"

    def build(self, scene: Scene) -> tk.Misc:
        window, units = self.window, self.surface.units
        window.configure(padx=units(1), pady=units(1))
        window.columnconfigure(2, minsize=units(_COMPLAINT))
        self._entries = {field.name: self._entry(field) for field in scene.fields}
        self._complaints = [self._complaint(units(_COMPLAINT)) for _ in scene.fields]
        for row, field in enumerate(scene.fields):
            self.label(window, field.label).grid(row=row, column=0, sticky="w")
            self._entries[field.name].grid(row=row, column=1, padx=units(0.8), pady=units(0.4))
            self._complaints[row].grid(row=row, column=2, sticky="w")
        self._message = self._complaint(units(2 * _COMPLAINT))
        self._message.grid(columnspan=3, sticky="w")
        self.buttons(scene.buttons).grid(columnspan=3, sticky="e")
        window.bind("<Return>", lambda event: self.choose("accept"))
        window.bind("<KP_Enter>", lambda event: self.choose("accept"))
        window.bind("<Escape>", lambda event: self.choose("back"))
        window.bind("<FocusOut>", lambda event: self._hand_over())
        first = self._entries[scene.fields[0].name]
        first.selection_range(0, len(first.get()))
        return first

    def show(self, scene: Scene) -> None:
        texts = *(field.problem for field in scene.fields), scene.message
        for label, text in zip([*self._complaints, self._message], texts, strict=True):
            if label["text"] != text:
                label.configure(text=text)

    def choose(self, command: str) -> None:
        self._hand_over()
        super().choose(command)

    def _hand_over(self) -> None:
        for name, entry in self._entries.items():
            self.owner.presenter.fill(name, entry.get())

    def _complaint(self, width: int) -> tk.Label:
        return self.label(self.window, "", foreground=self.palette.danger, wraplength=width)

    def _entry(self, field: Field) -> tk.Entry | tk.Spinbox:
        palette = self.palette
        entry: tk.Entry | tk.Spinbox
        if field.most is None:
            entry = tk.Entry(self.window, name=field.name, width=30)
        else:
            entry = tk.Spinbox(self.window, name=field.name, width=8, from_=0, to=field.most)
            entry.configure(repeatinterval=30, buttonbackground=palette.hover)
        entry.configure(
            font=self.surface.fonts["large"],
            relief="flat",
            background=palette.card,
            foreground=palette.text,
            insertbackground=palette.text,
            highlightbackground=palette.disabled,
            highlightcolor=palette.accent,
        )
        entry.delete(0, "end")
        entry.insert(0, field.text)
        return entry
