"""Ties. A strong fighter may make a Bind of one; otherwise both blows land, and a weapon may break."""

from tiltyard.rules.core.engine.questions import Decide, Decision, Option
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.pendragon.catalog.gear import NATURAL
from tiltyard.rules.pendragon.play import weapons
from tiltyard.rules.pendragon.play.actions import action_against
from tiltyard.rules.pendragon.play.d20 import opposed_attempts, roll_attempts
from tiltyard.rules.pendragon.play.exchange import break_on_tie
from tiltyard.rules.pendragon.play.pairing import weapon_in_play
from tiltyard.rules.pendragon.play.state import DROPPED, OUTCOME, Battle, Knight

BIND = "bind"


class BindOrStrike(Decide):
    shows_title = True

    def __init__(self, knight: Knight, foe: Knight) -> None:
        super().__init__(knight.id, BIND, foe.id)
        self.knight, self.foe = knight, foe

    def options(self) -> list[Option[Decision]]:
        hint = "No damage either way. Opposed STR: a clear lead disarms the loser, whoever that is."
        return [
            Option("Trade blows", Decision("damage"), hint="Both deal damage, against shield or parry.", key="T"),
            Option("Bind", Decision(BIND), hint=hint, key="B"),
        ]

    def default(self) -> Decision:
        return Decision(BIND if self.knight.turn.do == BIND else "damage")

    def advice(self) -> Decision:
        return Decision(BIND) if self.knight.stats.strength > self.foe.stats.strength else self.default()


def settle_ties(battle: Battle, table: Table) -> None:
    ties = [(battle.combatants[one], battle.combatants[other]) for one, other in battle.ties]
    choices = [BindOrStrike(a, b) for tie in ties for a, b in (tie, tie[::-1]) if _can_bind(battle, a, b)]
    answers = table.choose_all("A tie: Bind, or trade blows?", choices)
    bound = [{choice.who, choice.vs} for choice, answer in zip(choices, answers, strict=True) if answer.do == BIND]
    for one, other in ties:
        if {one.id, other.id} in bound:
            battle.binds.append((one.id, other.id))
        else:
            break_on_tie(one, other)
    battle.blows = [each for each in battle.blows if {each.who, each.vs} not in bound]
    battle.ties = []


def _can_bind(battle: Battle, knight: Knight, foe: Knight) -> bool:
    weapons = (weapon_in_play(a, b, action_against(a, b)) for a, b in ((knight, foe), (foe, knight)))
    return knight.stats.strength >= battle.rules.bind_str and all(each and each.family != NATURAL for each in weapons)


def roll_binds(battle: Battle, table: Table) -> None:
    contests = [opposed_attempts(battle, battle.find(one), battle.find(other), "str") for one, other in battle.binds]
    roll_attempts(table, "Bind", [made for contest in contests for made in contest])
    for contest in contests:
        winner, loser = sorted(contest, key=lambda each: -each.result.score)
        disarms = winner.result.score - loser.result.score >= max(1, battle.rules.lead)
        table.tell("bind-won" if disarms else "bind-level", winner.knight, loser.knight, *winner.sums, *loser.sums)
        if disarms:
            weapons.mark_for_loss(loser.knight, DROPPED)
    battle.binds, battle.phase = [], OUTCOME
