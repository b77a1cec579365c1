"""The choices that follow a hit: the target's Reaction, and how the attacker spends the Injury."""

import re

from tiltyard.rules.core.engine.odds import percent
from tiltyard.rules.core.engine.questions import Choice, Decide, Decision, Option
from tiltyard.rules.core.errors import unknown
from tiltyard.rules.reclaimers import odds
from tiltyard.rules.reclaimers.play import totals
from tiltyard.rules.reclaimers.play.answers import Spending
from tiltyard.rules.reclaimers.play.injuries import EFFECTS, KILL_COST, WOUND_COST, costliest_effect, problem_inflicting
from tiltyard.rules.reclaimers.play.state import Battle, Fighter
from tiltyard.rules.reclaimers.tactics import replies

NONE = "none"

# A scenario may name an effect by any of these words, as in "on fire" or "one arm lost".
_WORDS = {
    "hindered": ("1", "attack", "attacks", "penalty", "hinder"),
    "drop": ("dropped", "disarm", "disarmed"),
    "fire": ("burn", "burning"),
    "stunned": ("stun",),
    "slowed": ("slow",),
    "destroyed": ("destroy", "maim", "maimed", "part"),
    "no-remains": ("remains", "obliterated"),
    "dead": ("death", "kill", "killed"),
}


class ReactionChoice(Decide):
    def __init__(self, battle: Battle, defender: Fighter, attacker: Fighter) -> None:
        super().__init__(defender.id, "reaction", attacker.id)
        self._battle, self._defender, self._attacker = battle, defender, attacker
        self._ways = ["avoid", "parry"] if battle.blow.weapon.kind == "melee" else ["avoid"]

    def options(self) -> list[Option[Decision]]:
        spends = f"Spends a Reaction even if it fails. Reactions left: {self._defender.reactions}."
        no_parry = "" if "parry" in self._ways else "only a melee attack can be met with a parry"
        return [
            Option("Take the hit", Decision(NONE), hint="Keeps the Reaction for later.", key="T"),
            Option("Avoid", Decision("avoid"), hint=spends, key="A"),
            Option("Parry", Decision("parry"), hint=spends, problem=no_parry, key="P"),
        ]

    def advice(self) -> Decision:
        return Decision(replies.reaction(self._battle, self._defender, self._attacker, self._ways))

    def forecast(self, answer: Decision) -> str:
        battle, blow = self._battle, self._battle.blow
        hit = totals.hit_result(battle, self._attacker, self._defender, blow)
        left_out = odds.left_out(self._attacker, blow)
        stake = (
            "" if not blow.deals_damage else f"The hit would be {hit.dealt} Damage, {hit.inflicted} Injury{left_out}."
        )
        if answer.do not in self._ways:
            return stake
        roll = totals.reaction_test(battle, self._defender, self._attacker, answer.do, blow.weapon)
        return f"Succeeds {percent(odds.chance(battle, roll))}. {stake}".strip()


class InjuryChoice(Choice[Spending]):
    answers = Spending

    def __init__(self, battle: Battle, attacker: Fighter, target: Fighter, injury: int) -> None:
        super().__init__(attacker.id, "injury", target.id)
        self._battle, self._attacker = battle, attacker
        self._target, self._injury = target, injury

    def options(self) -> list[Option[Spending]]:
        found = []
        for name, each in EFFECTS.items():
            if each.cost <= self._injury:
                hint = f"Costs {each.cost} of the {self._injury} Injury dealt to {self._target.name}."
                form = ("also",) if each.cost < min(self._injury, KILL_COST) else ()
                problem = problem_inflicting(self._target, name)
                found.append(Option(each.label, Spending(name), "", hint, problem, each.key, form=form))
        return found

    def default(self) -> Spending:
        return Spending(costliest_effect(self._injury))

    def advice(self) -> Spending:
        return replies.spending(self._battle, self._attacker, self._target, self._injury)

    def settled(self) -> Spending | None:
        """Return the default against someone who is already down, unless the Injury is enough to kill."""
        return self.default() if not self._target.standing and self._injury < KILL_COST else None

    def bought(self, answer: Spending) -> list[str]:
        first = _effect_named(answer.effect) if answer.effect else costliest_effect(self._injury)
        return list(dict.fromkeys((first, *answer.also)))

    def problem(self, answer: Spending) -> str:
        names = self.bought(answer)
        if names[0] not in EFFECTS:
            return unknown("effect", answer.effect, EFFECTS)
        if (cost := sum(EFFECTS[name].cost for name in names)) > self._injury:
            return f"“{' and '.join(names)}” costs {cost} Injury, and the hit dealt {self._injury}"
        return next(filter(None, (problem_inflicting(self._target, name) for name in names)), "")

    def describe(self, answer: Spending) -> str:
        return f"{self._target.name}: " + "; ".join(EFFECTS[name].label for name in self.bought(answer))


def _effect_named(effect: str) -> str:
    words = set(re.findall(r"[a-z0-9]+", effect.lower()))
    if words == {"wounded"}:
        return costliest_effect(WOUND_COST)
    return next((name for name in reversed(EFFECTS) if words & {name, *_WORDS.get(name, ())}), effect)
