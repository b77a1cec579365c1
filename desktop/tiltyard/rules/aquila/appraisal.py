"""Which blow is worth most against a foe, by the same physics as the blow itself."""

from tiltyard.rules.aquila import measure
from tiltyard.rules.aquila.anatomy import LINES
from tiltyard.rules.aquila.answers import Action
from tiltyard.rules.aquila.frame import Location
from tiltyard.rules.aquila.gear import CUT, SMASH, THRUST, Weapon
from tiltyard.rules.aquila.impact import energy, through_armor
from tiltyard.rules.aquila.state import Battle, Fighter

_ENOUGH = 70  # J in the body: more does little more
_VITAL = {"head": 1.3, "neck": 1.5, "chest": 1.2, "belly": 1.0, "arms": 0.7, "thighs": 1.0, "shins": 0.9}
_GAPS = {THRUST: 0.1, CUT: 0.04, SMASH: 0.0}
_TELLING = {THRUST: 1.4, CUT: 1.0, SMASH: 0.6}  # harm for each joule


def worth(battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon, mode: str) -> tuple[float, str]:
    """Of the best line, and that line. It is remembered, and so takes no account of dents."""
    key = (striker.id, target.id, weapon.name, mode)
    if key not in battle.appraisals:
        joules = sum(energy(weapon, mode, striker.stats.strength).values())

        def on_line(line: str) -> float:
            places = [at for at in battle.frame(target).on_line(line) if at.hand != "Left"]
            harm = sum(at.part.share * _harm(battle, weapon, mode, joules, at) for at in places)
            return harm / sum(at.part.share for at in places)

        battle.appraisals[key] = max((on_line(line), line) for line in LINES)
    return battle.appraisals[key]


def _harm(battle: Battle, weapon: Weapon, mode: str, joules: float, at: Location) -> float:
    impact = through_armor(battle.rules, weapon, mode, joules, at, {}, False)
    through = min(_ENOUGH, impact.left * _TELLING[impact.mode]) + 5 * len(impact.dents)
    return _VITAL[at.part.zone] * (through + _GAPS[mode] * (min(_ENOUGH, joules * _TELLING[mode]) - through))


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
