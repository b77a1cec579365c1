"""Pendragon, as the app sees it."""

from typing import Any

from tiltyard.rules.core.cards import Card, Link
from tiltyard.rules.core.decisions import Decision
from tiltyard.rules.core.edits import Edit
from tiltyard.rules.core.fields import Values
from tiltyard.rules.core.fight import Side
from tiltyard.rules.core.fight_edits import edits_without_a_map
from tiltyard.rules.core.harm import DEAD, FULL
from tiltyard.rules.core.kinds import Boxes, Figure, Kind
from tiltyard.rules.core.questions import Choice
from tiltyard.rules.core.system import CREATURES, HOUSE_RULES, System
from tiltyard.rules.core.table import Table
from tiltyard.rules.pendragon import arms, cards, experience, grappling
from tiltyard.rules.pendragon.actions import Action
from tiltyard.rules.pendragon.declaring import Declaration
from tiltyard.rules.pendragon.dialect import PendragonDialect
from tiltyard.rules.pendragon.edits import EDITS, Face
from tiltyard.rules.pendragon.forecast import forecast
from tiltyard.rules.pendragon.gear import Armor, Horse, Loadout, Shield, Weapon
from tiltyard.rules.pendragon.house_rules import HouseRules, Scene
from tiltyard.rules.pendragon.narration import ASKS, PHRASES
from tiltyard.rules.pendragon.rounds import STEPS, begin_round
from tiltyard.rules.pendragon.state import PHASES, Knight, Melee
from tiltyard.rules.pendragon.stats import TACTICS, Creature, follow_temper
from tiltyard.rules.pendragon.traits import SUMS, Trait

KINDS = (
    Kind(CREATURES, "Bestiary", "creature", Creature, "creature", "Knights, and all whom they may meet.",
         follow=follow_temper),
    Kind("weapons", "Weapons", "weapon", Weapon, "weapon", "Its family decides how a weapon breaks."),
    Kind("armor", "Armor", "armor", Armor, "armor", "Armor comes off every blow."),
    Kind("shields", "Shields", "shield", Shield, "shield", "A shield counts on a partial success or a tie."),
    Kind("horses", "Horses", "horse", Horse, "horse", "A horse gives height, and its own weight to a charge."),
    Kind("traits", "Traits", "trait", Trait, "trait", "Named modifiers, immunities and reminders.", advanced=True),
    Kind(HOUSE_RULES, "House rules", "set of house rules", HouseRules, "rules", "The numbers that your table plays by.",
         advanced=True),
)  # fmt: skip


class Pendragon(System[Melee, Knight]):
    key = "pendragon"
    name = "Pendragon"
    credit = (
        "Pendragon belongs to Chaosium. Tiltyard is unofficial, and follows one table's house rules for 6th edition."
    )

    kinds = KINDS
    loadout = Loadout
    scene = Scene

    fight = Melee
    combatant = Knight
    side = Side
    lasting = {  # noqa: RUF012
        "health": "Hit Points",
        "wounds": "Wounds",
        "major_wound": "Major Wound",
        "checks": "Experience checks",
        "dead": "Death",
    }
    tracks = {  # noqa: RUF012
        "health": Boxes("Hit Points", lambda knight, rules: knight.stats.hit_points),
    }
    link_help = "Drag from one to another to set them on that foe. With Shift, part the two."
    upper_hand = "A hold"
    fallen = "The dying count as dead, since nothing in a fight saves them. The unconscious count as down."
    phases = PHASES
    asks = ASKS
    choices = {"action": Action, "bind": Decision}  # noqa: RUF012
    sums = SUMS
    steps = STEPS
    edits = edits_without_a_map(*EDITS)
    phrases = PHRASES
    dialect = PendragonDialect()

    def figures(self, combatant: Knight, rules: Values) -> list[Figure]:
        return cards.figures(combatant)

    def refresh(self, combatant: Knight) -> None:
        combatant.health = min(combatant.health, combatant.stats.hit_points)
        combatant.afoot |= combatant.prone and combatant.loadout.horse is not None
        arms.take_stock(combatant)

    def amend(self, fight: Melee, combatant: Knight, changes: Values) -> None:
        for who in filter(None, (changes.get("target"), changes.get("held_by"))):
            fight.find(who)
        if holder := changes.get("held_by"):
            fight.combatants[holder].target = combatant.id
        if "stats" in changes and combatant.health == combatant.stats.hit_points:
            combatant.health = FULL
        if changes.get("afoot") is False:
            combatant.prone = False
        super().amend(fight, combatant, changes)

    def open(self, fight: Melee) -> None:
        for knight in fight.in_order():
            if holder := fight.combatants.get(knight.held_by):
                holder.target = knight.id
        self.tidy(fight, Table())
        fight.then(begin_round)

    def tidy(self, fight: Melee, table: Table) -> None:
        here = fight.combatants.keys()
        for knight in fight.in_order():
            if knight.target not in here or knight.target == knight.id:
                knight.target = ""
        fight.blows = [each for each in fight.blows if {each.who, each.vs} <= here]
        fight.ties = [pair for pair in fight.ties if {*pair} <= here]
        fight.binds = [pair for pair in fight.binds if {*pair} <= here]
        grappling.let_go(fight)

    def card(self, fight: Melee, combatant: Knight) -> Card:
        return cards.card(fight, combatant)

    def harm(self, fight: Melee, combatant: Knight) -> int:
        """Nothing in a fight saves the dying, so the odds count them as lost."""
        return DEAD if combatant.health <= 0 else super().harm(fight, combatant)

    def takeaways(self, fight: Melee) -> dict[str, list[str]]:
        return experience.takeaways(fight)

    def forecast(self, fight: Melee, choice: Choice[Any], answer: Any) -> str:
        return forecast(fight, choice.knight, answer) if isinstance(choice, Declaration) else ""

    def tactics(self, combatant: Knight) -> str:
        return TACTICS[combatant.stats.temper or combatant.stats.tactic]

    def links(self, fight: Melee) -> list[Link]:
        return cards.links(fight)

    def relink(self, fight: Melee, one: str, other: str, shift: bool) -> Edit:
        return Face(who=one, target=other, how="apart" if shift else "armed")
