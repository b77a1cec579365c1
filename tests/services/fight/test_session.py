import pytest

from tests.support.sessions import accept, go_to, log, reopened, roll, start, state
from tests.support.skirmish import ann, bo, cy, di, over
from tiltyard.rules.core.edits.combatant_edits import Change, PlaceCombatant, Remove
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.services.fight.fights import Fights
from tiltyard.services.library import StoreError
from tiltyard.store.fights import FightQueries

PLAYER = {"player": True}


def values(session):
    return [row.answer and row.answer.value for row in session.sheet.rows]


def test_the_app_rolls_for_npcs_and_leaves_a_players_dice_blank(empty_library):
    session = start(empty_library, [ann(now=PLAYER), bo()])
    mine, theirs = values(session)
    assert mine is None
    assert theirs in range(2, 13)
    with pytest.raises(IllegalError, match="Ann's Opening Order"):
        session.resolve()


def test_a_half_filled_sheet_is_there_after_a_restart(empty_library):
    session = start(empty_library, [ann(now=PLAYER), bo(), cy(now=PLAYER)])
    session.give(session.sheet.rows[2].key, 11)
    assert values(reopened(empty_library, session)) == values(session) == [None, values(session)[1], 11]


@pytest.mark.parametrize("dice", [0, 1, 13, 7.0, True, "7"])
def test_an_impossible_die_is_refused_and_changes_nothing(empty_library, dice):
    session = start(empty_library, [ann(now=PLAYER), bo()])
    with pytest.raises(IllegalError, match="2d6 cannot roll"):
        session.give(session.sheet.rows[0].key, dice)
    assert values(session)[0] is None


def test_an_illegal_move_is_refused_by_name(empty_library):
    session = start(empty_library, [ann(now=PLAYER), bo((9, 0))])
    roll(session, 12, 2)
    with pytest.raises(IllegalError, match="costs 20′, and Ann has 15′"):
        session.give(session.sheet.rows[0].key, Action(do="move", path=((1, 0), (2, 0), (3, 0), (4, 0))))


def test_undo_shows_the_sheet_again_with_its_dice(empty_library):
    session = start(empty_library, [ann(), bo()])
    roll(session, 9, 4)
    assert session.undo_label == "Opening Order"
    session.undo()
    assert (session.sheet.title, values(session), session.redo_label) == ("Opening Order", [9, 4], "Opening Order")


def test_undoing_a_death_after_a_restart_restores_order_conditions_and_momentum(empty_library):
    session = start(empty_library, [ann(now=over("Bo")), bo(now=over("Cy", health=1)), cy()])
    roll(session, 12, 8, 4)
    go_to(session, "Press attacks")
    roll(session, 12, 2)
    before = state(session)
    roll(session, 2)
    assert session.fight.combatants["Bo"].dead
    assert not session.fight.combatants["Ann"].momentum

    session = reopened(empty_library, session)
    session.undo()
    assert state(session) == before
    assert [each.momentum for each in session.fight.in_order()] == ["Bo", "Cy", ""]


def test_stepping_back_and_forward_over_aftermath_applies_it_once(empty_library):
    session = start(empty_library, [ann(now=over("Bo")), bo(armor=20)])
    go_to(session, "Press attacks")
    roll(session, 10)
    roll(session, 3)
    for again in (session.redo, session.resolve, session.redo):
        assert (session.fight.round, session.fight.combatants["Bo"].fatigue) == (2, 1)
        session.undo()
        assert (session.fight.round, session.fight.combatants["Bo"].fatigue) == (1, 0)
        again()


def test_defenses_are_typed_together_and_a_cancelled_one_is_dropped(empty_library):
    session = start(empty_library, [ann(now=over("Bo")), bo(now=over("Cy"), armor=20), cy(now=PLAYER)])
    roll(session, 12, 8, 4)
    go_to(session, "Press attacks")
    roll(session, 11, 6)
    assert [(row.name, row.ahead) for row in session.sheet.rows] == [("Bo", False), ("Cy", True)]
    roll(session, 2, 3)
    assert "Bo's Press is cancelled." in log(session)
    assert session.fight.combatants["Cy"].fatigue == 0


def test_playing_on_stops_for_a_players_decision_and_never_makes_it(empty_library):
    session = start(empty_library, [ann(now=PLAYER), bo((9, 0)), di((9, 2))])
    for row, dice in zip(session.sheet.rows, (2, 12, 11), strict=True):
        session.give(row.key, dice)
    session.play_on()
    assert (session.sheet.choice.who, values(session)) == ("Ann", [None])
    assert session.fight.combatants["Bo"].at != (9, 0)
    with pytest.raises(IllegalError):
        session.play_on()


def test_playing_on_is_one_undo(empty_library):
    session = start(empty_library, [ann(), bo((9, 0))])
    before = state(session)
    session.play_on()
    assert session.fight.round == 2
    session.undo()
    assert state(session) == before


def test_npcs_act_to_the_end_of_the_phase_and_leave_a_players_targets_alone(empty_library):
    session = start(empty_library, [ann(now=PLAYER), bo((4, 0)), di((9, 2))])
    roll(session, 2, 12, 11)
    session.let_npcs_act()
    assert session.sheet.title == "Targets"
    with pytest.raises(IllegalError, match="Ann's target is the player's"):
        session.let_npcs_act()


def test_a_players_trauma_check_stops_play_even_when_the_app_rolls_for_them(empty_library):
    session = start(empty_library, [ann(now={"player": True, "dice": "app", "health": 1}), bo(now=over("Ann"))])
    go_to(session, "Press attacks")
    roll(session, 8)
    session.give(session.sheet.rows[0].key, 6)
    session.play_on()
    assert (session.sheet.title, values(session)) == ("Trauma Check", [None])
    assert "or less survives" in session.sheet.rows[0].question.goal


def test_an_archer_keeps_shooting_without_being_asked(empty_library):
    archer = ann(now=PLAYER, missile={"lethality": 0})
    session = start(empty_library, [archer, bo((20, 0), armor=20, tactic="hold")])
    roll(session, 12, 2)
    session.give(session.sheet.rows[0].key, Action(do="release", target="Bo", repeat=True))
    session.resolve()
    for number in (1, 2, 3):
        assert (session.fight.round, session.sheet.title) == (number, "Shot")
        session.roll()
        while session.fight.round == number:
            session.play_on()


def test_a_round_that_asks_nothing_still_waits_for_the_gm(empty_library):
    asleep = {"conditions": ["unaware"]}
    session = start(empty_library, [ann(now=asleep), bo((5, 0), now=asleep)])
    session.resolve()
    assert (session.fight.round, session.sheet.title) == (2, "End of round 2")
    session.resolve()
    assert (session.fight.round, session.undo_label) == (3, "End of round 2")


def test_an_edit_in_mid_sheet_keeps_the_dice_and_changes_their_sum(empty_library):
    session = start(empty_library, [ann(now=PLAYER), bo()])
    session.give(session.sheet.rows[0].key, 8)
    before = sum(session.sheet.rows[0].question.terms.values())
    session.edit(Change(who="Ann", values={"fatigue": 2}))
    assert (values(session)[0], sum(session.sheet.rows[0].question.terms.values())) == (8, before - 2)


def test_a_refused_edit_takes_the_others_of_its_group_with_it(empty_library):
    session = start(empty_library, [ann(), bo()])
    before = state(session)
    with pytest.raises(IllegalError, match="already stands"):
        session.edit(PlaceCombatant(who="Ann", at=(5, 5)), PlaceCombatant(who="Bo", at=(5, 5)))
    assert (state(session), session.undo_label) == (before, "")


def test_removing_whoever_is_acting_skips_nobody(empty_library):
    session = start(empty_library, [ann(), bo((9, 0)), cy((0, 9))])
    roll(session, 12, 8, 4)
    session.edit(Remove(who="Ann"))
    assert session.sheet.choice.who == "Bo"
    session.undo()
    assert (session.sheet.choice.who, session.fight.order) == ("Ann", ["Ann", "Bo", "Cy"])


def test_going_back_to_a_line_of_the_log_can_be_undone(empty_library):
    session = start(empty_library, [ann(), bo((9, 0))])
    session.play_on()
    later = state(session)
    session.go_back(session.revisions[2])
    assert (session.fight.round, session.sheet.title) == (1, "Turn")
    session.undo()
    assert state(session) == later


@pytest.mark.parametrize("failure", [StoreError("the disk is full"), ZeroDivisionError()])
def test_a_failure_leaves_the_fight_at_its_last_saved_answer(empty_library, monkeypatch, failure):
    session = start(empty_library, [ann(), bo()])
    before, dice = state(session), values(session)

    def fail(*arguments, **keywords):
        raise failure

    with monkeypatch.context() as patch, pytest.raises(type(failure)):
        patch.setattr(FightQueries, "save_state", fail)
        session.resolve()
    assert (state(session), values(session), session.undo_label) == (before, dice, "")
    assert state(reopened(empty_library, session)) == before
    accept(session)
    assert session.undo_label == "Opening Order"


def test_a_finished_fight_can_be_read_and_not_changed(empty_library):
    session = start(empty_library, [ann(), bo()])
    session.resolve()
    session.set_finished(True)
    again = reopened(empty_library, session)
    assert log(again) == log(session)
    with pytest.raises(IllegalError, match="is over"):
        again.undo()


def test_starting_a_fight_leaves_the_others_and_a_deleted_one_can_come_back(empty_library):
    first = start(empty_library, [ann(), bo()])
    first.resolve()
    second = start(empty_library, [ann(), bo()])
    fights = Fights(empty_library)
    removed = fights.remove(first.id)
    assert [each.id for each in fights.headings()] == [second.id]
    fights.put(removed)
    assert (state(fights.open(first.id)), fights.open(first.id).undo_label) == (state(first), "Opening Order")
