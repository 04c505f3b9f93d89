"""The promise that programs keep working.

public_api.txt lists what is public. A line leaves it only with an upgrade step in the changelog.
"""

import ast
import enum
import importlib
import inspect
import pydoc
import re
import sys
import traceback
from pathlib import Path

import attrs
import click
import pytest

import minecore
import minecore_cli
import minecore_tk
import minecore_web
from support import ROOT, run

PARTS = "bots", "formats", "gym", "launcher", "pictures", "presenter", "records", "review", "solver"
FRONT_ENDS = "minecore_cli", "minecore_tk", "minecore_web"
MODULES = "minecore", *(f"minecore.{part}" for part in PARTS), "minecore.wire", *FRONT_ENDS
LISTING = Path(__file__).with_name("public_api.txt")


def signature(name, function):
    """One line for the positional part and one for each keyword, so that options can be added."""
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    shown = [
        re.sub(r"=<(?:class|built-in function) '?(\w+)'?>", r"=\1", str(p)) for p in parameters
    ]
    keyword = [each.kind is each.KEYWORD_ONLY for each in parameters]
    pairs = list(zip(shown, keyword, strict=True))
    yield f"{name}({', '.join(text for text, only in pairs if not only)})"
    yield from (f"{name}(*, {text})" for text, only in pairs if only)


def members(name, kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{each.name} = {each.value!r}" for each in kind)
        return
    if issubclass(kind, Exception):
        yield f"{name}: {', '.join(base.__name__ for base in kind.__mro__[1:-2])}"
        return
    private = attrs.has(kind) and any(
        f.init and f.name != f.alias and f.default is attrs.NOTHING for f in attrs.fields(kind)
    )
    if (
        ("__init__" in vars(kind) or "__new__" in vars(kind))
        and not private
        and not getattr(kind, "_is_protocol", False)
    ):
        hidden = (
            {f.alias for f in attrs.fields(kind) if f.name != f.alias} if attrs.has(kind) else ()
        )
        yield from (
            line for line in signature(name, kind) if not any(f"*, {h}=" in line for h in hidden)
        )
    ours = [base for base in kind.__mro__ if base.__module__.startswith("minecore")]
    for member in sorted({member for base in ours for member in vars(base)}):
        if not member.startswith("_") or member in ("_repr_svg_", "_getSolution"):
            value = getattr(kind, member)
            yield from (
                signature(f"{name}.{member}", value) if callable(value) else [f"{name}.{member}"]
            )


def command_lines(name, command):
    yield f"$ {name}"
    for each in command.params:
        yield f"$ {name} {each.opts[0] if each.opts[0].startswith('-') else each.name.upper()}"
    for word in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from command_lines(f"{name} {word}", command.get_command(None, word))


def public_api():
    for module in map(importlib.import_module, MODULES):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if inspect.isclass(value):
                yield from members(name, value)
            elif inspect.isfunction(value):
                yield from signature(name, value)
    yield from command_lines("minecore", minecore_cli.main)
    yield from command_lines("minecore-tk", minecore_tk.main)
    yield from command_lines("minecore-web", minecore_web.main)


def test_nothing_public_is_dropped_or_added_by_accident():
    listed, found = set(LISTING.read_text().splitlines()), set(public_api())
    assert sorted(listed - found) == [], "a break needs its upgrade step in CHANGELOG.md"
    assert sorted(found - listed) == [], f"add these to {LISTING.name}, if they are meant for ever"


def test_tracebacks_and_help_show_public_names():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            if inspect.isclass(item := getattr(module, name)) or inspect.isfunction(item):
                assert item.__module__ in MODULES, f"{module.__name__}.{name}"
    with pytest.raises(minecore.MinecoreError) as raised:
        minecore.Rules(0, 0, 0)
    assert traceback.format_exception(raised.value)[-1].startswith("minecore.InvalidValueError: ")
    assert "._" not in pydoc.render_doc(minecore.new_board)


def test_the_manual_names_everything_public():
    names, commands = (
        (ROOT / "docs" / page).read_text() for page in ("reference.md", "commands.md")
    )
    for line in LISTING.read_text().splitlines():
        last = re.split(r"[(:]| =", line)[0].split()[-1].rpartition(".")[2]
        if not line.startswith("$"):
            assert re.search(rf"\b{last}\b", names), line
        elif not last.isupper():
            assert last in commands, line


def names_used_in(*folders):
    used = set()
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.ImportFrom(module=str(module), level=0) if module.startswith("minecore"):
                    used |= {f"{module}.{alias.name}" for alias in node.names}
                case ast.Attribute(value=ast.Name(id="mc"), attr=name):
                    used.add(f"minecore.{name}")
                case ast.Attribute(
                    value=ast.Name(id="game") | ast.Attribute(attr="game" | "_game")
                ):
                    used.add(f"minecore.Game.{node.attr}")
    return used


def test_a_package_is_entered_by_its_door():
    """No file imports from a file within another package."""
    source = ROOT / "src"
    for path in (source / "minecore").rglob("*.py"):
        package = path.relative_to(source).parts[1]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == 0:
                match node.module.split("."):
                    case ["minecore", other, _, *_]:
                        assert other == package, f"{path.name} imports {node.module}"


def test_front_ends_use_public_names_only():
    used = names_used_in(*(f"src/{name}" for name in FRONT_ENDS), "docs/examples")
    public = {line.partition("(")[0] for line in LISTING.read_text().splitlines()}
    assert used - public - {*MODULES, "minecore.__version__"} == set()
    assert "minecore.Game.play" in used


def test_front_ends_that_draw_only_hand_the_game_to_the_presenter():
    used = names_used_in(
        "src/minecore_cli/_terminal",
        "src/minecore_tk",
        "src/minecore_web",
        "docs/examples/minecore-pygame",
    )
    assert "minecore.presenter.Presenter" in used
    # Once the presenter has closed, only the game can tell a web page that its save failed.
    assert "minecore.Game.take_notes" not in names_used_in(
        "src/minecore_cli/_terminal", "src/minecore_tk"
    )
    used.discard("minecore.Game.take_notes")
    assert not {name for name in used if name.startswith(("minecore.Game.", "minecore.records.s"))}


@pytest.mark.parametrize(
    ("program", "allowed"),
    [
        ("import minecore", {"minecore", "attr", "attrs"}),
        (
            "import minecore_cli; minecore_cli.main(['--help'], standalone_mode=False)",
            {"minecore", "attr", "attrs", "click", "minecore_cli"},
        ),
    ],
)
def test_starting_loads_little(program, allowed):
    script = f"import sys; old = set(sys.modules); {program}; print(*set(sys.modules) - old)"
    loaded = set(run("-c", script, command=(sys.executable,)).stdout.splitlines()[-1].split())
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == allowed
    assert not loaded & {"sqlite3", "tkinter", "minecore.solver", "minecore.formats"}
