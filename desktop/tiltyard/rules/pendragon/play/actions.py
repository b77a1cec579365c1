"""The actions that can be declared, and when each is open."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import NamedTuple

from tiltyard.rules.core.schema.fields import Among, Many, Text, declare
from tiltyard.rules.core.schema.items import Deed, stunt_field
from tiltyard.rules.pendragon.catalog.gear import LANCE, MISSILES, SPEAR
from tiltyard.rules.pendragon.catalog.results import Check
from tiltyard.rules.pendragon.play import weapons
from tiltyard.rules.pendragon.play.state import Battle, Knight


class ActionType(NamedTuple):
    label: str
    key: str
    hint: str
    aimed: bool = True  # it picks a foe


DEED = "deed"  # what a knight is doing, whichever of the core's deeds they have declared
ACTIONS = {
    "attack": ActionType("Attack", "A", "The higher success wins, and deals damage."),
    "defend": ActionType("Defend", "D", "A bonus against everyone, but no damage dealt."),
    "reckless": ActionType("Reckless", "R", "A bonus, no shields, and extra damage. A narrow win is only a tie."),
    "prudent": ActionType(
        "Prudent", "P", "Extra protection, and both keep their feet better. A narrow win deals −1d6."
    ),
    "charge": ActionType("Charge", "C", "A bonus, and the horse's damage with a lance or spear, or else +1d6."),
    "set-spear": ActionType("Set Spear", "S", "A win against a charge deals the charger's own damage."),
    "target-weakness": ActionType("Target Weakness", "W", "A lower skill, with three numbers that are critical."),
    "bash": ActionType("Bash", "B", "−1d6 and ties are lost, but a win forces a DEX roll."),
    "strike-horse": ActionType("Strike the horse", "2", "As an attack, but the blow lands on their horse."),
    "shoot": ActionType("Shoot", "Z", "An unopposed roll, before any blow. No shield counts.", aimed=False),
    "close-up": ActionType("Close-Up", "L", "A win deals no damage, and both use Brawling until one Evades."),
    "disarm": ActionType("Disarm", "I", "Brawling. After a win, the damage dice must exceed their weapon skill."),
    "hold": ActionType("Hold", "H", "Brawling. After a win, the damage dice must exceed their STR."),
    "tackle": ActionType("Tackle", "T", "Brawling. After a win, the damage dice must exceed their DEX."),
    "control-mount": ActionType("Control Mount", "N", "Horsemanship. A success goes on to attack; a fumble is a fall."),
    "dodge": ActionType("Dodge", "O", "DEX against each attack. All but a critical ends on the ground.", aimed=False),
    "evade": ActionType("Evade", "E", "Move against each attack. Winning them all disengages.", aimed=False),
    "get-up": ActionType("Get up", "G", "Opposed DEX decides whether before the attack or after.", aimed=False),
    "rearm": ActionType("Rearm", "M", "Pick up or draw a weapon, in place of striking.", aimed=False),
    "call-squire": ActionType(
        "Call Squire", "Q", "A new weapon and a hand up: next round, or now on a critical.", False
    ),
    "mount": ActionType("Mount", "U", "Get into the saddle, in place of striking.", aimed=False),
    "dismount": ActionType("Dismount", "V", "Get down, in place of striking.", aimed=False),
    "flee": ActionType("Flee", "F", "Leave the field, unless someone catches up.", aimed=False),
    "yield": ActionType("Yield", "3", "Give up the fight, before any blow is struck.", aimed=False),
    "wait": ActionType("Wait", "X", "Fend off any attack, and strike nobody.", aimed=False),
    "bind": ActionType("Bind", "", "An attack that turns a tie into a Bind."),
    DEED: ActionType("Busy", "", "An item, gear or a stunt, in place of striking. They still fend off attacks.", False),
}
STYLES = ("defend", "reckless", "prudent")  # these hold against every opponent
GRAPPLES = ("disarm", "hold", "tackle")
ATTACKS = ("attack", "reckless", "prudent", "target-weakness", "bash", "bind")  # what a Famous trait overrules
STRIKES = (*ATTACKS, "charge", "set-spear", "strike-horse")  # these wound, on a win or a tie
ALIASES = {"grapple": "hold", "stand": "get-up", "pass": "wait", "pick-up": "rearm"}


@dataclass(frozen=True, slots=True)
class Action(Deed):
    do: str = declare(Text("Action", default="attack"))
    target: str = declare(Among("Against", "combatants", blank="The first enemy"))
    ignore: tuple[str, ...] = declare(Many("Ignoring", Text("A foe"), most=500))
    weapon: str = declare(Text("Weapon"))
    _: KW_ONLY
    stunt: Check | None = stunt_field(Check)


def action_against(knight: Knight, foe: Knight) -> str:
    """Return what a knight does against one foe. An action aimed at someone else is a plain attack here."""
    do = knight.turn.do or "wait"
    if knight.held_by:
        return "wait"
    if do == "set-spear":
        return do if foe.turn.do == "charge" and foe.target == knight.id else "attack"
    return do if do in STYLES or not ACTIONS[do].aimed or knight.target == foe.id else "attack"


def problem_declaring(battle: Battle, knight: Knight, do: str) -> str:
    """Return why a knight cannot declare an action, or "" if they can."""
    if knight.held_by and do not in ("attack", "wait", "call-squire", "yield"):
        return f"{knight.name} is held, and must first win against the holder"
    if do in ATTACKS and knight.stats.is_exalted and do not in ("attack", knight.stats.temper):
        return f"{knight.name} is Exalted as {knight.stats.temper.capitalize()}, and attacks in no other way"
    needs = _requirements(battle, as_armed(battle, knight, do), do)
    return next((f"{knight.name} {lack}" for met, lack in needs if not met), "")


def free_draw(battle: Battle, knight: Knight, do: str) -> int | None:
    """Return the place of the weapon that a rider draws at no cost as they turn from the lance to this action."""
    lances = knight.mount and knight.loadout.weapons and knight.loadout.weapons[knight.wields - 1].family == LANCE
    if not (lances and battle.rules.quick_draw and ACTIONS[do].aimed) or do in ("charge", *GRAPPLES) or knight.held_by:
        return None
    spares = weapons.within_reach(knight).items()
    return next((place for place, each in spares if each.family not in (LANCE, *MISSILES)), None)


def as_armed(battle: Battle, knight: Knight, do: str) -> Knight:
    """Return a knight as they will be armed for an action: a copy, if they will draw for it."""
    place = free_draw(battle, knight, do)
    return replace(knight, wields=place, grip="") if place else knight


def _requirements(battle: Battle, knight: Knight, do: str) -> list[tuple[object, str]]:
    rules, stats, weapon = battle.rules, knight.stats, knight.weapon
    upright, afoot = (not knight.prone, "is on the ground"), (not knight.mount, "is mounted")
    riding = (knight.mount, "is not mounted")
    match do:
        case "target-weakness":
            return [(knight.skill >= rules.weakness_skill, f"needs a skill of {rules.weakness_skill}")]
        case "bash":
            return [(stats.siz >= rules.bash_siz, f"needs a size (SIZ) of {rules.bash_siz}")]
        case "bind":
            return [(stats.strength >= rules.bind_str, f"needs a strength (STR) of {rules.bind_str}")]
        case "charge":
            return [riding, (not battle.scene.cramped, "has no room here"), (not knight.close, "is brawling")]
        case "set-spear":
            return [(weapon and weapon.family == SPEAR, "has no spear in hand"), afoot, upright]
        case "shoot":
            has_missile = weapon and weapon.family in MISSILES
            return [(has_missile, "has no bow or javelin in hand"), (not battle.opponents(knight), "is engaged")]
        case "control-mount" | "dismount":
            return [riding]
        case "dodge":
            return [afoot]
        case "mount":
            return [(knight.loadout.horse and not knight.horse_down, "has no horse"), afoot, upright]
        case "get-up":
            return [(knight.prone, "is not on the ground"), (not knight.major_wound, "has a Major Wound")]
        case "rearm":
            return [(weapons.within_reach(knight), "has no other weapon within reach")]
        case "call-squire":
            return [(knight.loadout.squire, "has no squire")]
        case "flee":
            return [(knight.away or not battle.opponents(knight), "must Evade first"), upright]
    return []
