"""Pages that ask for something: a board's size, a file's name, or pasted text."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import attrs

from minecore._core import (
    MAX_CELLS,
    MAX_SIDE,
    InvalidValueError,
    MinecoreError,
    Rules,
    brief,
    printable,
    sentence,
)

from .._commands import button
from .._scene import Field, Page, Scene
from .base import Actions, BasePage, Context

# Takes the fields' texts by name, and returns a complaint for each that will not do.
Submit: TypeAlias = Callable[[Mapping[str, str]], Mapping[str, str]]

_RULES_FIELDS = (
    Field(name="height", label="Rows", most=MAX_SIDE),
    Field(name="width", label="Columns", most=MAX_SIDE),
    Field(name="mines", label="Mines", most=MAX_CELLS),
    Field(name="time_limit", label="Time limit in seconds (0: none)", most=86_400),
)


class FormPage(BasePage):
    is_dialog = True

    def __init__(
        self, context: Context, headline: str, fields: Iterable[Field], verb: str, submit: Submit
    ) -> None:
        super().__init__(context)
        self._headline, self._verb, self._submit = headline, verb, submit
        self._fields = {field.name: field for field in fields}
        self._selected = 0

    def fill(self, name: str, text: str) -> None:
        if name not in self._fields:
            raise InvalidValueError(f"this form has no field {brief(name)}")
        self._fields[name] = attrs.evolve(self._fields[name], text=printable(text))
        self._selected = list(self._fields).index(name)

    def move(self, rows: int, columns: int) -> None:
        self._selected = (self._selected + rows) % len(self._fields)

    def actions(self) -> Actions:
        return {"accept": self._accept}

    def scene(self) -> Scene:
        return Scene(
            page=Page.FORM,
            title=self._headline,
            headline=self._headline,
            lead=f"{self._headline}.",
            message=self.news,
            fields=tuple(self._fields.values()),
            selected=self._selected,
            buttons=(button("accept", self._verb, strong=True), button("back", "Cancel")),
        )

    def _accept(self) -> None:
        self.say("")
        problems = self._submit({name: field.text.strip() for name, field in self._fields.items()})
        for name, field in self._fields.items():
            self._fields[name] = attrs.evolve(field, problem=problems.get(name, ""))
        if problems:
            self._selected = min(map(list(self._fields).index, problems))
            self.context.outbox.announcements += (
                f"{self._fields[name].label}: {problem}" for name, problem in problems.items()
            )


def text_form(
    context: Context, headline: str, label: str, use: Callable[[str], object], offered: str = ""
) -> FormPage:
    """It stays open until `use` has led somewhere, so that a slip can be put right."""

    def submit(typed: Mapping[str, str]) -> dict[str, str]:
        if not typed["text"]:
            return {"text": "Type or paste something."}
        use(typed["text"])
        return {}

    verb = headline.split()[0]
    return FormPage(
        context, headline, [Field(name="text", label=label, text=offered)], verb, submit
    )


def rules_fields(**values: int | None) -> list[Field]:
    return [
        attrs.evolve(field, text="" if values[field.name] is None else str(values[field.name]))
        for field in _RULES_FIELDS
        if field.name in values
    ]


def read_rules(typed: Mapping[str, str]) -> tuple[Rules, dict[str, str]]:
    """`Rules` judges one more field at a time, so that each complaint lands beside its own."""
    rules, problems = Rules(1, 1, 0), {}
    for field in _RULES_FIELDS:
        name, text = field.name, typed.get(field.name, "0")
        try:
            value: Any = float(text or 0) or None if name == "time_limit" else int(text)
        except ValueError:
            problems[name] = "Type a number." if name == "time_limit" else "Type a whole number."
            continue
        if name == "time_limit" and value and value < 0:
            problems[name] = "Type 0 or more."
            continue
        if name == "mines" and problems:
            continue  # How many fit depends on the size.
        try:
            rules = attrs.evolve(rules, **{name: value})
        except MinecoreError as error:
            label = field.label.partition(" in ")[0]
            problems[name] = sentence(str(error).replace(f"{name} must", f"{label} must"))
    return rules, problems
