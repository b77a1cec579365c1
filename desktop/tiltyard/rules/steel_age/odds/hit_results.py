"""What exact odds make of the results that a hit carries: they count a fixed harm, and name the rest."""

from collections.abc import Iterator
from dataclasses import replace

from tiltyard.rules.core.engine.questions import Sum
from tiltyard.rules.core.schema.results import Result
from tiltyard.rules.core.schema.traits import Trait
from tiltyard.rules.steel_age.catalog.gear import Spell, Weapon
from tiltyard.rules.steel_age.play.damage import health_loss, hit_carriers
from tiltyard.rules.steel_age.play.state import Battle, Fighter


def blow_loss(battle: Battle, attacker: Fighter, target: Fighter, damage: Sum, weapon: Weapon | Spell) -> int:
    """Return the Health that a hit would cost at once, however much the target has left."""
    loss = health_loss(battle, attacker, target, damage)
    return loss + sum(int(result.harm) for _, result, counted in _carried(attacker, weapon, loss > 0) if counted)


def left_out(attacker: Fighter, weapon: Weapon | Spell) -> list[str]:
    """Return the names of the results that `blow_loss` does not count."""
    return list(dict.fromkeys(name for name, _, counted in _carried(attacker, weapon, True) if not counted))


def _carried(attacker: Fighter, weapon: Weapon | Spell, wounds: bool) -> Iterator[tuple[str, Result, bool]]:
    """Yield each result of a hit, with its name and whether it is counted."""
    for result in weapon.results if isinstance(weapon, Spell) else ():
        yield result.name or weapon.name, result, _is_fixed_harm(result)
    for carrier in hit_carriers(attacker, weapon):
        is_limited = isinstance(carrier, Trait) and carrier.uses is not None
        for result in carrier.on_hit + carrier.on_wound * wounds:
            yield result.name or carrier.name, result, _is_fixed_harm(result) and not is_limited


def _is_fixed_harm(result: Result) -> bool:
    return result.harm.isdigit() and replace(result, harm="", name="", note="") == type(result)()
