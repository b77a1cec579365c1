from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from tests.support.aquila import AQUILA, pair, ready
from tests.support.random_fights import RandomTable, random_edit, random_lineup
from tiltyard.errors import TiltyardError
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.turns import Turn
from tiltyard.rules.core.display.narration import narrate
from tiltyard.rules.core.engine.lineup import Entrant, Faction, Lineup
from tiltyard.rules.core.engine.running import apply_edit, run_step
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.space import hexes
from tiltyard.services.fight.fights import Fights

SEEDS = range(20)


def duel(**now):
    entrants = [Entrant(name, name, name, loadout={"weapons": [{"name": "Sword"}]}, now=now) for name in "AB"]
    return Lineup([Faction(name, name) for name in "AB"], entrants)


def test_a_fight_with_no_map_is_given_bare_hexes():
    one, other = start_fight(AQUILA.combat, duel()).in_order()
    assert (hexes.distance(one.at, other.at), one.facing, other.facing) == (6, "e", "w")


def test_a_players_strike_asks_for_one_roll_and_none_of_the_physics(empty_library):
    lineup = duel(player=True)
    lineup.board = ready(pair()).board
    lineup.entrants[0].at, lineup.entrants[1].at = (1, 1), (2, 1)
    session = Fights(empty_library, Random(0)).start(AQUILA, "Duel", lineup)
    session.give(session.sheet.rows[0].key, Action("cut", "B"))
    session.resolve()
    assert [(row.label, row.typed) for row in session.sheet.rows] == [("To hit", True)]


def test_the_forecast_gives_the_odds_of_a_strike_and_of_a_close():
    fight = ready(pair(b={"armor": ["Full plate"]}))
    turn = Turn(fight, fight.find("A"))
    assert AQUILA.combat.forecast(fight, turn, Action("thrust", "B")) == "Hits 50%; 4% of hits on armor find a gap"
    assert AQUILA.combat.forecast(fight, turn, Action("close", "B")) == "Succeeds 35%"


@pytest.mark.parametrize("seed", SEEDS)
def test_any_edit_at_any_step_leaves_a_fight_that_makes_sense(seed):
    rng = Random(seed)
    fight, table = start_fight(AQUILA.combat, random_lineup(rng, system=AQUILA)), RandomTable(rng)
    for _ in range(120):
        if rng.random() < 0.15:
            with suppress(TiltyardError):
                apply_edit(AQUILA.combat, edited := deepcopy(fight), random_edit(rng, fight), table)
                fight = edited
        run_step(AQUILA.combat, fight, table)
        standing = [each for each in fight.in_order() if each.standing]
        assert len({each.at for each in standing}) == len(standing)
        for each in fight.in_order():
            assert each.facing in hexes.FACINGS
            assert min(each.points, each.held) >= 0
            assert not each.grip or hexes.distance(each.at, fight.find(each.grip).at) == 1
    assert all(AQUILA.combat.diagram(fight, each).regions for each in fight.in_order())
    assert all(narrate(AQUILA.combat, fight, event).text for event in table.events)
