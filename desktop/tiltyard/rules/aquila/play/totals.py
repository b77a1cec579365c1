"""The sums of a fight, each term by name."""

from dataclasses import dataclass
from functools import cache, partial

from tiltyard.rules.aquila.catalog.anatomy import FLANK, FRONT, HIGH, LINES, REAR, ZONES
from tiltyard.rules.aquila.catalog.gear import Weapon
from tiltyard.rules.aquila.catalog.modes import CUT, SMASH
from tiltyard.rules.aquila.play import measure
from tiltyard.rules.aquila.play.body import RIGHT, Location
from tiltyard.rules.aquila.play.condition import blood_loss
from tiltyard.rules.aquila.play.state import ALBER, BREAKING, GUARDS, OCHS, PFLUG, WAVERING, Battle, Fighter
from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.dice import Dice
from tiltyard.rules.core.engine.questions import Roll, Sum
from tiltyard.rules.core.engine.terms import Terms, add_term, nonzero
from tiltyard.rules.core.space.board import HIGHEST_STEP


@dataclass(frozen=True, slots=True)
class Percentile(Dice):
    """A d100, which can also be typed as two ten-sided dice show it: 07 for 7, and 00 for 100."""

    def typed(self) -> dict[str, int]:
        return Dice.typed(self) | {f"{dice % 100:02}": dice for dice in self.sums}


BY_WEAPON, BY_SHIELD = "weapon", "shield"  # the sources of a Defense that can stop a blow
D100 = Percentile(1, 100)
LEAST_CHANCE, MOST_CHANCE = 5, 95
_SIDE_BONUS = {FRONT: 0, FLANK: 6, REAR: 16}
_CRAMPED = (0, -15, -35)  # by the bands that they are inside their own measure
_NERVE_PENALTY = {WAVERING: -5, BREAKING: -15}
_INSIDE, _LUNGE, _ON_THE_GROUND, _GROUND_DEFENSE, _WRONG_HAND = 7, -10, -20, -15, -15
_UNSEEN, _PINNED = -30, -30
_MORE_GAPS = 1.5


def with_modifiers(battle: Battle, owner: Fighter, on: str, foe: Fighter | None, terms: Terms) -> Terms:
    """Return the terms that are not 0, with the owner's traits and the GM's modifiers added."""
    is_roll = on in ("hit", "contest", "nerve", "check", "resist")
    return modifiers.add(owner, on, is_roll, foe, nonzero(terms), partial(_holds, battle, owner, foe))


def _holds(battle: Battle, owner: Fighter, foe: Fighter | None, when: str) -> bool:
    if when == "beside-ally":  # there is no board behind a stat block's figures
        return battle.board is not None and bool(battle.space.allies_beside(owner, of=owner))
    if when == "grappling":
        return bool(measure.grapplers(battle, owner))
    return {"wounded": bool(owner.wounds), "first-round": battle.round == 1, "foe-prone": bool(foe and foe.prone)}[when]


def speed(battle: Battle, fighter: Fighter) -> Sum:
    load = int(fighter.body.load / battle.rules.load_step)
    return Sum("Speed", {"Quickness": fighter.stats.quickness, "Load": -load})


def is_inside(battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon) -> bool:
    """Return whether the striker has the advantage in a grip: they closed, or their weapon needs no distance."""
    return striker.grip == target.id or (target.grip == striker.id and weapon.measure == 0)


def can_face(battle: Battle, target: Fighter, striker: Fighter) -> bool:
    """Return whether the target is on their feet, and sees the blow come."""
    if target.prone or measure.side_struck(battle, target, striker) == REAR:
        return False
    return not measure.is_blind_to(battle, target, striker)


def can_turn_aside(battle: Battle, target: Fighter, striker: Fighter) -> bool:
    """Return whether the target's weapon can meet a blow: one that they can face, at its measure or beyond."""
    weapon = target.weapon
    if weapon is None or not can_face(battle, target, striker):
        return False
    return (0 if measure.grapplers(battle, target) else battle.distance(target, striker)) >= weapon.measure


def defense(battle: Battle, target: Fighter, striker: Fighter, at: Location, parries: bool = False) -> Sum:
    rules, side = battle.rules, measure.side_struck(battle, target, striker)
    terms, covers = {"Half skill": target.stats.skill // 2}, can_face(battle, target, striker)
    if can_turn_aside(battle, target, striker):
        halved = 2 if side == FLANK else 1
        add_term(terms, "Weapon", rules.weapon_defense // halved, BY_WEAPON)
        add_term(terms, "Held parry", parries * rules.held_parry // halved, BY_WEAPON)
    if covers and target.loadout.shield and not target.useless_arms:
        shield = rules.shield_defense if battle.distance(striker, target) else rules.shield_inside
        add_term(terms, "Shield", shield, BY_SHIELD)
    if guard := guard_of(target):
        terms[GUARDS[guard]] = guard_bonus(guard, at, covers)
    terms["On the ground"] = _GROUND_DEFENSE * target.prone
    terms["Pinned"] = _PINNED * bool(target.pinned_by)
    return Sum("Defense", with_modifiers(battle, target, "defense", striker, terms))


def guard_of(fighter: Fighter) -> str:
    """Return the guard that counts, which needs a weapon and their feet."""
    return fighter.guard if fighter.guard and not fighter.prone and fighter.weapon else ""


def guard_bonus(guard: str, at: Location, covers: bool) -> int:
    """Return what a guard adds to the defense of a place. It shuts a line only against a blow that it `covers`."""
    if guard == OCHS:
        return 10 * covers if at.line == HIGH else -5 if at.line == "low" else 0
    if guard == PFLUG:
        return 10 * covers if at.line == "body" else -5 if at.part.zone == "head" else 0
    return -10 if guard == ALBER else 0


def pain_penalty(battle: Battle, fighter: Fighter) -> int:
    return -(fighter.pain // battle.rules.pain_step)


def tiring_penalty(battle: Battle, fighter: Fighter) -> int:
    return -min(battle.rules.most_tiring, fighter.tiring // (1000 * battle.rules.tiring_step))


def weariness(battle: Battle, fighter: Fighter) -> Terms:
    """Return what tiring, pain and lost blood take off a blow or a check."""
    loss = blood_loss(battle, fighter)
    return {
        "Tiring": tiring_penalty(battle, fighter),
        "Pain": pain_penalty(battle, fighter),
        "Blood lost": -15 if loss >= 30 else -5 if loss >= 15 else 0,
    }


def _is_above(battle: Battle, striker: Fighter, target: Fighter) -> bool:
    if battle.board is None or not battle.board.heights:
        return False
    return battle.space.height_of(striker.square) - battle.space.height_of(target.square) >= HIGHEST_STEP


def hit_chance(battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon, against: Sum, line: str = "") -> Sum:
    side = measure.side_struck(battle, target, striker)
    terms = {
        "Base": battle.rules.base_chance,
        "Skill": striker.stats.skill,
        "Defense": -against.total,
        "Line named": -battle.rules.aim_cost * (line in LINES),
        "From the flank" if side == FLANK else "From behind": _SIDE_BONUS[side],
        "High ground": battle.rules.high_ground * _is_above(battle, striker, target),
        "Inside own measure": _CRAMPED[min(2, max(0, weapon.measure - battle.distance(striker, target)))],
        "Inside": _INSIDE * is_inside(battle, striker, target, weapon),
        "Lunge": _LUNGE * measure.is_lunge(battle, striker, target, weapon),
        "Wrong hand": _WRONG_HAND * (RIGHT in striker.useless_arms and not weapon.natural),
        "Light and weather": battle.scene.to_hit,
        "On the ground": _ON_THE_GROUND * striker.prone,
        "Unseen foe": _UNSEEN * measure.is_blind_to(battle, striker, target),
        **weariness(battle, striker),
        striker.nerve.capitalize(): _NERVE_PENALTY.get(striker.nerve, 0),
    }
    terms = with_modifiers(battle, striker, "hit", target, terms)
    total = sum(terms.values())
    if not LEAST_CHANCE <= total <= MOST_CHANCE:
        terms[f"Kept within {LEAST_CHANCE}–{MOST_CHANCE}"] = min(MOST_CHANCE, max(LEAST_CHANCE, total)) - total
    return Sum("Chance to hit", terms)


def gaps_from(battle: Battle, side: str, mode: str) -> float:
    """Return the percentage chance that a kind of blow from one side finds a gap, with nothing in its favor."""
    percent: float = getattr(battle.rules, f"gap_{side}")
    return 0 if mode == SMASH else percent / 2 if mode == CUT else percent


def gap_chance(battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon, mode: str, line: str = "") -> float:
    """Return the percentage chance that a hit finds a gap in armor. A `line` that is a zone seeks the gap there."""
    if line in ZONES:
        return battle.rules.gap_sought / (2 if weapon.measure else 1)
    percent = gaps_from(battle, measure.side_struck(battle, target, striker), mode)
    if is_inside(battle, striker, target, weapon):
        percent *= _MORE_GAPS
    if target.prone and not striker.prone and battle.distance(striker, target) <= 1:
        percent *= _MORE_GAPS
    return percent


def wrestling(fighter: Fighter) -> Terms:
    return {
        "Skill": fighter.stats.skill,
        "Weight": int((fighter.stats.mass + fighter.body.load) / 2),
        "On the ground": _ON_THE_GROUND * fighter.prone,
    }


def contest(battle: Battle, fighter: Fighter, foe: Fighter, ask: str) -> Roll:
    terms = {"Strength": 3 * fighter.stats.strength, **wrestling(fighter)}
    terms["Knee on the chest"] = battle.rules.pin_bonus * (foe.pinned_by == fighter.id)
    if battle.rules.wrestling_tires:
        terms |= weariness(battle, fighter)
    return Roll(fighter.id, ask, foe.id, with_modifiers(battle, fighter, "contest", foe, terms), D100)


def nerve(battle: Battle, fighter: Fighter, at_mercy: bool = False) -> Sum:
    friends = [each for each in battle.space.allies(fighter) if each.willing]
    foes = [each for each in battle.space.enemies(fighter) if each.willing]
    lead = len(friends) + 1 - len(foes)
    their_armor = sum(foe.body.armor_quality for foe in foes) / len(foes) if foes else 0
    terms = {
        "Base": battle.rules.base_nerve,
        "Courage": fighter.stats.courage,
        "Friends at the shoulder": 5 * sum(measure.is_beside(battle, fighter, each) for each in friends),
        "Numbers": 10 * ((lead > 0) - (lead < 0)),
        "Better kit": 5 * (fighter.body.armor_quality > round(their_armor, 2)),
        "A kill": 10 * (0 < battle.round <= fighter.heartened),
        "At their mercy": -battle.rules.at_mercy * at_mercy,
        "Pain": -fighter.pain,
        "Blood lost": -blood_loss(battle, fighter),
    }
    return Sum("Nerve", with_modifiers(battle, fighter, "nerve", None, terms))


def hit_odds(battle: Battle, striker: Fighter, target: Fighter, weapon: Weapon, line: str) -> float:
    """Return the chance of a hit over all the locations of a line, before any held parry."""
    places = target.body.on_line(line)
    defenses = (defense(battle, target, striker, at) for at in places)
    chances = (hit_chance(battle, striker, target, weapon, each, line).total for each in defenses)
    return sum(at.share * each for at, each in zip(places, chances, strict=True)) / sum(at.share for at in places) / 100


def contest_odds(battle: Battle, fighter: Fighter, foe: Fighter) -> float:
    return odds_of_winning(contest(battle, fighter, foe, "").total - contest(battle, foe, fighter, "").total)


@cache
def odds_of_winning(lead: int) -> float:
    """Return the chance that one d100, with so much added, exceeds another."""
    return sum(min(100, max(0, roll + lead - 1)) for roll in D100.sums) / 100**2
