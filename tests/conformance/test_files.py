"""Every game's content travels in a `.tiltyard` file, and prints."""

import re
import shutil
from random import Random

import pytest

from tests.support.packs import lineup, paused
from tests.support.sessions import accept, log, state
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.services.fight.session import Session
from tiltyard.services.opening import open_library
from tiltyard.services.printing import compose
from tiltyard.services.printing.words import DOT
from tiltyard.services.sharing import export_pack, import_pack
from tiltyard.ui.printing import encounter_pages
from tiltyard.ui.printing.pdf import export_pdf
from tiltyard.ui.printing.text import SMALL


@pytest.fixture
def friend(empty_template, tmp_path):
    with open_library(shutil.copytree(empty_template, tmp_path / "friend")) as opened:
        yield opened


@pytest.fixture
def send(library, friend, system, tmp_path):
    def send(ids):
        export_pack(library, system, ids, tmp_path / "sent.tiltyard", party=True)
        return import_pack(friend, tmp_path / "sent.tiltyard")

    return send


def played_on(library, fight):
    """Where a fight stands after undoing, redoing and playing on with seeded dice."""
    session, seen = Session(library.store, fight, Random(2)), []
    for move in (Session.redo, Session.undo, Session.undo, *[accept] * 6):
        seen.append((state(session), log(session)))
        move(session)
    return seen


def test_each_starter_encounter_gives_the_same_fight_in_another_library(library, friend, send, encounters):
    assert send(encounters).added > len(encounters)
    for encounter in encounters:
        assert lineup(friend, encounter) == lineup(library, encounter)
    again = send(encounters)
    assert (again.added, again.updated) == (0, 0)


def test_a_paused_fight_goes_on_the_same_in_another_library(library, friend, send, encounters):
    fight = paused(library, encounters[0]).id
    send([fight])
    assert played_on(friend, fight) == played_on(library, fight)


def test_every_creature_has_a_card_and_a_place_on_its_encounters_sheet(library, system, encounters):
    creatures = library.entries.names(system, CREATURES)
    cards = compose(library, system, CREATURES, creatures).cards
    assert len(cards) == len(creatures)
    assert all(card.figures and card.tracks for card in cards)
    for encounter, sheet in zip(encounters, compose(library, system, "encounters", encounters).pages, strict=True):
        assert sum(len(side.rows) for side in sheet.sides) >= len(lineup(library, encounter)["entrants"])


def test_cards_of_every_kind_and_encounter_sheets_print(qapp, library, system, tmp_path):
    for kind in (*(each.key for each in system.catalog.kinds), "encounters"):
        if ids := library.entries.names(system, kind):
            pages = export_pdf(library, system, kind, ids, path := tmp_path / f"{kind}.pdf")
            assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) == pages > 0


def test_a_number_that_has_boxes_is_printed_nowhere_else(library, system, encounters):
    cards = compose(library, system, CREATURES, library.entries.names(system, CREATURES)).cards
    cards += [card for sheet in compose(library, system, "encounters", encounters).pages for card in sheet.cards]
    boxed = {each.label for each in system.combat.tracks.values()}
    for card in cards:
        phrases = [part for fact in card.facts if not fact.name for part in fact.text.split(DOT)]
        said = {each.rpartition("\N{NO-BREAK SPACE}")[0] for each in phrases} | {each.label for each in card.figures}
        assert not said & boxed


def test_no_heading_of_a_sheets_figures_breaks_in_mid_word(qapp, library, system, encounters):
    for sheet in compose(library, system, "encounters", encounters).pages:
        figures = [each for side in sheet.sides for tally in side.rows for each in tally.figures]
        labels = list(dict.fromkeys(each.label for each in figures))[: encounter_pages.MOST_COLUMNS]
        for label, (_, width) in encounter_pages._columns(labels, 520).items():
            assert max(map(SMALL.width, label.split())) <= width
