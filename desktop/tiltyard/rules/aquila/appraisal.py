"""Which blow is worth most against a foe, by the same physics as the blow itself."""

from tiltyard.rules.aquila import measure
from tiltyard.rules.aquila.anatomy import FRONT, LINES, SENSELESS
from tiltyard.rules.aquila.answers import Action
from tiltyard.rules.aquila.frame import Location
from tiltyard.rules.aquila.gear import CUT, PLATE, SMASH, THRUST, Weapon
from tiltyard.rules.aquila.impact import energy, through_armor
from tiltyard.rules.aquila.injury import Wounding
from tiltyard.rules.aquila.state import Battle, Fighter

_TRIALS = ((0.85, 20), (1.15, 60))  # a poor swing and a good one, each with a track through the body
_GAPS = {THRUST: 0.1, CUT: 0.04, SMASH: 0.0}
_BLADE_ON_PLATE = 0.2  # a swordsman hunts for gaps sooner than use his blade as a club
_GRAVE, _DISABLING, _DECISIVE = 10, 15, 70  # as so much pain


def worth(battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon, mode: str) -> tuple[float, str]:
    """Of a hit on the best line, as so much pain, and that line. It is remembered, so it ignores dents."""
    key = (striker.id, target.id, weapon.name, mode, target.lamed)
    if key not in battle.appraisals:
        joules = sum(energy(weapon, mode, striker.stats.strength).values())

        def on_average(at: Location) -> float:
            harm = sum(_harm(battle, target, weapon, mode, joules * swing, at, track) for swing, track in _TRIALS) / 2
            if not (at.has_gaps and _GAPS[mode]):
                return harm
            return harm + _GAPS[mode] * (_harm(battle, target, weapon, mode, joules, at, 20, gap=True) - harm)

        def on_line(line: str) -> float:
            places = [at for at in battle.frame(target).on_line(line) if at.hand != "Left"]
            return sum(at.part.share * on_average(at) for at in places) / max(1, sum(at.part.share for at in places))

        battle.appraisals[key] = max((on_line(line), line) for line in LINES)
    return battle.appraisals[key]


def _harm(
    battle: Battle,
    target: Fighter,
    weapon: Weapon,
    mode: str,
    joules: float,
    at: Location,
    track: int,
    gap: bool = False,
) -> float:
    impact = through_armor(battle.rules, weapon, mode, joules, at, {}, gap)
    injury = Wounding(battle.rules, battle.frame(target), at, FRONT, track, impact).injury()
    if injury.fatal or injury.effect == SENSELESS:
        return _DECISIVE
    disables = bool(injury.effect) and not target.lamed
    harm = min(_DECISIVE, injury.pain + injury.bleeding / 2 + _GRAVE * injury.grave + _DISABLING * disables)
    is_wasted = impact.mode != mode and any(ply.build == PLATE for ply in at.plies)
    return harm * _BLADE_ON_PLATE if is_wasted else harm


def best_blow(battle: Battle, striker: Fighter, target: Fighter) -> tuple[float, Action] | None:
    """Of those that reach now."""
    best: tuple[float, Action] | None = None
    for weapon in striker.ready:
        for mode in measure.modes_against(battle, striker, target, weapon):
            value, line = worth(battle, striker, target, weapon, mode)
            if best is None or value > best[0]:
                best = value, Action(mode, target.id, line, weapon.name)
    return best


def promise(battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon) -> float:
    """What a weapon would be worth at its own measure."""
    return max((worth(battle, striker, target, weapon, mode)[0] for mode in weapon.modes), default=0)
