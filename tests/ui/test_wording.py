"""Tiltyard's own words are written one way. A game's terms, in its own folders and page, are as the game has them."""

import ast
import re
from pathlib import Path

from tiltyard.rules.registry import SYSTEMS

ROOT = Path(__file__).parents[2]
ODD = re.compile(
    r"\w\.\.\.|\w’|\w [>▸] [A-Z]|he bestiary|(?i:armour|colour|defence|\bcentre|neighbour|\bgrey|metre|litre)"
)


def phrases(path):
    """Return a module's strings of more than one word, apart from its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return [text for text in texts if isinstance(text, str) and " " in text]


def test_the_windows_and_services_spell_and_punctuate_alike():
    files = [
        path for layer in ("ui", "services", "rules/core") for path in (ROOT / "desktop/tiltyard" / layer).rglob("*.py")
    ]
    assert [(path.name, text) for path in files for text in phrases(path) if ODD.search(text)] == []


def test_the_docs_do_too():
    pages = [path for path in (ROOT / "docs").rglob("*.md") if path.stem not in {game.key for game in SYSTEMS}]
    assert [(path.name, odd) for path in pages for odd in ODD.findall(path.read_text(encoding="utf-8"))] == []
