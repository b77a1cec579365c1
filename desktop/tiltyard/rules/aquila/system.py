"""Aquila, as the app sees it."""

from typing import Any

from tiltyard.rules.aquila import cards, condition, diagram, proving, strikes, tidying, totals
from tiltyard.rules.aquila.actions import points_of
from tiltyard.rules.aquila.anatomy import Body
from tiltyard.rules.aquila.answers import CHOICES, Action
from tiltyard.rules.aquila.dialect import AquilaDialect
from tiltyard.rules.aquila.edits import EDITS
from tiltyard.rules.aquila.gear import MODES, Armor, Loadout, Material, Weapon
from tiltyard.rules.aquila.house_rules import HouseRules, Scene
from tiltyard.rules.aquila.measure import let_go
from tiltyard.rules.aquila.narration import ASKS, PHRASES
from tiltyard.rules.aquila.rounds import STEPS, begin_round
from tiltyard.rules.aquila.state import PHASES, TURNS, Band, Battle, Fighter
from tiltyard.rules.aquila.stats import TACTICS, Creature
from tiltyard.rules.aquila.traits import SUMS, Trait
from tiltyard.rules.core import hexes, modifiers
from tiltyard.rules.core.cards import Card
from tiltyard.rules.core.exhibits import Diagram, Proof
from tiltyard.rules.core.fields import Values, build
from tiltyard.rules.core.harm import DEAD, DOWN, DYING, UNHURT, WOUNDED
from tiltyard.rules.core.kinds import Boxes, Figure, Kind
from tiltyard.rules.core.lineup import HOSTILE
from tiltyard.rules.core.log import listed
from tiltyard.rules.core.questions import Choice
from tiltyard.rules.core.rounds import ending
from tiltyard.rules.core.squares import Square
from tiltyard.rules.core.system import CREATURES, HOUSE_RULES, System
from tiltyard.rules.core.table import Table

KINDS = (
    Kind(CREATURES, "Bestiary", "creature", Creature, "creature", "Everyone whom the party may meet."),
    Kind("weapons", "Weapons", "weapon", Weapon, "weapon", "Each has a measure, a mass and an edge."),
    Kind("armor", "Armor", "armor", Armor, "armor", "Layers of material, and the parts that they cover."),
    Kind("materials", "Materials", "material", Material, "shield", "What weapons and armor are made of."),
    Kind("bodies", "Body plans", "body plan", Body, "portrait", "Flesh, bones and organs, scaled to each creature.",
         advanced=True),
    Kind("traits", "Traits", "trait", Trait, "trait", "Named modifiers, immunities and reminders.", advanced=True),
    Kind(HOUSE_RULES, "House rules", "set of house rules", HouseRules, "rules",
         "The numbers that your table plays by.", advanced=True),
)  # fmt: skip


def _bleeding(fight: Battle, within: int) -> list[tuple[str, int]]:
    """Those on the field who will bleed to death within so many seconds, and how soon."""
    times = ((each.name, condition.seconds_to_live(fight, each)) for each in fight.in_order() if each.fate != "escaped")
    return [(name, seconds) for name, seconds in times if seconds is not None and seconds <= within]


class Aquila(System[Battle, Fighter]):
    key = "aquila"
    name = "Aquila"
    credit = (
        "Aquila belongs to its authors. Its text gives no base numbers, so the model is Tiltyard's own, "
        "and has not been playtested."
    )

    kinds = KINDS
    loadout = Loadout
    scene = Scene

    fight = Battle
    combatant = Fighter
    side = Band
    lasting = {  # noqa: RUF012
        "wounds": "Wounds",
        "blood_lost": "Blood lost",
        "bleeding": "Bleeding",
        "dents": "Dents",
        "uses": "Limited traits",
        "dead": "Death",
    }
    tracks = {  # noqa: RUF012
        "pain_marks": Boxes("Pain, 5 a box", lambda fighter, rules: max(1, rules.faints_at // 5)),
        "blood_marks": Boxes("Blood lost, 5% a box", lambda fighter, rules: max(1, rules.fatal_loss // 5)),
    }
    grid = hexes.HEXES
    move_unit = " AP"
    test_bench = proving.Bench
    upper_hand = "Grip"
    fallen = (
        "After a victory, any of the party who bleed fast enough to die in two minutes do so, and other wounds are "
        "taken to be bound. Anyone else who is lamed, senseless or dying when the fight is decided counts as down."
    )
    phases = PHASES
    asks = ASKS
    choices = CHOICES
    sums = SUMS
    steps = STEPS
    edits = EDITS
    phrases = PHRASES
    dialect = AquilaDialect()

    def figures(self, combatant: Fighter, rules: Values) -> list[Figure]:
        # Round 0, so that no trait of the first round alone counts.
        return cards.figures(Battle(round=0, sides={"": Band()}, rules=build(HouseRules, rules)), combatant)

    def refresh(self, combatant: Fighter) -> None:
        modifiers.equip(combatant, combatant.stats, *combatant.loadout.weapons, *combatant.loadout.armor)

    def open(self, fight: Battle) -> None:
        if fight.board is None:
            tidying.lay_out_a_field(fight)
        fight.phase = TURNS
        tidying.place_by_speed(fight, fight.in_order())
        tidying.tidy(fight, Table())
        fight.then(begin_round)

    def welcome(self, fight: Battle, newcomers: list[Fighter]) -> None:
        tidying.place_by_speed(fight, newcomers)
        if fight.phase == TURNS and fight.to_act:
            fight.to_act += [each.id for each in newcomers]

    def tidy(self, fight: Battle, table: Table) -> None:
        tidying.tidy(fight, table)

    def dismiss(self, fight: Battle, combatant: Fighter, table: Table) -> None:
        let_go(fight, combatant)

    def card(self, fight: Battle, combatant: Fighter) -> Card:
        return cards.card(fight, combatant)

    def diagram(self, fight: Battle, combatant: Fighter) -> Diagram:
        return diagram.diagram(fight, combatant)

    def prove(self, values: Values, rules: Values) -> Proof:
        return proving.prove(build(proving.Bench, values), build(HouseRules, rules))

    def still_to_act(self, fight: Battle) -> list[str]:
        return [who for who in fight.to_act if fight.able(who) and points_of(fight, fight.combatants[who])]

    def willing(self, fight: Battle) -> list[str]:
        willing = {each.side for each in fight.combatants.values() if each.willing}
        return [side for side in fight.sides if side in willing]

    def ending(self, fight: Battle) -> str:
        sides = {*self.willing(fight), *(each.side for each in fight.reserves if each.arrives is not None)}
        if (reason := ending(fight)) or any(fight.stance(one, other) == HOSTILE for one in sides for other in sides):
            return reason
        names = [side.name for side in fight.sides.values() if side.id in sides]
        return f"Still willing to fight: {listed(names)}." if names else "Nobody is willing to fight on."

    def takeaways(self, fight: Battle) -> dict[str, list[str]]:
        living = [each for each in fight.in_order() if not each.dead]
        lines = [f"{e.name}: {w.place.lower()}, {w.what}" for e in living for w in e.wounds if w.grave or w.effect]
        bleeding = [f"{name}: dies in {seconds} s unless it is stopped" for name, seconds in _bleeding(fight, 600)]
        return {heading: each for heading, each in (("Bleeding", bleeding), ("Wounds to tend", lines)) if each}

    def warnings(self, fight: Battle) -> list[str]:
        dying = [name for name, _ in _bleeding(fight, condition.ROUND_SECONDS)]
        return [f"{listed(dying)} will bleed to death as this round ends."] if dying else []

    def harm(self, fight: Battle, combatant: Fighter) -> int:
        if combatant.dead or condition.is_bleeding_out(fight, combatant):
            return DEAD if combatant.dead else DYING
        if combatant.senseless or combatant.lamed:
            return DOWN
        is_wounded = any(wound.grave for wound in combatant.wounds) or condition.vigor(fight, combatant) <= 50
        return WOUNDED if is_wounded else UNHURT

    def tactics(self, combatant: Fighter) -> str:
        return TACTICS[combatant.stats.tactic]

    def measure(self, rules: Values, one: Square, other: Square) -> str:
        return f"{hexes.distance(one, other)} m"

    def forecast(self, fight: Battle, choice: Choice[Any], answer: Any) -> str:
        if not (isinstance(answer, Action) and fight.able(choice.who, answer.target)):
            return ""
        fighter, target = fight.combatants[choice.who], fight.combatants[answer.target]
        if answer.do in ("close", "throw"):
            return f"Succeeds {totals.contest_odds(fight, fighter, target):.0%}"
        weapon = strikes.weapon_for(fight, fighter, answer) if answer.do in MODES else None
        if weapon is None:
            return ""
        gaps = totals.gap_chance(fight, fighter, target, weapon, answer.do)
        gaps *= any(at.has_gaps for at in fight.frame(target).on_line(answer.line))
        hits = totals.hit_odds(fight, fighter, target, weapon, answer.line)
        return f"Hits {hits:.0%}" + (f"; {gaps:g}% of hits on armor find a gap" if gaps else "")
