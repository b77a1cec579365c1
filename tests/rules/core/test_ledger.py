"""The table that answers from what has been given."""

import pytest

from tiltyard.rules.core.engine.dice import Dice
from tiltyard.rules.core.engine.fight import Fight
from tiltyard.rules.core.engine.ledger import LedgerTable, Unanswered
from tiltyard.rules.core.engine.questions import Roll


def attack():
    return Roll("Ann", "attack", "Bo", {}, Dice(2, 6))


def test_a_question_that_comes_again_has_the_next_key_even_when_asked_ahead():
    with pytest.raises(Unanswered) as stop:
        LedgerTable(Fight(rules=None, scene=None, phase="melee"), {}).roll("Attacks", [attack()], lambda: [attack()])
    assert [each.key for each in (*stop.value.needed, *stop.value.ahead)] == [
        f"1/melee/Ann/attack/Bo/{n}" for n in "01"
    ]


def test_a_step_keeps_the_answers_that_it_used_and_the_title_that_asked_for_them():
    table = LedgerTable(Fight(rules=None, scene=None), {"1//Ann/attack/Bo/0": 9, "1//Ann/attack/Bo/1": 4})
    table.roll("Attacks", [attack()])
    table.roll("Nothing", [])
    assert (table.title, table.used) == ("Attacks", {"1//Ann/attack/Bo/0": 9})
