"""Encounters and adventures as one document in Markdown."""

import pytest
from markdown_it import MarkdownIt

from tests.support.packs import GAME, campaign
from tiltyard.services.encounter import Encounters
from tiltyard.services.stat_blocks.documents import export_document

MARKUP = "1. *a* | <img src=x> [b](c) `d` # &amp; \\"


def parsed(library, kind, id, **options):
    export_document(library, GAME, kind, [id], path := library.folder / "out.md", **options)
    return MarkdownIt("commonmark").enable("table").parse(path.read_text(encoding="utf-8"))


def texts(tokens):
    return ["".join(part.content for part in token.children) for token in tokens if token.type == "inline"]


def test_an_adventure_has_its_encounters_and_then_each_stat_block_once(empty_library):
    made = campaign(empty_library)
    Encounters(empty_library).update_treasure(made.encounter, {"weapons": [{"weapon": made.weapon}]})
    tokens = parsed(empty_library, "adventures", made.adventure)
    headings = [(each.tag, tokens[n + 1].content) for n, each in enumerate(tokens) if each.type == "heading_open"]
    assert headings[:11] == [
        ("h1", "The Fens"), ("h2", "Fen Ambush"), ("h3", "Read aloud"), ("h3", "Private notes"), ("h3", "Party"),
        ("h3", "Foes"), ("h1", "Stat blocks"), ("h2", "Bestiary"), ("h3", "Fen Witch"), ("h3", "Ysolde"),
        ("h3", "Fenman"),
    ]  # fmt: skip
    assert {"Fen Witch 2", "6, 5", "Treasure: Eel Spear"} <= set(texts(tokens))


def test_a_gms_text_stays_text(empty_library):
    made, encounters = campaign(empty_library), Encounters(empty_library)
    empty_library.entries.rename(made.encounter, MARKUP)
    empty_library.entries.rename(made.hero, MARKUP)
    empty_library.entries.set_notes(made.encounter, MARKUP)
    encounters.set_read_aloud(made.encounter, f"{MARKUP}\n\n---\n\n    - {MARKUP}")
    encounters.rename_side(made.encounter, "foes", MARKUP)
    encounters.add_zone(made.encounter, {"name": MARKUP, "squares": [[1, 1]]})
    tokens = parsed(empty_library, "encounters", made.encounter)
    assert sum(MARKUP in text for text in texts(tokens)) == 8
    assert {part.type for token in tokens for part in token.children or ()} == {"text", "strong_open", "strong_close"}
    assert not {token.type for token in tokens} & {"hr", "code_block", "html_block", "ordered_list_open"}


@pytest.mark.parametrize("notes", [True, False])
def test_a_hidden_zone_goes_with_the_private_notes(empty_library, notes):
    id = campaign(empty_library).encounter
    Encounters(empty_library).add_zone(id, {"name": "Pit", "squares": [[1, 1]], "hidden": True})
    assert ("Zones" in texts(parsed(empty_library, "encounters", id, notes=notes))) == notes
