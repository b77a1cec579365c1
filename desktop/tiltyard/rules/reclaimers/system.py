"""Reclaimers, as the app sees it."""

from typing import Any

from tiltyard.rules.core import modifiers
from tiltyard.rules.core.cards import Card
from tiltyard.rules.core.combatant_edits import Change
from tiltyard.rules.core.edits import Edit
from tiltyard.rules.core.fields import Values, build
from tiltyard.rules.core.fight_edits import edits_without_a_map
from tiltyard.rules.core.harm import DEAD, DOWN, FULL, UNHURT, WOUNDED
from tiltyard.rules.core.kinds import Boxes, Figure, Kind
from tiltyard.rules.core.questions import Choice
from tiltyard.rules.core.system import CREATURES, HOUSE_RULES, System
from tiltyard.rules.core.table import Table
from tiltyard.rules.reclaimers import bands, cards, turns
from tiltyard.rules.reclaimers.actions import Turn
from tiltyard.rules.reclaimers.answers import CHOICES
from tiltyard.rules.reclaimers.dialect import ReclaimersDialect
from tiltyard.rules.reclaimers.edits import EDITS
from tiltyard.rules.reclaimers.gear import BAND_NAMES, Armor, Loadout, Weapon
from tiltyard.rules.reclaimers.house_rules import HouseRules, Scene
from tiltyard.rules.reclaimers.narration import ASKS, PHRASES
from tiltyard.rules.reclaimers.responses import React
from tiltyard.rules.reclaimers.state import CONDITIONS, FIRST_ZONE, LAST_ZONE, TURNS, Crew, Fighter, Skirmish
from tiltyard.rules.reclaimers.stats import BOSS, TACTICS, Creature
from tiltyard.rules.reclaimers.traits import IMMUNITIES, SUMS, Trait

KINDS = (
    Kind(CREATURES, "Bestiary", "creature", Creature, "creature", "The crew, and whatever waits for them."),
    Kind("weapons", "Weapons", "weapon", Weapon, "weapon", "Blades, guns, things to throw, and magic."),
    Kind("armor", "Armour", "armour", Armor, "armor", "Nobody has hit points: armour is all that stops an Injury."),
    Kind("traits", "Traits", "trait", Trait, "trait", "Training, immunities and reminders.", advanced=True),
    Kind(HOUSE_RULES, "House rules", "set of house rules", HouseRules, "rules",
         "Your table's rulings, and the numbers behind each test.", advanced=True),
)  # fmt: skip
_WOUNDS = ("wounded", "slowed", "one_armed", "maimed")


class Reclaimers(System[Skirmish, Fighter]):
    key = "reclaimers"
    name = "Reclaimers"
    credit = "Reclaimers and its 3-Skill engine are by bombasticSlacks, under CC BY-SA 4.0. Tiltyard is unofficial."

    kinds = KINDS
    loadout = Loadout
    scene = Scene

    fight = Skirmish
    combatant = Fighter
    side = Crew
    lasting = {  # noqa: RUF012
        "integrity": "Integrity",
        **{name: CONDITIONS[name][0] for name in _WOUNDS},
        "uses": "Limited traits",
        "dead": "Death",
    }
    tracks = {  # noqa: RUF012
        "integrity": Boxes("Integrity", lambda fighter, rules: fighter.loadout.integrity),
        "reactions": Boxes("Reactions", lambda fighter, rules: fighter.stats.pool),
        "wounded": Boxes("Wounded", lambda fighter, rules: int(fighter.rank == BOSS)),
        "defeated": Boxes("Defeated", lambda fighter, rules: int(fighter.rank != BOSS)),
    }
    lanes = BAND_NAMES
    link_help = "Drag someone to another band to move them there at no cost."
    fallen = "The Defeated count as down, unless the hit killed them. Tactics finish nobody off."
    phases = {TURNS: "Turns"}  # noqa: RUF012
    asks = ASKS
    choices = CHOICES
    sums = SUMS
    steps = turns.STEPS
    edits = edits_without_a_map(*EDITS)
    phrases = PHRASES
    dialect = ReclaimersDialect()

    def figures(self, combatant: Fighter, rules: Values) -> list[Figure]:
        return cards.figures(build(HouseRules, rules), combatant)

    def refresh(self, combatant: Fighter) -> None:
        gear = combatant.loadout
        modifiers.equip(combatant, combatant.stats, gear.armor, *gear.weapons)
        combatant.integrity = min(combatant.integrity, gear.integrity)
        combatant.reactions = min(combatant.reactions, combatant.stats.pool)
        combatant.dead |= combatant.obliterated
        combatant.defeated |= combatant.wounded and combatant.rank != BOSS
        for name in IMMUNITIES.keys() & CONDITIONS.keys():
            if combatant.immune(name):
                setattr(combatant, name, False)

    def amend(self, fight: Skirmish, combatant: Fighter, changes: Values) -> None:
        """What was full stays full when its size changes, and the GM's word revives."""
        implied: Values = {}
        if "loadout" in changes and combatant.integrity == combatant.loadout.integrity:
            implied["integrity"] = FULL
        if "stats" in changes and combatant.reactions == combatant.stats.pool:
            implied["reactions"] = FULL
        if changes.get("dead") is False:
            implied["obliterated"] = False
        if changes.get("defeated") is False and combatant.rank != BOSS:
            implied["wounded"] = False
        combatant.endured &= "wounded" not in changes
        super().amend(fight, combatant, implied | changes)

    def open(self, fight: Skirmish) -> None:
        bands.line_up(fight)
        fight.phase, fight.order = TURNS, turns.in_turn(fight, fight.order)
        fight.then(turns.begin_round)

    def welcome(self, fight: Skirmish, newcomers: list[Fighter]) -> None:
        fight.to_act += [each.id for each in newcomers]

    def tidy(self, fight: Skirmish, table: Table) -> None:
        bands.line_up(fight)

    def card(self, fight: Skirmish, combatant: Fighter) -> Card:
        return cards.card(combatant)

    def still_to_act(self, fight: Skirmish) -> list[str]:
        return turns.still_to_act(fight)

    def to_lane(self, fight: Skirmish, who: str, lane: int) -> Edit | None:
        return Change(who=who, values={"zone": lane}) if FIRST_ZONE <= lane <= LAST_ZONE else None

    def forecast(self, fight: Skirmish, choice: Choice[Any], answer: Any) -> str:
        return choice.forecast(answer) if isinstance(choice, Turn | React) else ""

    def harm(self, fight: Skirmish, combatant: Fighter) -> int:
        return DEAD if combatant.dead else DOWN if combatant.defeated else WOUNDED if combatant.wounded else UNHURT

    def tactics(self, combatant: Fighter) -> str:
        return TACTICS[combatant.stats.tactic]

    def takeaways(self, fight: Skirmish) -> dict[str, list[str]]:
        living = [each for each in fight.in_order() if not each.dead]
        wounds = {each: [CONDITIONS[name][0] for name in _WOUNDS if getattr(each, name)] for each in living}
        worn = [each for each in living if each.player and each.integrity < each.loadout.integrity]
        return {
            "Wounds to tend": [f"{each.name}: {', '.join(names)}" for each, names in wounds.items() if names],
            "Armour to repair": [f"{each.name}: {each.integrity} of {each.loadout.integrity}" for each in worn],
        }
