import pytest

from tiltyard.errors import TiltyardError
from tiltyard.rules.registry import DEFAULT_SYSTEM as GAME
from tiltyard.services import starter
from tiltyard.services.encounter import Encounters
from tiltyard.services.opening import open_library
from tiltyard.services.starter_files import starter_id

GUARD = '[[creatures]]\nname = "Guard"\n'
GATE = GUARD + '[[encounters]]\nname = "Gate"\n'
WATCH = GATE + 'sides = [{ name = "Watch" }]\n'


@pytest.fixture
def source(tmp_path, monkeypatch):
    """The only starter file."""
    (tmp_path / GAME.key).mkdir()
    monkeypatch.setattr(starter, "resource_folder", lambda name: tmp_path)
    return tmp_path / GAME.key / "town.toml"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[[creatures]\n", "line 1"),
        ('[[cretures]]\nname = "Guard"', "cretures"),
        ("[[creatures]]\nmelee = 1", "'name' is missing"),
        (GUARD + GUARD, "two creatures are called “Guard”"),
        (GUARD + "health = 0", "Guard: .*from 1 to 999"),
        (GUARD + "helth = 5", "Guard: .*helth"),
        (GUARD + 'loadout = { armor = "Mail" }', "Guard: .*Mail"),
        (GATE, "Gate: 'sides' is missing"),
        (WATCH + 'rows = [{ creature = "Guard", side = "Thieves" }]', "Gate: .*Thieves"),
        (WATCH + 'rows = [{ creature = "Guard", side = "Watch", at = [99, 0] }]', "Gate: .*off the map"),
        (WATCH + 'rows = [{ creature = "Guard", side = "Watch", mood = "bored" }]', "Gate: .*mood"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_none_of_the_content_goes_in(source, tmp_path, text, reason):
    source.write_text(text, encoding="utf-8")
    with pytest.raises(TiltyardError, match=rf"town\.toml.*{reason}"):
        open_library(tmp_path / "library")
    source.write_text('[[creatures]]\nname = "Mended"')
    with open_library(tmp_path / "library") as library:
        assert list(library.entries.names(GAME, "creatures").values()) == ["Mended"]


def test_starter_content_is_no_undo_and_what_the_gm_removes_stays_removed(source, tmp_path):
    source.write_text(GUARD)
    guard = starter_id(GAME, "creatures", "Guard")
    with open_library(tmp_path / "library") as library:
        assert library.undo_label is None
        library.entries.delete(guard)
        library.entries.purge(guard)
    with open_library(tmp_path / "library") as library:
        assert library.entries.find(guard) is None


def test_an_encounter_has_zones_by_their_squares_or_by_who_is_in_them(source, tmp_path):
    rows = 'rows = [{ creature = "Guard", side = "Watch" }]\n'
    mapped = WATCH + rows + 'zones = [{ name = "Fire", squares = [[1, 1, 2, 1], [5, 5]] }]\n'
    mapless = '[[encounters]]\nname = "Inn"\nmap = false\nsides = [{ name = "Watch" }]\n' + rows
    source.write_text(mapped + mapless + 'zones = [{ name = "Smoke", caught = ["Guard"] }]')
    with open_library(tmp_path / "library") as library:
        gate, inn = (Encounters(library).plan(starter_id(GAME, "encounters", name)) for name in ("Gate", "Inn"))
    assert gate.zones[0]["squares"] == [[1, 1], [2, 1], [5, 5]]
    assert inn.zones[0]["caught"] == [inn.rows[0].id]
