"""Setting a fight up, and the edits that every game has."""

from dataclasses import asdict, replace

import pytest

from tests.support.skirmish import SYSTEM, ann, being, bo, cy, di, edit, fighter, opening, play, refusal
from tiltyard.errors import TiltyardError
from tiltyard.rules.core.edits.combatant_edits import ClearModifiers, Engage, UseTrait
from tiltyard.rules.core.edits.fates import Capture
from tiltyard.rules.core.edits.fight_edits import CallUp, Reinforce
from tiltyard.rules.core.engine.fight import Combatant
from tiltyard.rules.core.engine.joining import call_up, enlist, spread_out
from tiltyard.rules.core.engine.lineup import Entrant, Faction, Lineup
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.space.board import Board, Bounds

APART = [ann(), bo((8, 0))]
KEEN = {"name": "Keen", "uses": 1, "effects": [{"on": "clash"}]}


def mustered(*entrants, size=5, fogged=False, **side):
    sides = [Faction("a", "Ours", **side), Faction("b", "Theirs")]
    return start_fight(SYSTEM.combat, Lineup(sides, list(entrants), Board(Bounds(0, 0, size, size), fogged=fogged)))


def entrant(name="Ann", side="a", at=(0, 0), **more):
    return Entrant(name, name, side, at=at, **more)


@pytest.mark.parametrize(
    ("entrants", "side", "why"),
    [
        ([entrant(reserve=True)], {}, "nobody to fight"),
        ([entrant(facing="up")], {}, "Ann.*facing"),
        ([entrant(side="z")], {}, "no side called"),
        ([entrant(), entrant(at=(1, 0))], {}, "in the fight twice"),
        ([entrant(reserve=True), entrant()], {}, "in the fight twice"),
        ([entrant(at=None)], {}, "has no square"),
        ([entrant(at=(5, 0))], {}, "off the map"),
        ([entrant(), entrant("Bo")], {}, "both at"),
        ([entrant(), entrant("Bo", "b", (1, 0))], {"leader": "Bo"}, "not on that side"),
        ([entrant()], {"stances": {"b": "sulky"}}, "sulky"),
        ([entrant()], {"stances": {"z": "allied"}}, "no side called"),
        ([entrant()], {"values": {"cm": 99}}, "Ours"),
    ],
)
def test_a_line_up_that_makes_no_fight_is_refused_with_its_cause(entrants, side, why):
    with pytest.raises(TiltyardError, match=why):
        mustered(*entrants, **side)


def test_the_fallen_may_share_a_square():
    assert mustered(entrant(), entrant("Bo", now={"health": 0})).order == ["Ann", "Bo"]


def test_a_fight_on_a_fogged_map_begins_under_fog():
    assert (mustered(entrant(), fogged=True).fog.covered, mustered(entrant()).fog) == (True, None)


def test_a_newcomer_with_no_square_is_put_beside_their_own_side():
    fight = mustered(entrant("Bo", "b"), entrant(at=(4, 4)), entrant("Cy", at=None, reserve=True))
    call_up(fight, newcomer := fight.reserves[0])
    spread_out(fight, [newcomer])
    assert newcomer.at in {(3, 4), (4, 3)}


def test_a_full_map_has_no_room_for_a_newcomer():
    fight = mustered(entrant(), entrant("Cy", reserve=True), size=1)
    call_up(fight, newcomer := fight.reserves[0])
    with pytest.raises(TiltyardError, match="no room for Cy"):
        spread_out(fight, [newcomer])


@pytest.mark.parametrize(
    ("edits", "why"),
    [
        ([edit("change", who="Ann", values={"name": " "})], "needs a name"),
        ([edit("change", who="Ann", values=3)], "table of values"),
        ([edit("change", who="Zed", values={})], "nobody in this fight"),
        ([edit("modifier", who="Ann", on="luck")], "luck"),
        ([edit("modifier", who="Ann", vs="Zed")], "nobody in this fight"),
        ([edit("stance", side="a", other="a")], "two different sides"),
        ([edit("add-side", name="a")], "name of its own"),
        ([edit("add-side", name=" ")], "name of its own"),
        ([edit("add-side", name=f"Side {number}") for number in range(15)], "16 sides at most"),
        ([edit("call-up")], "no such reserve"),
        ([edit("open-door", door=1)], "no door number 1"),
        ([edit("use-trait", who="Ann", trait="Keen")], "no use of"),
        ([edit("capture", who="Bo")] * 2, "cannot be taken"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused_with_its_cause(edits, why):
    assert why in refusal(APART, edits)


@pytest.mark.parametrize(
    "made", [edit("open-door"), edit("lay-fog", everywhere=True), edit("place", who="Ann", at=[0, 0])]
)
def test_an_edit_of_the_map_needs_a_map(made):
    assert "map" in refusal([ann(None), bo(None)], [made])


def test_a_fight_may_have_16_sides():
    assert len(play(APART, [edit("add-side", name=f"Side {number}") for number in range(14)]).fight.sides) == 16


def test_an_edit_is_offered_only_where_it_would_do_something():
    plain = play([ann(now=being("escaped")), bo((8, 0))]).fight
    line_up = [ann(None, traits=[KEEN]), bo(None), di(None, reserve=True)]
    full = play(line_up, [edit("modifier", who="Ann", on="clash")]).fight
    edits = Engage(who="Ann"), ClearModifiers(who="Ann"), UseTrait(who="Ann"), Capture(who="Ann"), CallUp()
    assert [(each.is_offered(plain), each.is_offered(full)) for each in edits] == [(False, True)] * 5


@pytest.mark.parametrize(
    ("who", "at"), [("Ann", [0, 0]), ("Ann", [0, 1]), ("Cy", [0, 0])], ids=["their own", "the fallen's", "a body"]
)
def test_only_two_who_both_stand_cannot_be_put_on_one_square(who, at):
    out = play([ann(), cy(now=being("dead"))], [edit("place", who=who, at=at)])
    assert out.fight.find(who).at == tuple(at)


@pytest.mark.parametrize(
    ("made", "leader"),
    [
        (edit("change", who="Ann", values={"side": "b"}), ""),
        (edit("change", who="Ann", values={"fatigue": 1}), "Ann"),
        (edit("change", who="Cy", values={"side": "b"}), "Ann"),
        (edit("remove", who="Ann"), ""),
        (edit("remove", who="Cy"), "Ann"),
    ],
)
def test_a_side_loses_its_leader_only_when_the_leader_leaves_it(made, leader):
    assert play([*APART, cy((0, 8))], [made], sides={"a": {"leader": "Ann"}}).fight.sides["a"].leader == leader


def test_a_side_yields_only_those_of_its_own_who_stand():
    out = play([*APART, di((8, 1), now=being("dead"))], [edit("yield", side="b")])
    assert (out.ann.fate, out.bo.fate, out.di.fate) == ("", "surrendered", "")


def test_one_reserve_can_be_called_up_without_the_rest():
    line_up = [ann(), di((8, 0), reserve=True), fighter("Ed", "b", (8, 1), reserve=True)]
    assert play(line_up, [edit("call-up", who="Ed"), "Ed order 7"]).fight.order == ["Ann", "Ed"]


def test_an_obstruction_is_never_painted_under_someone():
    out = play(APART, [edit("paint", terrain=each, squares=[[0, 0], [1, 0]]) for each in ("obstructed", "lit")])
    assert out.fight.board.terrain == {"obstructed": [(1, 0)], "lit": [(0, 0), (1, 0)]}


def test_a_door_is_known_by_its_number_from_1():
    doors = {"door": [[3, 0, 3, 1]], "portcullis": [[5, 0, 5, 1]]}
    out = play(APART, [edit("open-door", door=2)], walls=doors)
    assert ([door.open for door in out.fight.board.doors], out.log[0].text) == ([False, True], "A portcullis opens.")


def test_nobody_is_put_off_the_map_or_set_against_themselves():
    assert "not on the map" in refusal(APART, [edit("place", who="Ann", at=[9, 0])], map={"width": 9, "height": 2})
    assert "takes two" in refusal([ann(None)], [edit("engage", who="Ann", target="Ann")])
    assert "cannot close with" in refusal([ann(None)], [opening("Ann", "move", target="Ann")])


def test_a_side_can_be_renamed_and_someone_given_a_place_in_the_order():
    edits = [edit("change-side", side="a", values={"name": "Ours"}), edit("reorder", who="Cy", place=2)]
    fight = play([*APART, cy((0, 8))], edits).fight
    assert (fight.sides["a"].name, fight.order) == ("Ours", ["Ann", "Cy", "Bo"])


@pytest.mark.parametrize(("line_up", "at"), [([ann()], [(4, 0), (5, 0)]), ([ann(None)], [None, None])])
def test_each_reinforcement_is_listed_after_the_last_and_has_a_square_only_on_a_map(line_up, at):
    fight = play(line_up).fight
    newcomers = [asdict(Entrant("", name, "a", at=[x, 0])) for name, x in (("Cy", 4), ("Di", 5))]
    Reinforce(entrants=tuple(newcomers)).apply(SYSTEM.combat, fight, Table())
    assert [(each.name, each.listed, each.at) for each in fight.in_order()[1:]] == [("Cy", 1, at[0]), ("Di", 2, at[1])]


def test_a_fight_holds_500_combatants_and_no_more():
    fight = mustered(entrant())
    fight.reserves += [Combatant(id=str(number)) for number in range(498)]
    enlist(fight, replace(fight.in_order()[0], id="last"), reserve=True)
    with pytest.raises(TiltyardError, match="500 combatants at most"):
        enlist(fight, Combatant(id="over", side="a"), reserve=True)


def test_fog_is_laid_and_once_all_lifted_is_gone():
    laid = edit("lay-fog", squares=[[1, 0]])
    fog = play(APART, [laid]).fight.fog
    assert [fog.hides((x, 0)) for x in range(3)] == [False, True, False]
    assert play(APART, [laid, edit("lift-fog", everywhere=True)]).fight.fog is None


def test_two_who_have_been_engaged_are_the_usual_distance_apart_when_parted():
    out = play([ann(None), bo(None)])
    out.fight.space.note_range(out.ann, out.bo, 120)
    for engaged in (True, False):
        out.fight.space.set_engaged(out.ann, out.bo, engaged)
    assert out.fight.space.distance(out.ann, out.bo) == 30


def test_a_change_of_scene_is_told():
    assert "Poor" in play(APART, [edit("setting", scene={"visibility": "poor"})]).log[0].text


def test_without_a_map_an_order_can_name_a_foe_but_no_square():
    out = play([ann(None), bo(None)])
    assert (out.fight.space.advance(out.ann, out.bo, 15).target, out.fight.space.advance(out.ann, (1, 1), 15)) == (
        "Bo",
        None,
    )
