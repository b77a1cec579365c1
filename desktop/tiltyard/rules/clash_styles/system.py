"""Clash styles, as the app sees it."""

from dataclasses import replace
from typing import Any

from tiltyard.rules.clash_styles import cards
from tiltyard.rules.clash_styles.declaring import StyleChoice, tactic_of
from tiltyard.rules.clash_styles.dialect import ClashDialect
from tiltyard.rules.clash_styles.edits import EDITS, PairUp, move_on_track, pair_anew
from tiltyard.rules.clash_styles.house_rules import STANDARD_HEALTH, HouseRules, Scene
from tiltyard.rules.clash_styles.odds import forecast
from tiltyard.rules.clash_styles.pairing import pair_at_the_start
from tiltyard.rules.clash_styles.state import DECLARE, PHASES, Bout, Company, Fighter
from tiltyard.rules.clash_styles.stats import SUMS, TACTICS, WEAR, Armor, Creature, Loadout, Shield, Trait, Weapon
from tiltyard.rules.clash_styles.steps import STEPS, begin_round
from tiltyard.rules.clash_styles.styles import STYLES
from tiltyard.rules.clash_styles.words import ASKS, PHRASES
from tiltyard.rules.core import modifiers
from tiltyard.rules.core.cards import Card, Link
from tiltyard.rules.core.decisions import Decision, Someone
from tiltyard.rules.core.edits import Edit
from tiltyard.rules.core.fields import Values, build
from tiltyard.rules.core.fight_edits import edits_without_a_map
from tiltyard.rules.core.harm import FULL
from tiltyard.rules.core.kinds import Boxes, Figure, Kind
from tiltyard.rules.core.lineup import Entrant
from tiltyard.rules.core.questions import Choice
from tiltyard.rules.core.system import CREATURES, HOUSE_RULES, System
from tiltyard.rules.core.table import Table

KINDS = (
    Kind(CREATURES, "Bestiary", "creature", Creature, "creature", "Everyone whom the party may meet."),
    Kind("weapons", "Weapons", "weapon", Weapon, "weapon", "A weapon's weight gives the base added to each card."),
    Kind("armor", "Armor", "armor", Armor, "armor", "Armor blocks Wounds until it is Broken."),
    Kind("shields", "Shields", "shield", Shield, "shield", "A Shield shortens one shift, once a fight."),
    Kind("traits", "Traits", "trait", Trait, "trait", "Named modifiers and reminders.", advanced=True),
    Kind(HOUSE_RULES, "House rules", "set of house rules", HouseRules, "rules",
         "The core under the styles is Tiltyard's own stand-in. If you own the real game, enter its numbers here."),
)  # fmt: skip


class ClashStyles(System[Bout, Fighter]):
    key = "clash-styles"
    name = "Clash styles"
    credit = (
        "The four styles and their order of resolution belong to their authors, and Tiltyard is unofficial. The core "
        "under them (deck, bases, track, armor, Health) is Tiltyard's own stand-in, which you can edit in House rules."
    )

    kinds = KINDS
    loadout = Loadout
    scene = Scene

    fight = Bout
    combatant = Fighter
    side = Company
    lasting = {"health": "Health", "fatigue": "Fatigue", "armor": "Armor", "uses": "Limited traits"}  # noqa: RUF012
    tracks = {  # noqa: RUF012
        "health": Boxes("Health", lambda fighter, rules: fighter.stats.health),
        "fatigue": Boxes("Fatigue", lambda fighter, rules: rules.fatigue_held),
    }
    link_help = "Drag from one to another to pair them. The track is Tiltyard's stand-in."
    roll_words = ("draw", "cards")
    deadly = False
    fallen = "Nobody dies: whoever is out counts as down."
    book = "stand-in"
    upper_hand = "Advantage"
    phases = PHASES
    asks = ASKS
    choices = {"opponent": Someone} | dict.fromkeys(("style", "concede", "keep", "redraw", "shield"), Decision)
    sums = SUMS
    steps = STEPS
    edits = edits_without_a_map(*EDITS)
    phrases = PHRASES
    dialect = ClashDialect()

    def figures(self, combatant: Fighter, rules: Values) -> list[Figure]:
        return cards.figures(build(HouseRules, rules), combatant)

    def ruled(self, entrant: Entrant, rules: Values) -> Entrant:
        if entrant.stats.get("health", STANDARD_HEALTH) != STANDARD_HEALTH:
            return entrant
        return replace(entrant, stats=entrant.stats | {"health": rules.get("health", STANDARD_HEALTH)})

    def refresh(self, combatant: Fighter) -> None:
        gear = combatant.loadout
        modifiers.equip(combatant, combatant.stats, gear.weapon, gear.armor, gear.shield)
        combatant.health = min(combatant.health, combatant.stats.health)
        if gear.armor:
            combatant.armor = max(combatant.armor, gear.armor.condition, key=list(WEAR).index)

    def amend(self, fight: Bout, combatant: Fighter, changes: Values) -> None:
        rest = dict(changes)
        opponent, position = rest.pop("opponent", combatant.opponent), rest.pop("position", None)
        if "stats" in rest and combatant.health == combatant.stats.health:
            combatant.health = FULL
        super().amend(fight, combatant, rest)
        if opponent and opponent != combatant.opponent:
            pair_anew(fight, combatant, fight.find(opponent))
        combatant.opponent = opponent
        if position is not None and position != combatant.position:
            move_on_track(fight, combatant, position)

    def open(self, fight: Bout) -> None:
        pair_at_the_start(fight)
        self.tidy(fight, Table())
        fight.phase = DECLARE
        fight.then(begin_round)

    def welcome(self, fight: Bout, newcomers: list[Fighter]) -> None:
        for fighter in newcomers:
            if fighter.stats.health == STANDARD_HEALTH:
                self.amend(fight, fighter, {"stats": replace(fighter.stats, health=fight.rules.health)})

    def tidy(self, fight: Bout, table: Table) -> None:
        for fighter in fight.in_order():
            other = fight.combatants.get(fighter.opponent)
            if other is None or other.opponent != fighter.id:
                fighter.opponent, fighter.position = "", 0
            fighter.position = fight.rules.on_track(fighter.position)
            fighter.fatigue = min(fighter.fatigue, fight.rules.fatigue_held)

    def card(self, fight: Bout, combatant: Fighter) -> Card:
        return cards.card(fight, combatant)

    def links(self, fight: Bout) -> list[Link]:
        return [cards.track(fight, *pair) for pair in fight.pairs()]

    def relink(self, fight: Bout, one: str, other: str, shift: bool) -> Edit | None:
        return None if fight.combatants[one].opponent == other else PairUp(who=one, target=other)

    def forecast(self, fight: Bout, choice: Choice[Any], answer: Any) -> str:
        is_a_style = isinstance(choice, StyleChoice) and answer.do in STYLES
        return forecast(fight, fight.find(choice.who), fight.find(choice.vs), answer.do) if is_a_style else ""

    def tactics(self, combatant: Fighter) -> str:
        return TACTICS[tactic_of(combatant)]
