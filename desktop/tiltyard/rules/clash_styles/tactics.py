"""How the app plays a fighter. It weighs one Exchange with a whole deck, and draws no card. Tiltyard's own."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product
from math import sqrt, tanh
from typing import NamedTuple

from tiltyard.rules.clash_styles.catalog.deck import parse_deck, power_of
from tiltyard.rules.clash_styles.catalog.house_rules import HouseRules
from tiltyard.rules.clash_styles.catalog.styles import BRACE, ORDINARY, PRESS, STYLES, WORK_THE_ARMOR
from tiltyard.rules.clash_styles.play.answers import CONCEDE, Declaration
from tiltyard.rules.clash_styles.play.deeds import DEEDS
from tiltyard.rules.clash_styles.play.state import Battle, Fighter
from tiltyard.rules.clash_styles.play.totals import clash_terms, why_no_style
from tiltyard.rules.core.engine.conduct import HEEDLESS, Advice, friends_of, temperament_of, would_break_off
from tiltyard.rules.core.schema.amounts import parse_formula
from tiltyard.rules.core.schema.items import PICK_UP
from tiltyard.rules.core.schema.temperaments import COWARDLY, MINDLESS, RECKLESS

_STEP = 1.0  # what a step of the track is worth, in Fatigue
_STAY = 0.5  # Exchanges for which a Position is expected to go on costing what it does
_BLOCK = 0.5  # the share of a Wound's cost that a step of armor is worth, since it may never be needed
_SPREAD = 1.5  # how far luck outweighs a lead
_HOPELESS = -0.97  # the outlook at which someone may concede: about one chance in sixty
_WHY = {
    ORDINARY: "",
    PRESS: "since a step of the track is worth the Fatigue",
    BRACE: "to save Fatigue",
    WORK_THE_ARMOR: "to open the way for a Wound",
}


class Reserves(NamedTuple):
    """What a fighter has left to lose."""

    health: float
    room: int  # for Fatigue
    blocks: int


def tactic_of(fighter: Fighter) -> str:
    """Return the style that a fighter keeps to, if any. Styles have a price, so a player's is ordinary by default."""
    return fighter.stats.tactic or (ORDINARY if fighter.player else "")


def advise(battle: Battle, fighter: Fighter, foe: Fighter) -> Advice[Declaration]:
    temper = temperament_of(battle, fighter)
    if fighter.unaware or temper == MINDLESS:
        return Advice(Declaration(ORDINARY))
    if aid := _first_aid(battle, fighter, temper):
        return Advice(aid, "to mend the worst hurt")
    if pick_up := rearming(battle, fighter):
        return Advice(pick_up, "to be armed again")
    rules, position = battle.rules, fighter.position
    own, other = _reserves(rules, fighter), _reserves(rules, foe)
    lead = sum(clash_terms(battle, fighter, foe, ORDINARY).values())
    lead -= sum(clash_terms(battle, foe, fighter, ORDINARY).values())
    if why_no_style(battle, fighter, foe):
        styles = [ORDINARY]
    elif kept := tactic_of(fighter):
        styles = [ORDINARY if kept == WORK_THE_ARMOR and not foe.protected else kept]
    else:
        styles = [PRESS] if temper == RECKLESS and own.room else list(STYLES)
    plans = [
        (
            _outlook(rules, own, other, position, lead, style),
            Advice(Declaration(style), _WHY[style] * (len(styles) > 1)),
        )
        for style in styles
    ]
    for use, hurt in _harmful_uses(battle, fighter, foe, other):
        worth = _outlook(rules, own, hurt, position, lead - rules.busy, ORDINARY)
        plans.append((worth, Advice(use, "since it does more than a style would")))
    outlook, best = max(plans, key=lambda plan: plan[0])
    is_lost = outlook <= _HOPELESS or temper == COWARDLY
    if is_lost and would_break_off(battle, fighter, fighter.health / fighter.stats.health, partial(_strength, rules)):
        return Advice(Declaration(CONCEDE), "being hurt and outmatched")
    return best


def rearming(battle: Battle, fighter: Fighter) -> Declaration | None:
    """Return the picking up of their own weapon, if they are without one."""
    for dropped in () if fighter.loadout.weapon else battle.ground:
        if dropped.owner == fighter.id and dropped.piece.slot == "weapon":
            answer = Declaration(PICK_UP, item=dropped.piece.name)
            return None if DEEDS.problem(battle, fighter, answer) else answer
    return None


def _first_aid(battle: Battle, fighter: Fighter, temper: str) -> Declaration | None:
    """Return the healing of themselves or of a friend who is out. While behind, they heal only to stay in."""
    if not fighter.loadout.items:
        return None
    is_safe = fighter.position >= 0 or temper in HEEDLESS
    is_due = fighter.health * 2 <= fighter.stats.health and (is_safe or fighter.health <= battle.rules.wound_cost)
    fallen = [each for each in friends_of(battle, fighter) if is_safe and not each.health]
    return DEEDS.first_aid(battle, fighter, [fighter] * is_due + fallen, Declaration)


def _harmful_uses(
    battle: Battle, fighter: Fighter, foe: Fighter, before: Reserves
) -> Iterator[tuple[Declaration, Reserves]]:
    """Yield each use of a harmful item, with what it would leave the foe."""
    for item, use in DEEDS.harmful_uses(battle, fighter, foe, Declaration) if fighter.loadout.items else ():
        wounds = round(sum(parse_formula(each.damage).mean for each in item.results))
        harm = sum(parse_formula(each.harm).mean for each in item.results)
        yield use, _after(battle.rules, before._replace(health=before.health - harm), 0, wounds)


def _reserves(rules: HouseRules, fighter: Fighter) -> Reserves:
    return Reserves(fighter.health, max(0, rules.fatigue_held - fighter.fatigue), fighter.blocks_left)


def _strength(rules: HouseRules, fighter: Fighter) -> float:
    return _staying_power(rules, _reserves(rules, fighter))


def _staying_power(rules: HouseRules, left: Reserves) -> float:
    return left.health + left.room * rules.spill_cost + left.blocks * rules.wound_cost * _BLOCK


def _after(rules: HouseRules, left: Reserves, fatigue: int, wounds: int) -> Reserves:
    held, blocked = min(fatigue, left.room), min(wounds, left.blocks)
    loss = (fatigue - held) * rules.spill_cost + (wounds - blocked) * rules.wound_cost
    return Reserves(left.health - loss, left.room - held, left.blocks - blocked)


@lru_cache(maxsize=256)
def _shifts(rules: HouseRules, lead: int) -> Counter[tuple[int, bool]]:
    """Count the pairs of cards by the shift that they give someone with this lead, and by whether that is a win."""
    powers = [power_of(each) for each in parse_deck(rules.deck)]
    margins = (one + lead - other for one, other in product(powers, powers))
    return Counter((rules.steps_for(abs(margin)) * (1 if margin > 0 else -1), margin > 0) for margin in margins)


@lru_cache(maxsize=65536)
def _outlook(rules: HouseRules, own: Reserves, other: Reserves, position: int, lead: int, style: str) -> float:
    """Return how well an Exchange in a style leaves a fighter, on average, against an ordinary Clash: −1 to 1."""
    shifts, total = _shifts(rules, lead + STYLES[style].modifier), 0.0
    for (shift, wins), count in shifts.items():
        end = rules.on_track(position + shift)
        fatigue, wounds = rules.cost_at(end)
        ours = _after(rules, own, max(0, fatigue - (style == BRACE)) + (style == PRESS), wounds)
        worked = other._replace(blocks=max(0, other.blocks - (wins and style == WORK_THE_ARMOR)))
        total += count * _prospects(rules, ours, _after(rules, worked, *rules.cost_at(-end)), end)
    return total / shifts.total()


def _prospects(rules: HouseRules, own: Reserves, other: Reserves, position: int) -> float:
    if own.health <= 0 or other.health <= 0:
        return (own.health > 0) - (other.health > 0)
    ours, theirs = _staying_power(rules, own), _staying_power(rules, other)
    (fatigue, wounds), (foes_fatigue, foes_wounds) = rules.cost_at(position), rules.cost_at(-position)
    edge = (foes_fatigue - fatigue) * rules.spill_cost + (foes_wounds - wounds) * rules.wound_cost
    return tanh((ours - theirs + _STEP * rules.spill_cost * position + _STAY * edge) / (_SPREAD * sqrt(ours + theirs)))
