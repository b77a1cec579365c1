"""What a combatant may do with a turn."""

from dataclasses import replace
from typing import Any, NamedTuple

from tiltyard.rules.core.engine.deeds import DEED_KEYS
from tiltyard.rules.core.engine.questions import Choice, Option
from tiltyard.rules.core.errors import unknown
from tiltyard.rules.core.schema.fields import signed
from tiltyard.rules.core.schema.items import STUNT
from tiltyard.rules.reclaimers import odds, tactics
from tiltyard.rules.reclaimers.catalog.gear import BAND_NAMES, SKILL_FOR, UNARMED, Weapon
from tiltyard.rules.reclaimers.play import bands
from tiltyard.rules.reclaimers.play.answers import ATTACK, HAND_OVER, MANOEUVRE, MOVE, PASS, RETREAT, Action
from tiltyard.rules.reclaimers.play.deeds import DEEDS, is_deed
from tiltyard.rules.reclaimers.play.state import Battle, Blow, Fighter


class Remedy(NamedTuple):
    condition: str  # that it ends
    label: str
    key: str
    narration: str


REMEDIES = {
    "stand": Remedy("prone", "Stand", "T", "stands up"),
    "pick-up": Remedy("disarmed", "Pick up", "I", "picks their things up"),
    "douse": Remedy("burning", "Put out fire", "O", "puts out the fire"),
}
_AIMED = (ATTACK, MANOEUVRE, MOVE, HAND_OVER)
_WEAPON_KEYS = "ASDFGHJ"
_MODIFIERS = ("move", "extra", "vitals")


class Turn(Choice[Action]):
    answers = Action

    def __init__(self, battle: Battle, fighter: Fighter) -> None:
        super().__init__(fighter.id, "action")
        self._battle, self._fighter = battle, fighter

    def default(self) -> Action:
        return Action(PASS)

    def advice(self) -> Action:
        return tactics.action(self._battle, self._fighter)

    def settled(self) -> Action | None:
        has_cause = self._battle.foes_of(self._fighter) or self._battle.reserves or self._fighter.burning
        return None if has_cause else Action(PASS)

    def with_stunt(self, stunt: Any, target: str) -> Action:
        return Action(STUNT, target, stunt=stunt)

    def filled_in(self, answer: Action) -> Action:
        """Return the answer with what a scenario may leave unsaid: the first foe, and where a move ends."""
        do = MANOEUVRE if answer.do == "maneuver" else answer.do
        if do not in _AIMED or is_deed(answer) or (do == answer.do != MOVE and answer.target):
            return answer
        target = answer.target or next((foe.id for foe in self._battle.foes_of(self._fighter)), "")
        return replace(answer, do=do, target=target, move=answer.move or ("reach" if do == MOVE else ""))

    def declared(self, answer: Action) -> tuple[Fighter, int, Blow]:
        """Return an answer's target, the zone that it is done from, and its blow."""
        target, weapon = self._battle.combatants[answer.target], self._weapon(answer.weapon) or UNARMED
        zone, blow = bands.approach(self._battle, self._fighter, target, answer.move, weapon)
        skill = (answer.skill or SKILL_FOR[weapon.kind]) if answer.do == MANOEUVRE else ""
        return target, zone, replace(blow, extra=answer.extra, vitals=answer.vitals, skill=skill)

    def problem(self, answer: Action) -> str:
        answer, fighter = self.filled_in(answer), self._fighter
        if is_deed(answer):
            return DEEDS.problem(self._battle, fighter, answer)
        if remedy := REMEDIES.get(answer.do):
            return "" if getattr(fighter, remedy.condition) else f"{fighter.name} is not {remedy.condition}"
        if answer.do == RETREAT:
            return f"{fighter.name} is prone, and must stand before moving" * fighter.prone
        if answer.do not in _AIMED:
            return (
                ""
                if answer.do == PASS
                else unknown("action", answer.do, (*_AIMED, PASS, RETREAT, *REMEDIES, *DEED_KEYS))
            )
        if problem := self._problem_with_target(answer):
            return problem
        if (weapon := self._weapon(answer.weapon)) is None:
            return unknown("weapon", answer.weapon, [each.name for each in fighter.weapons])
        return fighter.cannot_use(weapon) or bands.problem_moving(fighter, self.declared(answer)[1])

    def describe(self, answer: Action) -> str:
        answer = self.filled_in(answer)
        if is_deed(answer):
            return DEEDS.describe(self._battle, self._fighter, answer)
        if answer.do not in _AIMED:
            return REMEDIES[answer.do].label if answer.do in REMEDIES else answer.do.capitalize()
        target, _, blow = self.declared(answer)
        band = BAND_NAMES[blow.band]
        if answer.do in (MOVE, HAND_OVER):
            return f"Move to {band} of {target.name}" if answer.do == MOVE else f"{target.name} goes first"
        parts = [
            f"Manoeuvre against {target.name}" if blow.skill else f"Attack {target.name} with {blow.weapon.name}",
            f"moving to {band}" if blow.moved else f"at {band}",
            f"{signed(blow.extra)} Extra Damage" * bool(blow.extra),
            "aiming for Vitals" * blow.vitals,
        ]
        return ", ".join(filter(None, parts))

    def forecast(self, answer: Action) -> str:
        answer, fighter = self.filled_in(answer), self._fighter
        if answer.do not in (ATTACK, MANOEUVRE) or self.problem(answer):
            return DEEDS.forecast(self._battle, fighter, answer)
        target, zone, blow = self.declared(answer)
        # Who is outnumbered depends on where the move ends.
        moved = replace(fighter, zone=zone)
        after = replace(self._battle, combatants=self._battle.combatants | {fighter.id: moved})
        return odds.forecast(after, moved, target, blow)

    def options(self) -> list[Option[Action]]:
        battle, fighter = self._battle, self._fighter
        foes = sorted(battle.foes_of(fighter), key=lambda foe: bands.zones_between(fighter, foe))
        others = [each for each in battle.in_order() if each.standing and each is not fighter and each not in foes]
        waiting = [each for each in others if each.side == fighter.side and each.id in battle.to_act]
        carried = {weapon.name: weapon for weapon in (*fighter.loadout.weapons, UNARMED)}.values()
        found = []
        for weapon, key in zip(carried, _WEAPON_KEYS, strict=False):
            attack = Action(ATTACK, weapon=weapon.name, move=bands.INTO_RANGE if weapon.kind == "melee" else "")
            found += self._against(foes, weapon.name or "Attack", key, attack, _weapon_hint(weapon), _MODIFIERS)
        feint = Action(MANOEUVRE, weapon=UNARMED.name, move=bands.INTO_RANGE)
        found += self._against(foes, "Manoeuvre", "N", feint, "You apply its effect.", ("skill", *_MODIFIERS))
        hint = "Up to Far, with no attack."
        found += self._against([*foes, *others], "Move", "M", Action(MOVE, move="reach"), hint, ("move",))
        found += self._against(waiting, "Ally first", "W", Action(HAND_OVER), "They act later in the round.", ())
        due = {do: each for do, each in REMEDIES.items() if getattr(fighter, each.condition)}
        found += [Option(each.label, Action(do), key=each.key) for do, each in due.items()]
        return [*found, *DEEDS.options(battle, fighter, Action, keys=("U", "V")), Option("Pass", Action(PASS), key="P")]

    def _against(
        self, targets: list[Fighter], group: str, key: str, action: Action, hint: str, form: tuple[str, ...]
    ) -> list[Option[Action]]:
        found = []
        for target in targets:
            answer = replace(action, target=target.id)
            detail = f"{target.name}, at {BAND_NAMES[bands.band_between(self._fighter, target)]}"
            found.append(Option(group, answer, detail, hint, self.problem(answer), key, target.id, form))
        return found

    def _weapon(self, name: str) -> Weapon | None:
        """Return the carried weapon of this name or, with no name, the first that they can use."""
        if not name:
            return self._fighter.weapons[0]
        carried = (*self._fighter.weapons, *self._fighter.loadout.weapons)
        return next((each for each in carried if each.name.casefold() == name.casefold()), None)

    def _problem_with_target(self, answer: Action) -> str:
        battle, fighter = self._battle, self._fighter
        if (target := battle.combatants.get(answer.target)) is None:
            return unknown("target", answer.target, battle.combatants) if answer.target else "there is no target"
        if target is fighter:
            return f"{fighter.name} cannot be their own target"
        if answer.do == HAND_OVER and not (target.side == fighter.side and target.id in battle.to_act):
            return f"{target.name} is not an ally who has yet to act"
        return f"{target.name} is dead or gone" if target.dead or target.fate == "escaped" else ""


def _weapon_hint(weapon: Weapon) -> str:
    return f"{weapon.damage} {weapon.type}, to {BAND_NAMES[weapon.band]}. Extra Damage is {signed(weapon.extra)} each."
