"""The sums of an Exchange."""

from functools import partial

from tiltyard.rules.clash_styles.catalog.deck import power_of
from tiltyard.rules.clash_styles.catalog.house_rules import HouseRules
from tiltyard.rules.clash_styles.catalog.styles import BRACE, ORDINARY, STYLES, WORK_THE_ARMOR
from tiltyard.rules.clash_styles.display.narration import position_in_words
from tiltyard.rules.clash_styles.play.pairing import helpers
from tiltyard.rules.clash_styles.play.state import Battle, Fighter
from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.questions import Sum
from tiltyard.rules.core.engine.terms import Terms

FLOOR = "to the minimum of 0"


def base(rules: HouseRules, fighter: Fighter) -> Terms:
    if fighter.stats.attack_base is not None:
        return {"Attack base": fighter.stats.attack_base}
    weapon = fighter.loadout.weapon
    return {"Weapon base": getattr(rules, weapon.weight)} if weapon else {"Unarmed base": rules.unarmed}


def why_no_style(battle: Battle, fighter: Fighter, foe: Fighter) -> str:
    if not battle.rules.styles:
        return "styles are switched off"
    return "there is no style in a Clash with someone unaware" if fighter.unaware or foe.unaware else ""


def why_futile(foe: Fighter, style: str) -> str:
    """Return a warning if a style can gain nothing against this foe, or else ""."""
    return f"{foe.name} has no armor left to work: this only costs 1" * (style == WORK_THE_ARMOR and not foe.protected)


def draws_two(fighter: Fighter, foe: Fighter) -> bool:
    return fighter.has_favor and not foe.has_favor


def clash_terms(battle: Battle, fighter: Fighter, foe: Fighter, style: str) -> Terms:
    """Return all that is added to a fighter's card."""
    terms = base(battle.rules, fighter)
    if style != ORDINARY:
        terms[STYLES[style].name] = STYLES[style].modifier
    if helping := next((each for friend, each in helpers(battle).items() if friend.id == fighter.id), None):
        terms["Two on one"] = battle.rules.helping * len(helping)
    if fighter.deed and battle.rules.busy:
        terms["Busy"] = -battle.rules.busy
    return terms if fighter.unaware else with_modifiers(battle, fighter, foe, "draw", terms)


def clash_total(fighter: Fighter) -> Sum:
    assert fighter.hand
    power = {"Power": power_of(fighter.hand.cards[0])} if fighter.hand.cards else {}
    return at_least_0(Sum(f"{fighter.name}, Clash total", power | fighter.hand.terms))


def position_fatigue(battle: Battle, fighter: Fighter, foe: Fighter) -> Sum | None:
    """Return the Fatigue that a fighter's Position costs them, after Brace and traits, or None if it lists none."""
    listed, _ = battle.rules.cost_at(fighter.position)
    if not listed:
        return None
    terms = {f"at Position {position_in_words(fighter.position)}": listed}
    terms |= {STYLES[BRACE].name: -1} if fighter.style == BRACE else {}
    return at_least_0(Sum("Position Fatigue", with_modifiers(battle, fighter, foe, "fatigue", terms)))


def at_least_0(total: Sum) -> Sum:
    if total.total < 0:
        total.terms[FLOOR] = -total.total
    return total


def with_modifiers(battle: Battle, fighter: Fighter, foe: Fighter | None, on: str, terms: Terms) -> Terms:
    """Add the fighter's traits and the GM's modifiers to the terms of a sum, and return them."""
    return modifiers.add(
        fighter, on, on in ("draw", "check", "resist"), foe, terms, partial(_holds, battle, fighter, foe)
    )


def _holds(battle: Battle, fighter: Fighter, foe: Fighter | None, when: str) -> bool:
    return {
        "first-round": battle.round == 1,
        "ahead": fighter.position > 0,
        "behind": fighter.position < 0,
        "hurt": fighter.health * 2 <= fighter.stats.health,
        "foe-unarmored": bool(foe and not foe.protected),
        "foe-unaware": bool(foe and foe.unaware),
    }[when]
