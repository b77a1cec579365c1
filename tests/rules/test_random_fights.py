"""What must hold in every fight, whatever is answered and whatever the GM does."""

import pickle
from collections import Counter
from random import Random

import pytest
from msgspec import json

from tests.support.random_fights import SYSTEM, random_answer, random_edit, random_lineup
from tiltyard.errors import TiltyardError
from tiltyard.rules.core.display.narration import narrate
from tiltyard.rules.core.engine.ledger import LedgerTable, Unanswered, problem_with
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.engine.running import apply_edit, run_step
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.engine.table import AutoTable, RecordingTable


class Playing:
    """A random fight, played through a ledger as the window plays it, and checked at every step."""

    def __init__(self, seed):
        self.rng = Random(seed)
        self.fight = start_fight(SYSTEM.combat, random_lineup(self.rng))
        self.edit_rate = self.rng.choice((0, 0.05, 0.25))
        self.given = {}
        self.seen = Counter()

    def play(self, rounds):
        for _ in range(400 * rounds):
            if self.fight.round > rounds:
                return self.seen
            if self.rng.random() < self.edit_rate:
                self.edit()
            else:
                self.step()
        pytest.fail("the rounds never ended")

    def edit(self):
        edit, table, before = random_edit(self.rng, self.fight), RecordingTable(), pickle.dumps(self.fight)
        try:
            apply_edit(SYSTEM.combat, self.fight, edit, table)
        except TiltyardError:
            self.fight = pickle.loads(before)
            return
        self.seen[f"edit {edit.key}"] += 1
        self.look(table)

    def step(self):
        table, before = LedgerTable(self.fight, self.given), json.encode(self.fight)
        try:
            run_step(SYSTEM.combat, self.fight, table)
        except Unanswered as stop:
            for question in stop.needed:
                self.answer(question)
            assert json.encode(self.fight) == before, "a stopped step changed the fight"
            assert not table.events
            return
        table.close()
        self.look(table)

    def answer(self, question):
        self.seen[f"ask {question.ask}"] += 1
        if question.who in self.fight.combatants and question.ask not in ("trauma", "stray", "amount", "dice", "check"):
            assert self.fight.combatants[question.who].standing, f"someone fallen is asked for {question.ask}"
        if not isinstance(question, Roll):
            check_choice(question)
        answer = self.given[question.key] = random_answer(self.rng, question)
        assert not problem_with(question, answer)
        if isinstance(answer, dict):
            self.seen[f"do {answer.get('do')}"] += 1

    def look(self, table):
        for event in table.events:
            line = narrate(SYSTEM.combat, self.fight, event)
            assert line.text
            assert all(map(str, line.sums))
            self.seen[f"event {event.kind}"] += 1
        check_state(self.fight)


def check_choice(choice):
    assert any(not option.problem for option in choice.options())
    for answer in (choice.advice(), choice.default(), *(each.answer for each in choice.destinations().values())):
        assert choice.problem(answer) == "", answer
    assert choice.describe(choice.advice())


def check_state(fight):
    assert fight.tasks
    assert sorted(fight.order) == sorted(fight.combatants)
    assert len(set(fight.to_act)) == len(fight.to_act)
    assert set(SYSTEM.combat.still_to_act(fight)) <= {each.id for each in fight.in_order() if each.standing}
    assert isinstance(SYSTEM.combat.ending(fight) + "".join(SYSTEM.combat.warnings(fight)), str)
    if fight.board:
        on_foot = [each for each in fight.in_order() if each.standing and not each.rides]
        squares = [square for each in on_foot for square in each.footprint.squares]
        assert len(set(squares)) == len(squares)
        assert all(map(fight.board.holds, squares))
    for fighter in fight.in_order():
        check_fighter(fight, fighter)


def check_fighter(fight, fighter):
    assert 0 <= SYSTEM.combat.card(fight, fighter).health <= fighter.stats.health
    assert all(0 <= count <= 9999 for count in (*fighter.ammo.values(), *fighter.uses.values()))
    assert 0 <= fighter.fatigue <= 999
    carrier = fight.combatants.get(fighter.rides or fighter.carried_by)
    assert fighter.size == (carrier if fighter.rides else fighter).stats.size
    if carrier:
        assert (fighter.at, fighter.facing) == (carrier.at, carrier.facing)
        assert carrier.standing or carrier.fate == fighter.fate == "escaped"
        assert fighter.standing == bool(fighter.rides and carrier.standing)
    for who in filter(None, (fighter.momentum, fighter.holding)):
        foe = fight.combatants[who]
        assert fighter.standing
        assert foe in fight.space.engaged(fighter)
        assert foe.momentum != fighter.id


@pytest.mark.parametrize("seed", range(40))
def test_a_random_fight_always_has_a_legal_way_on_and_keeps_its_invariants(seed):
    assert Playing(seed).play(rounds=4)["event round"] == 4


class CountingTable(AutoTable):
    healings = 0

    def tell(self, kind, *who, **facts):
        self.healings += kind in ("result-heal", "result-revive")


@pytest.mark.parametrize("seed", range(25))
def test_a_fight_left_to_tactics_comes_to_an_end(seed):
    rng = Random(seed)
    fight, table = start_fight(SYSTEM.combat, random_lineup(rng)), CountingTable(str(rng.random()))
    while not SYSTEM.combat.ending(fight) and fight.round < 2000 and table.healings < 100:
        run_step(SYSTEM.combat, fight, table)
    assert SYSTEM.combat.ending(fight) or table.healings >= 100  # something that heals without end can keep it going
