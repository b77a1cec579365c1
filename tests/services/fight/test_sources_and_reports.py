from random import Random

import pytest

from tests.support.sessions import roll, start
from tests.support.skirmish import bo, fighter
from tiltyard.files.disk import FileError
from tiltyard.rules.core.edits.combatant_edits import Change
from tiltyard.rules.registry import DEFAULT_SYSTEM as SYSTEM
from tiltyard.services.encounter import FOES, Lineups
from tiltyard.services.fight import report, sources
from tiltyard.services.fight.fights import Fights
from tiltyard.services.library.report import report as listing
from tiltyard.services.starter import featured


def creature(library, name):
    return next(id for id, each in library.entries.names(SYSTEM, "creatures").items() if each == name)


def named(session, name):
    return next(each for each in session.fight.in_order() if each.name == name)


@pytest.fixture
def road(library):
    return Fights(library, Random(3)).start_encounter(featured(library, SYSTEM).id).session


def test_a_fight_never_changes_the_bestiary(library, road):
    before = listing(library, SYSTEM, "creatures")
    road.edit(Change(who=named(road, "Kest").id, values={"health": 1, "stats": {"health": 30}}))
    assert listing(library, SYSTEM, "creatures") == before
    assert library.undo_label is None


def test_a_paused_combatant_shows_that_its_source_has_changed_and_can_take_it(library, road):
    kest = named(road, "Kest").id
    road.edit(Change(who=kest, values={"health": 4}))
    assert sources.updates(library, road) == {}
    library.entries.update(creature(library, "Kest"), {"prowess": 5})
    assert (named(road, "Kest").stats.prowess, list(sources.updates(library, road))) == (1, [kest])
    road.edit(sources.updates(library, road)[kest])
    assert (named(road, "Kest").stats.prowess, named(road, "Kest").health) == (5, 4)
    assert sources.updates(library, road) == {}


def test_a_quick_fight_takes_counts_and_an_npc_made_on_the_spot(library):
    drover = sources.one_off(library, SYSTEM, "Drover", 1, FOES, {"health": 5}, {})
    session = Fights(library).start_quick(SYSTEM, {creature(library, "Bandit"): 2}, drover, []).session
    assert [each.name for each in session.fight.in_order()] == ["Bandit 1", "Bandit 2", "Drover"]
    assert len({each.at for each in session.fight.in_order()}) == 3
    assert "Drover" not in library.entries.names(SYSTEM, "creatures").values()


def test_reinforcements_roll_into_the_order(library, road):
    roll(road, 12, 11, 10, 4, 3, 2)
    side = named(road, "Kest").side
    road.edit(sources.reinforcement(Lineups(library).entrants(creature(library, "Bandit"), 1, side)))
    assert [row.name for row in road.sheet.rows] == ["Bandit"]
    roll(road, 8)
    assert road.fight.in_order()[3].name == "Bandit"


def test_the_markdown_log_has_every_sum_and_keeps_names_as_text(empty_library, tmp_path):
    session = start(empty_library, [fighter("*Ann* | <b>", "red", (0, 0)), bo()])
    roll(session, 9, 4)
    report.save_log(session, tmp_path / "log.md")
    text = (tmp_path / "log.md").read_text(encoding="utf-8")
    assert "\n## Round 1\n" in text
    assert r"  - \*Ann\* \| \<b\>, Opening Order: 9 on 2d6 + 0 Mind + 0 Command = 9" in text
    with pytest.raises(FileError, match="cannot be written"):
        report.save_log(session, tmp_path / "missing" / "log.md")
