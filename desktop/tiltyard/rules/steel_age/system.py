"""Steel Age, as the app sees it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tiltyard.rules.core.fields import Values, build
from tiltyard.rules.core.harm import DEAD, DOWN, DYING, UNHURT, WOUNDED
from tiltyard.rules.core.kinds import Boxes, Figure, Kind
from tiltyard.rules.core.late import Module, on_first_use
from tiltyard.rules.core.squares import SQUARES, Square
from tiltyard.rules.core.system import CREATURES, HOUSE_RULES, System
from tiltyard.rules.steel_age.gear import Armor, Loadout, Shield, Spell, Weapon
from tiltyard.rules.steel_age.house_rules import HouseRules, Scene
from tiltyard.rules.steel_age.stats import TACTICS, Creature, follow_toughness
from tiltyard.rules.steel_age.traits import SUMS, Trait

if TYPE_CHECKING:
    from tiltyard.rules.core.cards import Card, Gloom, Link
    from tiltyard.rules.core.edits import Edit
    from tiltyard.rules.core.odds import Duel
    from tiltyard.rules.core.questions import Choice
    from tiltyard.rules.core.table import Table
    from tiltyard.rules.steel_age import fighting
    from tiltyard.rules.steel_age.state import Battle, Fighter
else:
    fighting = Module(f"{__package__}.fighting")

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


class SteelAge(System["Battle", "Fighter"]):
    key = "steel-age"
    name = "Steel Age"
    credit = "Steel Age belongs to its authors. Tiltyard is unofficial, and follows the game's combat chapter."

    kinds = KINDS
    loadout = Loadout
    scene = Scene

    fight = on_first_use(lambda: fighting.Battle)
    combatant = on_first_use(lambda: fighting.Fighter)
    side = on_first_use(lambda: fighting.Band)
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
    phases = on_first_use(lambda: fighting.PHASES)
    asks = on_first_use(lambda: fighting.ASKS)
    choices = on_first_use(lambda: fighting.CHOICES)
    sums = SUMS
    phrases = on_first_use(lambda: fighting.PHRASES)
    dialect = on_first_use(lambda: fighting.SteelAgeDialect())
    steps = on_first_use(lambda: fighting.STEPS)
    edits = on_first_use(lambda: fighting.EDITS)
    has_duels = True

    def figures(self, combatant: Fighter, rules: Values) -> list[Figure]:
        return fighting.figures(combatant)

    def refresh(self, combatant: Fighter) -> None:
        fighting.refresh(combatant)

    def amend(self, fight: Battle, combatant: Fighter, changes: Values) -> None:
        fighting.amend(fight, combatant, changes)

    def open(self, fight: Battle) -> None:
        fighting.begin(fight)

    def welcome(self, fight: Battle, newcomers: list[Fighter]) -> None:
        fighting.welcome(fight)

    def tidy(self, fight: Battle, table: Table) -> None:
        fighting.tidy(fight, table)

    def dismiss(self, fight: Battle, combatant: Fighter, table: Table) -> None:
        fighting.let_go(fight, table, combatant)

    def card(self, fight: Battle, combatant: Fighter) -> Card:
        return fighting.card(fight, combatant)

    def still_to_act(self, fight: Battle) -> list[str]:
        return [who for who in fight.to_act if fighting.first_with_a_turn(fight, (who,))]

    def warnings(self, fight: Battle) -> list[str]:
        return fighting.warnings(fight)

    def ending(self, fight: Battle) -> str:
        return fighting.ending(fight)

    def willing(self, fight: Battle) -> list[str]:
        willing = []
        for each in fight.combatants.values():
            if each.standing and each.side not in willing and each.nerve != "routed":
                willing.append(each.side)
        return willing

    def forecast(self, fight: Battle, choice: Choice[Any], answer: Any) -> str:
        from tiltyard.rules.steel_age.odds.forecast import forecast

        return forecast(fight, choice, answer)

    def duel(self, fight: Battle) -> Duel:
        from tiltyard.rules.steel_age.odds.duel import duel

        return duel(fight)

    def harm(self, fight: Battle, combatant: Fighter) -> int:
        if combatant.health:
            return WOUNDED if fight.is_wounded(combatant) else UNHURT
        return DEAD if combatant.dead else DYING if combatant.bleeding else DOWN

    def tactics(self, combatant: Fighter) -> str:
        if combatant.stats.tactic:
            return TACTICS[combatant.stats.tactic]
        suited = fighting.suited(combatant)
        return "Stand and shoot" if suited == "skirmish" else TACTICS[suited]  # only one who is told to keeps away

    def links(self, fight: Battle) -> list[Link]:
        return fighting.links(fight)

    def relink(self, fight: Battle, one: str, other: str, shift: bool) -> Edit:
        return fighting.relink(fight, one, other, shift)

    def measure(self, rules: Values, one: Square, other: Square) -> str:
        return fighting.range_in_words(build(HouseRules, rules), one, other)

    def parting(self, fight: Battle, combatant: Fighter) -> Values:
        return {"fatigue": fighting.fatigue_at_the_end(fight, combatant)}

    def gloom(self, fight: Battle, seen: Iterable[Fighter]) -> Gloom | None:
        return fighting.gloom(fight, seen)

    def group_move(self, who: str, goal: Square) -> Edit:
        return fighting.Orders(who=who, do="move", goal=goal)
