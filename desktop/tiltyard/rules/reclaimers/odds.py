"""The exact chances of a test, and of what an attack will do."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from tiltyard.rules.core.engine.odds import percent
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.reclaimers.catalog.stats import BOSS, FODDER
from tiltyard.rules.reclaimers.play import totals
from tiltyard.rules.reclaimers.play.dice import CRITICAL, THROWS, is_double, succeeds
from tiltyard.rules.reclaimers.play.injuries import KILLS, WOUNDS
from tiltyard.rules.reclaimers.play.state import Battle, Blow, Fighter


@cache
def hits(needed: int) -> tuple[tuple[bool, bool, float], ...]:
    """Each way to succeed: whether on doubles, whether a critical, and its chance."""
    ways = Counter((is_double(dice), dice == CRITICAL) for dice in THROWS if succeeds(dice, needed))
    return tuple((double, critical, count / len(THROWS)) for (double, critical), count in ways.items())


def chance(battle: Battle, roll: Roll) -> float:
    return sum(share for _, _, share in hits(totals.needed(battle, roll)))


def tolls(battle: Battle, attacker: Fighter, target: Fighter, blow: Blow) -> Iterator[tuple[totals.Toll, float]]:
    """Each way in which a declared attack can land, with its chance."""
    for double, critical, share in hits(totals.needed(battle, totals.attack_test(battle, attacker, target, blow))):
        landed = replace(blow, vitals=True, critical=critical) if double else blow
        yield totals.toll(battle, attacker, target, landed), share


def in_words(battle: Battle, attacker: Fighter, target: Fighter, blow: Blow) -> str:
    roll = totals.attack_test(battle, attacker, target, blow)
    parts = [f"{'Succeeds' if blow.skill else 'Hits'} {percent(chance(battle, roll))}"]
    landings = [] if blow.skill else list(tolls(battle, attacker, target, blow))
    for verb, achieves in _stakes(target).items():
        if share := sum(share for toll, share in landings if achieves(toll)):
            parts.append(f"{verb} {percent(share)}")
    return ", ".join(parts) + (", before any Reaction" if target.reactions and not target.prone else "")


def _stakes(target: Fighter) -> dict[str, Callable[[totals.Toll], bool]]:
    """What a hit can do to someone of their rank."""
    if target.rank == FODDER:
        return {"defeats": lambda toll: toll.dealt > 0}
    return {
        "injures": lambda toll: toll.inflicted > 0,
        "Wounds" if target.rank == BOSS else "defeats": lambda toll: toll.inflicted >= WOUNDS,
        "kills": lambda toll: toll.inflicted >= KILLS,
    }
