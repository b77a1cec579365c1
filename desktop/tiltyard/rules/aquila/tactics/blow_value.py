"""What a blow is worth against a foe, as so much pain, by the same physics as the blow itself."""

from typing import NamedTuple

from tiltyard.rules.aquila.catalog.anatomy import FRONT, LINES, SENSELESS, SPINE
from tiltyard.rules.aquila.catalog.gear import PLATE, Weapon
from tiltyard.rules.aquila.catalog.house_rules import HouseRules
from tiltyard.rules.aquila.catalog.modes import CUT, SMASH, THRUST
from tiltyard.rules.aquila.play import measure, totals
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.body import LEFT, ArmoredBody, Location
from tiltyard.rules.aquila.play.impact import energy, through_armor
from tiltyard.rules.aquila.play.injury import Injury, Wounding
from tiltyard.rules.aquila.play.state import Battle, Fighter
from tiltyard.rules.core.engine.memoize import memoize

FUTILE = 8  # a hit that is worth less is better given up for wrestling

_TRIALS = ((0.85, 20), (1.15, 60))  # a poor swing and a good one, each with a track through the body
_USUAL_GAPS = {THRUST: 0.1, CUT: 0.04, SMASH: 0.0}  # from no side in particular
_PARRY_FEARED = 15  # off the chance; less than a parry gives, since it uses up the points
_FOR_A_CHANGE = 1.2  # each line is favored in turn against a foe on guard, who would otherwise know what is coming
_BLADE_ON_PLATE = 0.2  # a swordsman hunts for gaps sooner than use his blade as a club
_GRAVE, _DISABLING, _FELLING, _DENTING, _DECISIVE = 10, 15, 25, 6, 70


class Blow(NamedTuple):
    worth: float  # with its chance to hit
    action: Action


class _Harm(NamedTuple):
    """What a hit on one place is worth."""

    at: Location
    usual: float
    dented: float  # once its plate is
    by_gap: float
    sought: float  # through the gap of someone pinned
    fells: float  # the chance that it takes their legs, with an arm as half of that


@memoize
def _harms(rules: HouseRules, weapon: Weapon, mode: str, strength: int, body: ArmoredBody, lamed: bool) -> list[_Harm]:
    joules, leaning = (sum(energy(weapon, mode, strength, sought=each).values()) for each in (False, True))

    def trial(at: Location, joules: float, track: int, gap: bool = False, dent: int = 0) -> tuple[float, float]:
        impact = through_armor(rules, weapon, mode, joules, at, {at.dent_key(ply): dent for ply in at.plies}, gap)
        injury = Wounding(rules, body, at, FRONT, track, impact).injury()
        is_wasted = impact.mode != mode and any(ply.build == PLATE for ply in at.plies)
        fells = 0 if lamed or not injury.effect else 1 if injury.effect == SPINE or body.leg_of(at) else 0.5
        fells *= injury.effect != SENSELESS
        opens_the_way = bool(rules.dent_absorbs and impact.dents and not dent)
        return (_as_pain(injury, lamed) + _DENTING * opens_the_way) * (_BLADE_ON_PLATE if is_wasted else 1), fells

    def on_average(at: Location, joules: float, gap: bool = False, dent: int = 0) -> tuple[float, float]:
        pains, falls = zip(*(trial(at, joules * swing, track, gap, dent) for swing, track in _TRIALS), strict=True)
        return sum(pains) / len(_TRIALS), sum(falls) / len(_TRIALS)

    def harm(at: Location) -> _Harm:
        usual, fells = on_average(at, joules)
        by_gap = trial(at, joules, 20, gap=True)[0] if at.has_gaps else usual
        sought = on_average(at, leaning, gap=at.has_gaps)[0] if mode == THRUST else 0
        return _Harm(at, usual, on_average(at, joules, dent=1)[0], by_gap, sought, fells)

    return [harm(at) for at in body.locations.values()]


def _as_pain(injury: Injury, lamed: bool) -> float:
    if injury.fatal or injury.effect == SENSELESS:
        return _DECISIVE
    disables = bool(injury.effect) and not lamed
    return min(_DECISIVE, injury.pain + injury.bleeding / 2 + _GRAVE * injury.grave + _DISABLING * disables)


@memoize
def _hardest_line(
    rules: HouseRules, weapon: Weapon, mode: str, strength: int, body: ArmoredBody, lamed: bool
) -> tuple[float, str]:
    """Return the worth of a hit on the line where it is greatest, and that line. Dents are ignored."""
    harms = _harms(rules, weapon, mode, strength, body, lamed)
    worths = {each.at.name: each.usual + _USUAL_GAPS[mode] * (each.by_gap - each.usual) for each in harms}

    def on_line(line: str) -> float:
        places = [at for at in body.on_line(line) if at.hand != LEFT]
        return sum(at.part.share * worths[at.name] for at in places) / max(1, sum(at.part.share for at in places))

    return max((on_line(line), line) for line in LINES)


def hardest_blow(battle: Battle, striker: Fighter, target: Fighter) -> Action | None:
    """Return the blow that would do most if it hit, whatever its chances, or None if none reaches."""
    blows = [
        (worth, Action(mode, target.id, line, weapon.name))
        for weapon in striker.ready_weapons
        for mode in measure.modes_against(battle, striker, target, weapon)
        for worth, line in [
            _hardest_line(battle.rules, weapon, mode, striker.stats.strength, target.body, target.lamed)
        ]
    ]
    return max(blows, key=lambda blow: blow[0])[1] if blows else None


def weapon_value(battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon) -> float:
    """Return the worth of a weapon's hardest hit, were the target at its measure."""
    return _hardest_hit(battle.rules, weapon, striker.stats.strength, target.body, target.lamed)


@memoize
def _hardest_hit(rules: HouseRules, weapon: Weapon, strength: int, body: ArmoredBody, lamed: bool) -> float:
    return max((_hardest_line(rules, weapon, mode, strength, body, lamed)[0] for mode in weapon.modes), default=0)


def threat(battle: Battle, striker: Fighter, target: Fighter) -> float:
    """Return the worth of the hardest hit of any weapon that is ready."""
    return max(weapon_value(battle, striker, target, weapon) for weapon in striker.ready_weapons)


def best_blow(battle: Battle, striker: Fighter, target: Fighter) -> Blow | None:
    """Return the best of the blows that reach now, by what each can do and its chance, or None if none does."""
    best: Blow | None = None
    for weapon in striker.ready_weapons:
        modes = measure.modes_against(battle, striker, target, weapon)
        chances = _chances(battle, striker, target, weapon) if modes else {}
        for mode in modes:
            worths = _worths(battle, striker, target, weapon, mode, chances)
            line = max(worths, key=worths.__getitem__)
            if best is None or worths[line] > best.worth:
                best = Blow(worths[line], Action(mode, target.id, line, weapon.name))
    return best


def worth_by_line(battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon, mode: str) -> dict[str, float]:
    """Return the worth of a kind of blow for each way to aim it: at a gap that can be sought, on a line, or not."""
    return _worths(battle, striker, target, weapon, mode, _chances(battle, striker, target, weapon))


def _chances(battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon) -> dict[str, int]:
    """Return the chance that an unaimed blow hits each place, against the target's guard and held points."""
    places, guard = list(target.body.locations.values()), totals.guard_of(target)
    chance = totals.hit_chance(
        battle, striker, target, weapon, totals.defense(battle, target, striker, places[0])
    ).total
    chances = dict.fromkeys(target.body.locations, chance)
    if guard:
        covers = totals.can_face(battle, target, striker)
        chance += totals.guard_bonus(guard, places[0], covers)
        chances = {at.name: chance - totals.guard_bonus(guard, at, covers) for at in places}
    if target.held >= battle.rules.parry_cost and totals.can_turn_aside(battle, target, striker):
        for at in places:
            chances[at.name] -= _PARRY_FEARED * getattr(target.weapon, f"parries_{at.line}")
    return chances


def _worths(
    battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon, mode: str, chances: dict[str, int]
) -> dict[str, float]:
    body, price, dents = target.body, battle.rules.aim_cost, target.dents
    harms = _harms(battle.rules, weapon, mode, striker.stats.strength, body, target.lamed)
    gaps = totals.gap_chance(battle, striker, target, weapon, mode) / 100
    felling = _FELLING / (1 + body.plan.four_legs)
    worths, shares = dict.fromkeys((*LINES, ""), 0.0), dict.fromkeys((*LINES, ""), 0.0)
    for at, usual, dented, by_gap, _, fells in harms:
        on_armor = dented if dents and any(at.dent_key(ply) in dents for ply in at.plies) else usual
        hit = at.share * (on_armor + gaps * (by_gap - on_armor) + felling * fells) / 100
        for line, chance in ((at.line, chances[at.name] - price), ("", chances[at.name])):
            worths[line] += hit * max(totals.LEAST_CHANCE, chance)
            shares[line] += at.share
    by_line = {line: worth / (shares[line] or 1) for line, worth in worths.items()}
    if not dents and totals.guard_of(target):
        by_line[list(LINES)[(battle.round + striker.listed) % len(LINES)]] *= _FOR_A_CHANGE
    if not (target.pinned_by and mode == THRUST):
        return by_line
    sought: dict[str, float] = {}
    for at, usual, _, _, through, _ in harms:
        found = totals.gap_chance(battle, striker, target, weapon, mode, at.part.zone) / 100 if at.has_gaps else 1
        sought.setdefault(at.part.zone, (usual + found * (through - usual)) * chances[at.name] / 100)
    return sought | by_line
