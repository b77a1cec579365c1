"""A strike, step by step: where it goes, the target's answer, the roll, and the wound. Also the free blow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from tiltyard.rules.aquila.catalog.anatomy import HIGH, LINES
from tiltyard.rules.aquila.catalog.gear import CUT, MODES, SMASH, THRUST, Weapon
from tiltyard.rules.aquila.play import condition, measure, nerve, totals
from tiltyard.rules.aquila.play.answers import NO_GUARD, Action
from tiltyard.rules.aquila.play.frame import Location
from tiltyard.rules.aquila.play.impact import Impact, energy, through_armor
from tiltyard.rules.aquila.play.injury import Wounding, story
from tiltyard.rules.aquila.play.state import ALBER, VOM_TAG, Battle, Fighter, Strike
from tiltyard.rules.aquila.tactics import blow_value
from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.decisions import Decide, Decision
from tiltyard.rules.core.engine.dice import Dice
from tiltyard.rules.core.engine.questions import Choice, Option, Roll, Sum
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.engine.terms import Terms, amount_from
from tiltyard.rules.core.errors import unknown

PARRY, GIVE_GROUND = "parry", "give-ground"
KEYS = {CUT: "C", THRUST: "T", SMASH: "S"}
_VERBS = {CUT: "cuts", THRUST: "thrusts", SMASH: "swings"}
_BRUTE_VERBS = {CUT: "tears", THRUST: "lunges", SMASH: "swipes"}


@dataclass(frozen=True, slots=True)
class Swing(Dice):
    """How well a blow is struck, as a percentage of its usual energy."""

    def __str__(self) -> str:
        return "the swing"

    @property
    def sums(self) -> Sequence[int]:
        return range(70, 131)

    def throw(self, rng: Random) -> int:
        return 70 + int(rng.random() * 61)


# Each with what it is in a scenario that does not say: the chest, an ordinary swing, no gap, the middle track.
_DRAWS: Mapping[str, tuple[Dice, int]] = {
    "location": (totals.D100, 30),
    "swing": (Swing(1, 61), 100),
    "gap": (Dice(1, 1000), 1000),
    "track": (totals.D100, 50),
}


def weapon_for(battle: Battle, striker: Fighter, action: Action) -> Weapon | None:
    """The one named, or else the first with which such a blow reaches."""
    target = battle.combatants[action.target]
    named = [each for each in striker.ready if action.weapon in ("", each.name)]
    return next((each for each in named if action.do in measure.modes_against(battle, striker, target, each)), None)


def problem(battle: Battle, striker: Fighter, action: Action) -> str:
    if action.weapon and not striker.ready_named(action.weapon):
        return unknown("weapon in hand", action.weapon, [each.name for each in striker.ready])
    if weapon_for(battle, striker, action) is None:
        return f"{striker.name} has no {action.do} that reaches {battle.name_of(action.target)}"
    return ""


def options(battle: Battle, striker: Fighter, targets: list[Fighter], **details: Any) -> list[Option[Action]]:
    """Every blow that reaches. A click on a target takes the line that promises most, which is listed first."""
    found = []
    for weapon in striker.ready:
        with_it = f" ({weapon.name})" if len(striker.ready) > 1 else ""
        for target in targets:
            for mode in measure.modes_against(battle, striker, target, weapon):
                best = blow_value.worth(battle, striker, target, weapon, mode)[1]
                for line in dict.fromkeys((best, *LINES, "")):
                    action = Action(mode, target.id, line, weapon.name)
                    detail, click = f"{target.name}, {line or 'unaimed'}{with_it}", target.id * (line == best)
                    found.append(Option(MODES[mode], action, detail, key=KEYS[mode], target=click, **details))
    return sorted(found, key=lambda option: list(MODES).index(option.answer.do))


def begin(battle: Battle, striker: Fighter, action: Action, free: bool = False) -> None:
    weapon = weapon_for(battle, striker, action)
    assert weapon is not None
    battle.then(aim, striker.id, action.target, weapon.name, action.do, action.line, action.guard, int(free))


def aim(
    battle: Battle, table: Table, who: str, vs: str, weapon: str, mode: str, line: str, guard: str, free: int
) -> None:
    if not battle.able(who, vs):
        return
    draws = [Roll(who, ask, vs, {}, die, usual=usual) for ask, (die, usual) in _DRAWS.items()]
    table.roll("The blow", draws)
    place, force, gap, track = (each.dice for each in draws)
    at = battle.combatants[vs].frame.locate(line, place)
    battle.strike = Strike(weapon, mode, at.name, force, gap, track, bool(free), guard)
    battle.then(land, who, vs)
    if battle.combatants[vs].held:
        battle.then(answer_blow, who, vs)


def _under_way(battle: Battle, who: str, vs: str) -> tuple[Fighter, Fighter, Strike, Weapon, Location] | None:
    """None if the GM has since made the blow impossible."""
    strike = battle.strike
    if strike is None or not battle.able(who, vs):
        return None
    striker, target = battle.combatants[who], battle.combatants[vs]
    weapon, at = striker.ready_named(strike.weapon), target.frame.locations.get(strike.location)
    if weapon is None or at is None or strike.mode not in measure.modes_against(battle, striker, target, weapon):
        return None
    return striker, target, strike, weapon, at


class Answer(Decide):
    """What held points are spent on, the moment a blow comes."""

    shows_title = True

    def __init__(self, battle: Battle, target: Fighter, striker: Fighter, line: str) -> None:
        super().__init__(target.id, "answer", striker.id)
        self._battle, self._target, self._striker, self._line = battle, target, striker, line

    def options(self) -> list[Option[Decision]]:
        rules, target = self._battle.rules, self._target
        turns = totals.can_turn_aside(self._battle, target, self._striker)
        no_parry = "" if turns and getattr(target.weapon, f"parries_{self._line}") else "the weapon cannot reach it"
        no_giving = "they are on the ground" * target.prone
        return [
            Option("Keep the points", Decision("keep"), hint="They are spent on the held turn.", key="K"),
            self._option("Parry", PARRY, rules.parry_cost, f"+{rules.held_parry} defense", no_parry),
            self._option("Give ground", GIVE_GROUND, rules.give_cost, "halves the energy", no_giving),
        ]

    def _option(self, label: str, do: str, cost: int, effect: str, problem: str) -> Option[Decision]:
        problem = problem or f"it takes {cost} held points" * (self._target.held < cost)
        return Option(label, Decision(do), hint=f"{cost} points: {effect}.", problem=problem, key=label[0])

    def advice(self) -> Decision:
        keep, *others = self.options()
        return next((each.answer for each in others if not each.problem), keep.answer)


def answer_blow(battle: Battle, table: Table, who: str, vs: str) -> None:
    if not (blow := _under_way(battle, who, vs)):
        return
    striker, target, strike, _, at = blow
    choice = Answer(battle, target, striker, at.line)
    if choice.settled():
        return
    strike.answer = table.choose(f"A {strike.mode} comes down the {at.line} line", choice).do
    if cost := {PARRY: battle.rules.parry_cost, GIVE_GROUND: battle.rules.give_cost}.get(strike.answer):
        target.held -= cost
        table.tell(strike.answer, target, striker)


def land(battle: Battle, table: Table, who: str, vs: str) -> None:
    if not (blow := _under_way(battle, who, vs)):
        battle.strike = None
        return
    striker, target, strike, weapon, at = blow
    defense = totals.defense(battle, target, striker, at, strike.answer == PARRY)
    chance = totals.chance(battle, striker, target, weapon, defense)
    roll = Roll(who, "hit", vs, {}, totals.D100, f"{chance.total} or less hits")
    table.roll("Free blow" if strike.free else MODES[strike.mode], (roll,))

    battle.strike = None
    modifiers.spend(striker, chance.terms)
    modifiers.spend(target, defense.terms)
    if target.guard == ALBER and target.weapon and not target.prone:
        invite(battle, [target], striker, "in answer from Alber")
    verb = (_BRUTE_VERBS if weapon.natural else _VERBS)[strike.mode]
    whose = "its" if weapon.natural and striker.frame.body.four_legs else "the"
    words = {"verb": verb, "weapon": f"{whose} {weapon.name.lower() or 'weapon'}", "place": at.name.lower()}
    if roll.dice <= chance.total:
        _wound(battle, table, blow, (roll, chance, defense), words)
    else:
        table.tell(
            _why_it_missed(roll.dice - chance.total, defense.terms), striker, target, roll, chance, defense, **words
        )
    _follow_through(battle, striker, target, strike, weapon)


def _why_it_missed(by: int, defense: Terms) -> str:
    """A blow that would have hit but for the weapon or the shield was stopped by it."""
    turned = amount_from(defense, totals.BY_WEAPON)
    return "turned" if by <= turned else "shielded" if by <= turned + amount_from(defense, totals.BY_SHIELD) else "miss"


def _follow_through(battle: Battle, striker: Fighter, target: Fighter, strike: Strike, weapon: Weapon) -> None:
    battle.space.face(striker, target)
    striker.struck, striker.hidden, target.pressed = True, False, True
    if not striker.immune("tiring"):
        striker.tiring = min(9_999_999, striker.tiring + round(weapon.grams))
    if strike.guard:
        striker.guard = "" if strike.guard == NO_GUARD else strike.guard


def _energy(battle: Battle, striker: Fighter, target: Fighter, strike: Strike, weapon: Weapon, at: Location) -> Sum:
    falling = strike.mode == CUT and at.line == HIGH and striker.guard == VOM_TAG
    terms = energy(weapon, strike.mode, striker.stats.strength, strike.force, falling and not weapon.natural)
    terms = totals.with_modifiers(battle, striker, "energy", target, terms)
    modifiers.spend(striker, terms)
    if strike.answer == GIVE_GROUND:
        terms["Ground given"] = -(sum(terms.values()) // 2)
    return Sum("Energy in joules", terms)


def _wound(
    battle: Battle,
    table: Table,
    blow: tuple[Fighter, Fighter, Strike, Weapon, Location],
    sums: tuple[Roll, Sum, Sum],
    words: dict[str, str],
) -> None:
    striker, target, strike, weapon, at = blow
    joules = _energy(battle, striker, target, strike, weapon, at)
    gaps = totals.gap_chance(battle, striker, target, weapon, strike.mode) * at.has_gaps
    gap = strike.gap <= 10 * gaps
    impact = through_armor(battle.rules, weapon, strike.mode, max(0, joules.total), at, target.dents, gap)
    side = measure.side_struck(battle, target, striker)
    injury = Wounding(battle.rules, target.frame, at, side, strike.track, impact).injury()
    target.dents |= impact.dents
    kind = "grave-wound" if injury.grave else "wound" if injury.what else "glances"
    went = _where_it_went(impact, f"from the {side}" + (f"; {gaps:g}% chance of a gap" if gaps else ""))
    table.tell(kind, striker, target, *sums, joules, went, story=story(impact), gap=gap, **words)
    if injury.what:
        battle.last_blood = battle.round
        condition.record(target, at, injury)
        nerve.take_stock(battle, table, target, striker)
        nerve.call_for(battle, [target] * injury.grave, "a grave wound")


def _where_it_went(impact: Impact, how: str) -> Sum:
    terms: Terms = {}
    for share in impact.shares():
        if share.joules:
            terms[share.label] = terms.get(share.label, 0) + share.joules
    return Sum(f"Where the joules went ({how})", terms)


class FreeBlow(Choice[Action]):
    """They have one a round, so they may let a bait go by."""

    shows_title = True
    answers = Action

    def __init__(self, battle: Battle, striker: Fighter, target: Fighter) -> None:
        super().__init__(striker.id, "free-blow", target.id)
        self._battle, self._striker, self._target = battle, striker, target

    def options(self) -> list[Option[Action]]:
        keep = Option("Let it go", Action(), hint="Keep the round's one free blow.", key="L")
        return [*options(self._battle, self._striker, [self._target]), keep]

    def problem(self, answer: Action) -> str:
        if answer.do == "pass":
            return ""
        if answer.do not in MODES or answer.target not in ("", self.vs):
            return f"a free blow is a cut, thrust or smash at {self._target.name}"
        return problem(self._battle, self._striker, replace(answer, target=self.vs))

    def default(self) -> Action:
        best = blow_value.best_blow(self._battle, self._striker, self._target)
        return best[1] if best else Action()


def invite(battle: Battle, strikers: list[Fighter], target: Fighter, why: str) -> None:
    for striker in reversed(strikers):
        battle.then(free_blow, striker.id, target.id, why)


def free_blow(battle: Battle, table: Table, who: str, vs: str, why: str) -> None:
    if not battle.able(who, vs):
        return
    striker, target = battle.combatants[who], battle.combatants[vs]
    if not (striker.free_blow and striker.willing and measure.reaches(battle, striker, target)):
        return
    action = table.choose(f"Free blow at {target.name}", FreeBlow(battle, striker, target))
    if action.do != "pass":
        striker.free_blow = False
        table.tell("free-blow", striker, target, why=why)
        begin(battle, striker, replace(action, target=vs), free=True)
