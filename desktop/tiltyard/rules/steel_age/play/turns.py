"""Turns in the Opening and Closing phases."""

from collections.abc import Iterable

from tiltyard.rules.core.engine.fight import agenda
from tiltyard.rules.core.engine.questions import Choice, Destination, Option
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.steel_age.play import actions, offers, orders
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.movement import destinations, pace
from tiltyard.rules.steel_age.play.restraint import break_free, may_struggle
from tiltyard.rules.steel_age.play.rout import flee
from tiltyard.rules.steel_age.play.state import CLOSING, OPENING, PHASES, Battle, Fighter
from tiltyard.rules.steel_age.tactics import turns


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

    def problem(self, answer: Action) -> str:
        return actions.problem(self.battle, self.fighter, answer)

    def describe(self, answer: Action) -> str:
        return offers.describe(self.battle, self.fighter, answer)

    def default(self) -> Action:
        return self.advice() if self.fighter.nerve else self.settled() or Action()

    def advice(self) -> Action:
        return self.settled() or turns.turn(self.battle, self.fighter)

    def settled(self) -> Action | None:
        return orders.next_action(self.battle, self.fighter) if self.fighter.orders else None

    def destinations(self) -> dict[Square, Destination[Action]]:
        if self.fighter.prone:
            return {}
        return destinations(self.battle, self.fighter, pace(self.battle, self.fighter), Action())


def begin_opening(battle: Battle, table: Table) -> None:
    _begin_turns(battle, table, OPENING)
    if table.listens:
        for fighter in battle.roster:
            if fighter.unaware and fighter.standing:
                table.tell("oblivious", fighter)


def begin_closing(battle: Battle, table: Table) -> None:
    for fighter in battle.roster:
        fighter.this_round.waited = False
    _begin_turns(battle, table, CLOSING)


def _begin_turns(battle: Battle, table: Table, phase: str) -> None:
    battle.phase, battle.to_act = phase, battle.order.copy()
    first = first_with_a_turn(battle, battle.order)
    if table.takes_advice:  # no GM will step in and free anyone, so those who have no turn are passed over at once
        del battle.to_act[: battle.order.index(first.id) if first else None]
    if battle.to_act:
        battle.tasks += _NEXT_TURN
    if first and table.listens:
        table.tell("phase", name=PHASES[phase])


def first_with_a_turn(battle: Battle, places: Iterable[str]) -> Fighter | None:
    """The unengaged have a turn. So do the Routed, to flee, and in Closing the Restrained, to struggle."""
    combatants, engagements = battle.combatants, battle.field.engagements
    for who in places:
        fighter = combatants[who]
        if not fighter.standing:
            continue
        if fighter.restrained:
            if battle.phase != CLOSING or not may_struggle(battle, fighter):
                continue
        elif engagements[fighter] and (fighter.nerve != "routed" or fighter.prone):
            continue
        if not (fighter.unaware or fighter.this_round.disengaged):
            return fighter
    return None


def take_turn(battle: Battle, table: Table) -> None:
    """Engagement is judged as each place comes up."""
    fighter = first_with_a_turn(battle, battle.to_act)
    if fighter is None:
        battle.to_act.clear()
        return
    action = None
    if not fighter.restrained and fighter.nerve != "routed":
        if table.takes_advice and not fighter.orders:
            action = turns.turn(battle, fighter)
        else:
            action = table.choose("Turn", Turn(battle, fighter))

    del battle.to_act[: battle.to_act.index(fighter.id) + 1]
    battle.tasks += _NEXT_TURN
    if action is None:
        battle.then(break_free if fighter.restrained else flee, fighter.id)
    else:
        if fighter.orders and not orders.still_stand(battle, fighter, action):
            fighter.orders = None
        actions.perform(battle, table, fighter, action)


_NEXT_TURN = agenda(take_turn)
