"""Using up traits and the GM's modifiers."""

import pytest

from tests.support.skirmish import ann, bo, edit, play, tie
from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.fight import Combatant
from tiltyard.rules.core.engine.table import RecordingTable
from tiltyard.rules.core.schema.traits import Effect, Modifier, Trait
from tiltyard.rules.steel_age.play import totals


def clash_terms(owner, **terms):
    modifiers.add(owner, "clash", True, Combatant(id="Bo"), terms, lambda when: False)
    return terms


@pytest.mark.parametrize(
    ("modifier", "spent"),
    [
        (Modifier("Luck", "clash", 1), True),
        (Modifier("Luck", "rolls", 1, vs="Bo"), True),
        (Modifier("Luck", "clash", 1, vs="Di"), False),
        (Modifier("Luck", "attack", 1), False),
        (Modifier("Luck", "clash", 1, rounds=1), False),
    ],
)
def test_a_one_off_modifier_is_spent_only_by_a_sum_that_it_was_part_of(modifier, spent):
    owner = Combatant(modifiers=(modifier,))
    modifiers.spend(owner, clash_terms(owner, Luck=1))
    assert (owner.modifiers == ()) == spent


@pytest.mark.parametrize(("on", "left"), [("clash", 0), ("damage", 1)])
def test_a_limited_trait_that_shares_a_terms_label_is_spent_only_when_it_counts(on, left):
    owner = Combatant(traits=(Trait("Reach", (Effect(2, on),), uses=1),), uses={"Reach": 1})
    modifiers.spend(owner, terms := clash_terms(owner, Reach=1, Melee=1))
    assert (owner.uses["Reach"], list(terms.items())) == (left, [("Reach", 3 - 2 * left), ("Melee", 1)])


def test_a_modifier_called_brace_does_not_use_up_the_action():
    fight = play([ann(), bo()], [edit("modifier", who="Ann", name="Brace", on="shot", rounds=9), *tie()]).fight
    archer = fight.find("Ann")
    archer.this_round.braced = True
    totals.spend(archer, roll := totals.roll_of(fight, archer, "shot", None, {}))
    assert (roll.terms, archer.this_round.braced) == ({"Brace": 1}, True)


def test_a_second_roll_keeps_the_lasting_part_of_a_modifier_that_shares_a_one_offs_name():
    terms = clash_terms(Combatant(modifiers=[Modifier("Luck", "clash", 1), Modifier("Luck", "clash", 2, 3)]))
    modifiers.withhold(terms)
    assert terms == {"Luck": 2}


def test_a_modifier_is_said_to_end_after_its_last_round():
    owner, table, told = Combatant(modifiers=[Modifier("Mud", "rolls", -1, 2)]), RecordingTable(), []
    for _ in range(3):
        modifiers.expire(owner, table)
        told.append(len(table.events))
    assert told == [0, 1, 1]


def test_a_modifiers_badge_and_its_line_say_how_long_it_lasts():
    out = play([ann()], [edit("modifier", who="Ann", rounds=rounds) for rounds in (None, 1, 3)])
    for line, lasts in zip(out.log, ("once", "this round", "for 3 rounds"), strict=False):
        assert lasts in line.text
    assert [each[:2] for each in modifiers.badges(out.ann, {"rolls": "Rolls"})] == [
        ("Situation +1", "Rolls, once."), ("Situation +1, 2 rounds", "Rolls, for 2 rounds."),
    ]  # fmt: skip


@pytest.mark.parametrize(("health", "reminders"), [(6, 0), (5, 1)])
def test_a_reminder_comes_at_exactly_its_share_of_health(health, reminders):
    table = RecordingTable()
    modifiers.remind(Combatant(traits=(Trait("Coward", reminder="Runs.", at_health=50),)), table, 1, health, 10)
    assert len(table.events) == reminders
