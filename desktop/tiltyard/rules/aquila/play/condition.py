"""What a fighter's wounds add up to: pain, blood, and limbs that no longer serve."""

from math import ceil

from tiltyard.rules.aquila.catalog.anatomy import LIMB, SENSELESS, SPINE
from tiltyard.rules.aquila.play.frame import Location
from tiltyard.rules.aquila.play.injury import Injury
from tiltyard.rules.aquila.play.measure import let_go
from tiltyard.rules.aquila.play.state import MOST_WOUNDS, STEADY, Battle, Fighter, Wound

ROUND_SECONDS = 3
_TOO_FAST = 120  # seconds: a wound that would kill a whole body so soon is past binding


def full_blood(battle: Battle, fighter: Fighter) -> int:
    return fighter.stats.mass * battle.rules.blood


def blood_loss(battle: Battle, fighter: Fighter) -> int:
    """As a whole percentage."""
    return fighter.blood_lost * 100 // full_blood(battle, fighter)


def vigor(battle: Battle, fighter: Fighter) -> int:
    """From 100 down to 0, when pain or loss of blood leaves them senseless."""
    if fighter.dead or fighter.senseless:
        return 0
    worst = max(fighter.pain / battle.rules.faints_at, blood_loss(battle, fighter) / battle.rules.faint_loss)
    return max(1, round(100 * (1 - worst)))


def record(fighter: Fighter, at: Location, injury: Injury) -> None:
    wound = Wound(at.name[:60], injury.what[:200], min(999, max(1, round(injury.pain))), injury.effect, injury.grave)
    fighter.wounds = (*fighter.wounds, wound)
    if len(fighter.wounds) > MOST_WOUNDS:
        by_weight = sorted(fighter.wounds, key=lambda each: (bool(each.effect), each.pain))
        fighter.wounds = tuple(by_weight[1:])
    if (flow := round(injury.bleeding * 60)) and not fighter.immune("bleeding"):
        fighter.bleeding[at.name] = min(9999, fighter.bleeding.get(at.name, 0) + flow)
    fighter.dead |= injury.fatal


def bleed(battle: Battle, fighter: Fighter) -> None:
    lost = round(sum(fighter.bleeding.values()) * ROUND_SECONDS / 60)
    fighter.blood_lost = min(full_blood(battle, fighter), fighter.blood_lost + lost)


def seconds_to_live(battle: Battle, fighter: Fighter) -> int | None:
    """If nobody stops the bleeding. None if there is none."""
    flow = sum(fighter.bleeding.values())
    spare = full_blood(battle, fighter) * battle.rules.fatal_loss / 100 - fighter.blood_lost
    return ceil(60 * spare / flow) if flow and not fighter.dead else None


def is_bleeding_out(battle: Battle, fighter: Fighter) -> bool:
    fatal = full_blood(battle, fighter) * battle.rules.fatal_loss / 100
    return fighter.fate != "escaped" and sum(fighter.bleeding.values()) * _TOO_FAST / 60 >= fatal


def assess(battle: Battle, fighter: Fighter) -> None:
    """Work out again all that follows from their wounds and blood."""
    rules, frame, loss = battle.rules, fighter.frame, blood_loss(battle, fighter)
    effects = {wound.effect for wound in fighter.wounds}
    useless = [frame.locations[w.place] for w in fighter.wounds if w.effect == LIMB and w.place in frame.locations]
    legs = {frame.leg_of(at) for at in useless} - {""}
    arms = {at.hand for at in useless if at.part.zone == "arms" and not frame.body.four_legs}
    fighter.pain = 0 if fighter.immune("pain") else sum(wound.pain for wound in fighter.wounds)
    fighter.useless_arms = tuple(sorted(arms))
    fighter.lamed = SPINE in effects or len(legs) > frame.body.four_legs
    fighter.dead |= loss >= rules.fatal_loss
    fighter.senseless = SENSELESS in effects or loss >= rules.faint_loss or fighter.pain >= rules.faints_at
    fighter.prone |= fighter.lamed or fighter.senseless or fighter.dead
    if not fighter.standing:
        fighter.held = 0
        let_go(battle, fighter)


def conditions(fighter: Fighter) -> list[str]:
    """Gravest first."""
    if fighter.dead:
        return ["dead"]
    holding = {
        fighter.fate: bool(fighter.fate),
        "senseless": fighter.senseless,
        fighter.nerve: fighter.nerve != STEADY and fighter.standing,
        "lamed": fighter.lamed,
        "prone": fighter.prone and not fighter.senseless,
        "bleeding": any(fighter.bleeding.values()),
    }
    return [name for name, holds in holding.items() if holds]
