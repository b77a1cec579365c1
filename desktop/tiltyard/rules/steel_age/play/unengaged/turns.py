"""Turns in the Opening and Closing phases."""

from typing import Any

from tiltyard.rules.core.engine.guards import is_off_guard
from tiltyard.rules.core.engine.questions import Choice, Coverage, Destination, Option
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.space import aiming
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.melee.restraint import break_free, may_struggle
from tiltyard.rules.steel_age.play.movement import destinations, pace, reveal_engaged
from tiltyard.rules.steel_age.play.rout import flee
from tiltyard.rules.steel_age.play.state import CLOSING, OPENING, PHASES, Battle, Fighter
from tiltyard.rules.steel_age.play.unengaged import actions, offers, orders
from tiltyard.rules.steel_age.tactics.turns import choose_action


class Turn(Choice[Action]):
    answers = Action
    prefilled = False

    def __init__(self, battle: Battle, fighter: Fighter) -> None:
        super().__init__(fighter.id, battle.phase)
        self.battle, self.fighter = battle, fighter

    def other_names(self) -> dict[str, dict[str, str]]:
        return {"withdraw": {"do": "move"}, "flee": {"do": "move"}} if self.fighter.nerve else {}

    def options(self) -> list[Option[Action]]:
        return offers.options(self.battle, self.fighter)

    def overview(self) -> list[Option[Action]]:
        return offers.options(self.battle, self.fighter, is_overview=True)

    def problem(self, answer: Action) -> str:
        return actions.problem(self.battle, self.fighter, answer)

    def describe(self, answer: Action) -> str:
        return offers.describe(self.battle, self.fighter, answer)

    def default(self) -> Action:
        return self.advice() if self.fighter.nerve else self.settled() or Action()

    def advice(self) -> Action:
        return self.settled() or choose_action(self.battle, self.fighter).answer

    def reason(self) -> str:
        return "as ordered" if self.settled() else choose_action(self.battle, self.fighter).why

    def settled(self) -> Action | None:
        return orders.next_action(self.battle, self.fighter)

    def coverage(self, answer: Action) -> Coverage | None:
        use = offers.use_in(self.fighter, answer)
        return aiming.coverage(self.battle.space, self.fighter, *use) if use else None

    def with_stunt(self, stunt: Any, target: str) -> Action:
        return Action(do="stunt", stunt=stunt, target=target)

    def destinations(self) -> dict[Square, Destination[Action]]:
        if self.fighter.prone:
            return {}
        return destinations(self.battle, self.fighter, pace(self.battle, self.fighter), Action())


def begin_opening(battle: Battle, table: Table) -> None:
    _begin_turns(battle, table, OPENING)
    for fighter in battle.in_order():
        if fighter.unaware and fighter.standing:
            table.tell("oblivious", fighter)


def begin_closing(battle: Battle, table: Table) -> None:
    for fighter in battle.in_order():
        fighter.this_round.waited = False
    _begin_turns(battle, table, CLOSING)


def _begin_turns(battle: Battle, table: Table, phase: str) -> None:
    battle.phase, battle.to_act = phase, battle.order.copy()
    reveal_engaged(battle, battle.combatants.values())
    if _next_to_act(battle):
        table.tell("phase", name=PHASES[phase])
    battle.then(take_turn)


def has_turn(battle: Battle, fighter: Fighter) -> bool:
    """Return whether they act in this phase: the unengaged, the Routed to flee, the Restrained to struggle.

    A mount has no turn while it is ridden, nor has a guard who stands still and suspects nothing.
    """
    if fighter.restrained:
        is_free_to_act = battle.phase == CLOSING and may_struggle(battle, fighter)
    else:
        is_free_to_act = not battle.space.is_engaged(fighter) or (fighter.nerve == "routed" and not fighter.prone)
    if not is_free_to_act or fighter.unaware or fighter.this_round.disengaged:
        return False
    if battle.space.watching and _stands_watch(battle, fighter):
        return False
    return fighter.standing and not battle.space.is_ridden(fighter)


def _stands_watch(battle: Battle, fighter: Fighter) -> bool:
    has_something_to_do = fighter.player or fighter.patrol or fighter.orders or fighter.nerve or fighter.restrained
    return is_off_guard(battle, fighter.side) and not has_something_to_do


def _next_to_act(battle: Battle) -> Fighter | None:
    for who in battle.to_act:
        if has_turn(battle, fighter := battle.combatants[who]):
            return fighter
    return None


def take_turn(battle: Battle, table: Table) -> None:
    """Play the next turn of the phase. Who is Engaged is judged as each place comes up."""
    fighter = _next_to_act(battle)
    if fighter is None:
        battle.to_act.clear()
        return
    is_free = not fighter.restrained and fighter.nerve != "routed"
    action = table.choose("Turn", Turn(battle, fighter)) if is_free else None

    del battle.to_act[: battle.to_act.index(fighter.id) + 1]
    battle.then(take_turn)
    if action is None:
        battle.then(break_free if fighter.restrained else flee, fighter.id)
        return
    if fighter.orders and not orders.orders_continue(battle, fighter, action):
        fighter.orders = None
    actions.perform(battle, table, fighter, action)
