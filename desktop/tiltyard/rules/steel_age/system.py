"""Steel Age, as the app sees it. What only a fight needs is imported late, which keeps the app's start quick."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from tiltyard.rules.core.cards import Card, Gloom, Link
from tiltyard.rules.core.edits import Edit
from tiltyard.rules.core.fields import Values, build
from tiltyard.rules.core.harm import DEAD, DOWN, DYING, UNHURT, WOUNDED
from tiltyard.rules.core.kinds import Boxes, Figure, Kind
from tiltyard.rules.core.late import on_first_use
from tiltyard.rules.core.log import listed
from tiltyard.rules.core.questions import Choice
from tiltyard.rules.core.rounds import ending
from tiltyard.rules.core.squares import SQUARES, Square
from tiltyard.rules.core.system import CREATURES, HOUSE_RULES, System
from tiltyard.rules.core.table import Table
from tiltyard.rules.steel_age import sight, tidying
from tiltyard.rules.steel_age.aftermath import fatigue_at_the_end, will_bleed_to_death
from tiltyard.rules.steel_age.answers import CHOICES
from tiltyard.rules.steel_age.cards import card
from tiltyard.rules.steel_age.dialect import SteelAgeDialect
from tiltyard.rules.steel_age.figures import figures
from tiltyard.rules.steel_age.gear import Armor, Loadout, Shield, Spell, Weapon
from tiltyard.rules.steel_age.house_rules import HouseRules, Scene
from tiltyard.rules.steel_age.momentum import let_go
from tiltyard.rules.steel_age.morale import replace_leader
from tiltyard.rules.steel_age.narration import ASKS, PHRASES
from tiltyard.rules.steel_age.ranged import range_in_words
from tiltyard.rules.steel_age.state import OPENING, PHASES, Band, Battle, Fighter
from tiltyard.rules.steel_age.stats import TACTICS, Creature, follow_toughness
from tiltyard.rules.steel_age.traits import SUMS, Trait

if TYPE_CHECKING:
    from tiltyard.rules.core.odds import Duel

KINDS = (
    Kind(CREATURES, "Bestiary", "creature", Creature, "creature", "Everyone whom the party may meet.",
         follow=follow_toughness),
    Kind("weapons", "Weapons", "weapon", Weapon, "weapon", "Reach wins the Clash; Lethality makes a hit count."),
    Kind("armor", "Armor", "armor", Armor, "armor", "Armor turns wounds into grazes."),
    Kind("shields", "Shields", "shield", Shield, "shield", "A shield helps against every Press, and against arrows."),
    Kind("traits", "Traits", "trait", Trait, "trait", "Named modifiers, immunities and reminders.", advanced=True),
    Kind("spells", "Spells", "spell", Spell, "spell", "Spells to give to your casters.", advanced=True),
    Kind(HOUSE_RULES, "House rules", "set of house rules", HouseRules, "rules",
         "The options and numbers that your table plays by.", advanced=True),
)  # fmt: skip


class SteelAge(System[Battle, Fighter]):
    key = "steel-age"
    name = "Steel Age"
    credit = "Steel Age belongs to its authors. Tiltyard is unofficial, and follows the game's combat chapter."

    kinds = KINDS
    loadout = Loadout
    scene = Scene

    fight = Battle
    combatant = Fighter
    side = Band
    lasting = {  # noqa: RUF012
        "health": "Health",
        "fatigue": "Fatigue",
        "ammo": "Ammunition",
        "uses": "Items and limited traits",
        "pushed": "Last Push",
        "stabilized": "Stabilized",
        "dead": "Death",
    }
    tracks = {  # noqa: RUF012
        "health": Boxes("Health", lambda fighter, rules: fighter.stats.health),
        "fatigue": Boxes("Fatigue", lambda fighter, rules: fighter.stats.toughness),
    }
    grid = SQUARES
    link_help = "Drag from one to another to Engage or part them. With Shift, the first is at the other's rear."
    upper_hand = "Momentum"
    phases = PHASES
    asks = ASKS
    choices = CHOICES
    sums = SUMS
    phrases = PHRASES
    dialect = SteelAgeDialect()
    has_duels = True

    @on_first_use
    def steps(self) -> Mapping[str, Callable[..., None]]:
        from tiltyard.rules.steel_age.steps import STEPS

        return STEPS

    @on_first_use
    def edits(self) -> tuple[type[Edit], ...]:
        from tiltyard.rules.core.combatant_edits import COMBATANT_EDITS
        from tiltyard.rules.core.fight_edits import FIGHT_EDITS
        from tiltyard.rules.steel_age.edits import EDITS

        return (*COMBATANT_EDITS, *FIGHT_EDITS, *EDITS)

    def figures(self, combatant: Fighter, rules: Values) -> list[Figure]:
        return figures(combatant)

    def refresh(self, combatant: Fighter) -> None:
        tidying.refresh(combatant)

    def amend(self, fight: Battle, combatant: Fighter, changes: Values) -> None:
        tidying.amend(fight, combatant, changes)

    def open(self, fight: Battle) -> None:
        from tiltyard.rules.steel_age.rounds import begin_round

        unheard = Table()
        fight.phase = OPENING
        tidying.tidy(fight, unheard)
        for side in fight.sides.values():
            # A leader who is down before the fight begins shakes nobody.
            replace_leader(fight, unheard, side)
            side.leader_fell = False
        fight.then(begin_round)

    def welcome(self, fight: Battle, newcomers: list[Fighter]) -> None:
        from tiltyard.rules.steel_age.opening import roll_opening_order

        if any(fighter.placed for fighter in fight.combatants.values()):
            fight.then(roll_opening_order)

    def tidy(self, fight: Battle, table: Table) -> None:
        tidying.tidy(fight, table)

    def dismiss(self, fight: Battle, combatant: Fighter, table: Table) -> None:
        let_go(fight, table, combatant)

    def card(self, fight: Battle, combatant: Fighter) -> Card:
        return card(fight, combatant)

    def still_to_act(self, fight: Battle) -> list[str]:
        from tiltyard.rules.steel_age.turns import first_with_a_turn

        return [who for who in fight.to_act if first_with_a_turn(fight, (who,))]

    def warnings(self, fight: Battle) -> list[str]:
        dying = [fighter.name for fighter in fight.in_order() if will_bleed_to_death(fight, fighter)]
        return [f"{listed(dying)} will bleed to death in this Aftermath unless Stabilized."] if dying else []

    def ending(self, fight: Battle) -> str:
        return ending(fight, any(fighter.bleeding for fighter in fight.combatants.values()))

    def willing(self, fight: Battle) -> list[str]:
        willing = {each.side for each in fight.combatants.values() if each.standing and each.nerve != "routed"}
        return [side for side in fight.sides if side in willing]

    def forecast(self, fight: Battle, choice: Choice[Any], answer: Any) -> str:
        from tiltyard.rules.steel_age.odds.forecast import forecast

        return forecast(fight, choice, answer)

    def duel(self, fight: Battle) -> "Duel":
        from tiltyard.rules.steel_age.odds.duel import duel

        return duel(fight)

    def harm(self, fight: Battle, combatant: Fighter) -> int:
        if combatant.health:
            return WOUNDED if fight.is_wounded(combatant) else UNHURT
        return DEAD if combatant.dead else DYING if combatant.bleeding else DOWN

    def tactics(self, combatant: Fighter) -> str:
        from tiltyard.rules.steel_age.tactics import suited

        return TACTICS[combatant.stats.tactic or suited(combatant)]

    def links(self, fight: Battle) -> list[Link]:
        rear = fight.bearings.rear
        return [
            Link(one, other, tags=("rear" * ((other, one) in rear), "rear" * ((one, other) in rear)))
            for one, other in fight.bearings.engaged
            if fight.combatants[one].standing and fight.combatants[other].standing
        ]

    def relink(self, fight: Battle, one: str, other: str, shift: bool) -> Edit:
        from tiltyard.rules.core.combatant_edits import Engage

        engaged = fight.combatants[other] in fight.field.beside(fight.combatants[one])
        return Engage(who=one, target=other, how="rear" if shift else "apart" if engaged else "front")

    def measure(self, rules: Values, one: Square, other: Square) -> str:
        return range_in_words(build(HouseRules, rules), one, other)

    def parting(self, fight: Battle, combatant: Fighter) -> Values:
        return {"fatigue": fatigue_at_the_end(fight, combatant)}

    def gloom(self, fight: Battle, seen: Iterable[Fighter]) -> Gloom | None:
        return sight.gloom(fight, seen)

    def group_move(self, who: str, goal: Square) -> Edit:
        from tiltyard.rules.steel_age.edits import Orders

        return Orders(who=who, do="move", goal=goal)
