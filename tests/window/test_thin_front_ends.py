"""The front ends that draw leave pages, keys and wording to the presenter."""

import ast

import pytest

from support import ROOT

FOLDERS = "src/minecore_tk", "src/minecore_cli/_terminal", "docs/examples/minecore-pygame"


def nodes_in(folder):
    paths = list((ROOT / folder).rglob("*.py"))
    assert paths
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


@pytest.mark.parametrize("folder", FOLDERS)
def test_none_asks_which_page_it_shows(folder):
    for node in nodes_in(folder):
        match node:
            case ast.alias(name="Page") | ast.Attribute(attr="Page"):
                pytest.fail("it names Page")
            # The window's colours have a `page` too.
            case ast.Attribute(attr="page", value=owner):
                assert ast.unparse(owner).endswith("palette"), ast.unparse(node)
            case ast.Compare(left=ast.Attribute(attr="label" | "title" | "headline" | "lead")):
                pytest.fail(f"it goes by the wording: {ast.unparse(node)}")


@pytest.mark.parametrize("folder", FOLDERS)
def test_each_asks_the_presenter_what_a_key_means(folder):
    nodes = nodes_in(folder)
    assert any(isinstance(node, ast.Attribute) and node.attr == "command_for" for node in nodes)
    texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
    assert not [text for text in texts if text == "write" or "12345" in str(text)]
