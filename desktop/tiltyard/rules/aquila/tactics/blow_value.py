"""Which blow is worth most against a foe, by the same physics as the blow itself."""

from tiltyard.rules.aquila.catalog.anatomy import FRONT, LINES, SENSELESS
from tiltyard.rules.aquila.catalog.gear import PLATE, Weapon
from tiltyard.rules.aquila.catalog.house_rules import HouseRules
from tiltyard.rules.aquila.catalog.modes import CUT, SMASH, THRUST
from tiltyard.rules.aquila.play import measure
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.body import LEFT, ArmoredBody, Location
from tiltyard.rules.aquila.play.impact import energy, through_armor
from tiltyard.rules.aquila.play.injury import Injury, Wounding
from tiltyard.rules.aquila.play.state import Battle, Fighter
from tiltyard.rules.core.engine.memoize import memoize

FUTILE = 8  # a blow that is worth less is better given up for wrestling

_TRIALS = ((0.85, 20), (1.15, 60))  # a poor swing and a good one, each with a track through the body
_GAPS = {THRUST: 0.1, CUT: 0.04, SMASH: 0.0}
_BLADE_ON_PLATE = 0.2  # a swordsman hunts for gaps sooner than use his blade as a club
_GRAVE, _DISABLING, _DECISIVE = 10, 15, 70  # as so much pain


def best_line(battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon, mode: str) -> tuple[float, str]:
    """Return the value of a hit on the best line, as so much pain, and that line. Dents are ignored."""
    return _best_line(battle.rules, weapon, mode, striker.stats.strength, target.body, target.lamed)


@memoize
def _best_line(
    rules: HouseRules, weapon: Weapon, mode: str, strength: int, body: ArmoredBody, lamed: bool
) -> tuple[float, str]:
    joules = sum(energy(weapon, mode, strength).values())

    def harm(at: Location, swing: float, track: int, gap: bool = False) -> float:
        impact = through_armor(rules, weapon, mode, joules * swing, at, {}, gap)
        done = _as_pain(Wounding(rules, body, at, FRONT, track, impact).injury(), lamed)
        is_wasted = impact.mode != mode and any(ply.build == PLATE for ply in at.plies)
        return done * _BLADE_ON_PLATE if is_wasted else done

    def on_average(at: Location) -> float:
        usual = sum(harm(at, *trial) for trial in _TRIALS) / len(_TRIALS)
        return usual + _GAPS[mode] * at.has_gaps * (harm(at, 1, 20, gap=True) - usual)

    def on_line(line: str) -> float:
        places = [at for at in body.on_line(line) if at.hand != LEFT]
        return sum(at.part.share * on_average(at) for at in places) / max(1, sum(at.part.share for at in places))

    return max((on_line(line), line) for line in LINES)


def _as_pain(injury: Injury, lamed: bool) -> float:
    if injury.fatal or injury.effect == SENSELESS:
        return _DECISIVE
    disables = bool(injury.effect) and not lamed
    return min(_DECISIVE, injury.pain + injury.bleeding / 2 + _GRAVE * injury.grave + _DISABLING * disables)


def best_blow(battle: Battle, striker: Fighter, target: Fighter) -> tuple[float, Action] | None:
    """Return the best of the blows that reach now, with its value, or None if none does."""
    best: tuple[float, Action] | None = None
    for weapon in striker.ready_weapons:
        for mode in measure.modes_against(battle, striker, target, weapon):
            value, line = best_line(battle, striker, target, weapon, mode)
            if best is None or value > best[0]:
                best = value, Action(mode, target.id, line, weapon.name)
    return best


def weapon_value(battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon) -> float:
    """Return the value of a weapon's best blow, were the target at its measure."""
    return max((best_line(battle, striker, target, weapon, mode)[0] for mode in weapon.modes), default=0)


def threat(battle: Battle, striker: Fighter, target: Fighter) -> float:
    return max(weapon_value(battle, striker, target, weapon) for weapon in striker.ready_weapons)
