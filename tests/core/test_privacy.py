import ast

import attrs

import minecore as mc
from support import ROOT

PRIVATE = {
    field.name
    for kind in (mc.Board, mc.View)
    for field in attrs.fields(kind)
    if field.name[0] == "_"
}


def reads_of_private_fields(path):
    return [
        f"{path}:{node.lineno}: {ast.unparse(node)}"
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute) and node.attr in PRIVATE
        if ast.unparse(node.value) != "self"
    ]


def test_only_the_core_reads_the_masks_of_boards_and_views():
    files = set((ROOT / "src").rglob("*.py"))
    core = {path for path in files if "_core" in path.parts}
    assert any(map(reads_of_private_fields, core))
    assert [read for path in files - core for read in reads_of_private_fields(path)] == []
