"""A blow that has landed, from a weapon or from outside the fight: through the armor, and into the body."""

from collections.abc import Mapping
from typing import NamedTuple

from tiltyard.rules.aquila.catalog.gear import Weapon
from tiltyard.rules.aquila.catalog.modes import MODES
from tiltyard.rules.aquila.play import condition, nerve, totals
from tiltyard.rules.aquila.play.body import Location
from tiltyard.rules.aquila.play.impact import Impact, through_armor
from tiltyard.rules.aquila.play.injury import Injury, Wounding, describe_impact
from tiltyard.rules.aquila.play.state import Battle, Fighter
from tiltyard.rules.core.engine.dice import Dice
from tiltyard.rules.core.engine.questions import Roll, Sum
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.engine.terms import Terms
from tiltyard.rules.core.schema.results import Result

# The hidden rolls of any blow, each with a scenario's default: the chest, no gap, mid track.
DRAWS: Mapping[str, tuple[Dice, int]] = {
    "location": (totals.D100, 30),
    "gap": (Dice(1, 1000), 1000),
    "track": (totals.D100, 50),
}
_MILD_STEEL_EDGE = Weapon()


class Hit(NamedTuple):
    weapon: Weapon
    mode: str
    joules: int
    at: Location
    side: str
    gaps: float  # the percentage chance of one
    gap: int  # this and `track` are as drawn
    track: int


class Outcome(NamedTuple):
    story: str
    breakdown: Sum
    found_gap: bool
    injury: Injury
    dents: dict[str, int]


def outcome_of(battle: Battle, target: Fighter, hit: Hit) -> Outcome:
    gaps = hit.gaps * hit.at.has_gaps
    gap = hit.gap <= 10 * gaps
    impact = through_armor(battle.rules, hit.weapon, hit.mode, max(0, hit.joules), hit.at, target.dents, gap)
    injury = Wounding(battle.rules, target.body, hit.at, hit.side, hit.track, impact).injury()
    breakdown = _energy_breakdown(impact, f"from the {hit.side}" + (f"; {gaps:g}% chance of a gap" if gaps else ""))
    return Outcome(describe_impact(impact), breakdown, gap, injury, impact.dents)


def _energy_breakdown(impact: Impact, how: str) -> Sum:
    terms: Terms = {}
    for share in impact.shares():
        if share.joules:
            terms[share.label] = terms.get(share.label, 0) + share.joules
    return Sum(f"Where the joules went ({how})", terms)


def suffer(battle: Battle, table: Table, target: Fighter, at: Location, done: Outcome, foe: Fighter | None) -> None:
    """Give the target the dents and the wound of a hit, with all that follows from them."""
    target.dents |= done.dents
    if done.injury.harms:
        battle.last_blood = battle.round
        condition.add_wound(target, at, done.injury)
        nerve.after_harm(battle, table, target, foe)
        nerve.queue_tests(battle, [target] * done.injury.grave, "a grave wound")


def outside_blow(
    battle: Battle, table: Table, cause: str, foe: str, results: tuple[Result], who: str, side: str
) -> None:
    """Land the blow of a result, such as an arrow, a fall or a trap. This rule is Tiltyard's own."""
    (result,), target = results, battle.combatants.get(who)
    if target is None or target.is_gone:
        return
    draws = [Roll(who, ask, "", {}, die, usual=usual) for ask, (die, usual) in DRAWS.items()]
    kind = Roll(who, "kind", "", {}, Dice(1, len(MODES)), usual=len(MODES))
    is_chosen = result.damage_type in MODES
    table.roll("The blow", draws if is_chosen else [*draws, kind])

    place, gap, track = (each.dice for each in draws)
    mode = result.damage_type if is_chosen else list(MODES)[kind.dice - 1]
    at = target.body.locate(result.location, place)
    hit = Hit(_MILD_STEEL_EDGE, mode, int(result.damage), at, side, totals.gaps_from(battle, side, mode), gap, track)
    done, joules = outcome_of(battle, target, hit), Sum("Energy in joules", {"Amount": hit.joules})
    words = {"cause": cause, "place": at.name.lower(), "story": done.story}
    table.tell("outside-wound" if done.injury.harms else "outside-blow", target, None, joules, done.breakdown, **words)
    suffer(battle, table, target, at, done, battle.combatants.get(foe))
