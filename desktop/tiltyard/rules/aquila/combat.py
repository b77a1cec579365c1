"""Aquila's combat rules, as the engine and the windows see them."""

from collections.abc import Iterable
from typing import Any

from tiltyard.rules.aquila import blow_tester
from tiltyard.rules.aquila.catalog import CATALOG
from tiltyard.rules.aquila.catalog.house_rules import HouseRules
from tiltyard.rules.aquila.catalog.modes import MODES
from tiltyard.rules.aquila.display import cards, diagram
from tiltyard.rules.aquila.display.glossary import FIELDS, TERMS
from tiltyard.rules.aquila.display.narration import ASKS, PHRASES
from tiltyard.rules.aquila.play import condition, consistency, deeds, equipment, strike_choices, totals, turns
from tiltyard.rules.aquila.play.answers import CHOICES, Action
from tiltyard.rules.aquila.play.checks import CHECKS
from tiltyard.rules.aquila.play.contests import CONTESTS
from tiltyard.rules.aquila.play.edits import EDITS
from tiltyard.rules.aquila.play.measure import let_go
from tiltyard.rules.aquila.play.recovery import RECOVERY
from tiltyard.rules.aquila.play.results import RESULTS
from tiltyard.rules.aquila.play.rounds import STEPS
from tiltyard.rules.aquila.play.state import PHASES, TURNS, AquilaSide, Battle, Fighter
from tiltyard.rules.aquila.play.turns import Turn
from tiltyard.rules.aquila.scenario import AquilaReader
from tiltyard.rules.aquila.tactics.retreat import retreat
from tiltyard.rules.core.capabilities import HasBlowTester, HasBodies, HasDarkness, HasMap
from tiltyard.rules.core.display.cards import Card, Darkness
from tiltyard.rules.core.display.darkness import darkness_on
from tiltyard.rules.core.display.diagrams import BlowResult, Diagram
from tiltyard.rules.core.engine.harm import DEAD, DOWN, DYING, UNHURT, WOUNDED
from tiltyard.rules.core.engine.questions import Choice
from tiltyard.rules.core.engine.rounds import ending, willing_sides
from tiltyard.rules.core.engine.simulating.listening import EventMeanings
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.game import Boxes, CombatRules, Labels
from tiltyard.rules.core.schema.catalog import Figure
from tiltyard.rules.core.schema.fields import Values, build
from tiltyard.rules.core.schema.items import STUNT
from tiltyard.rules.core.space.grid import HEXES
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.wording import join_names


def _bleeding_to_death(fight: Battle, within: int) -> list[tuple[str, int]]:
    """Return the name of each who will bleed to death on the field within so many seconds, and how soon."""
    times = ((each.name, condition.seconds_to_live(fight, each)) for each in fight.in_order() if each.fate != "escaped")
    return [(name, seconds) for name, seconds in times if seconds is not None and seconds <= within]


class Aquila(CombatRules[Battle, Fighter], HasMap, HasDarkness, HasBodies, HasBlowTester):
    catalog = CATALOG
    night = {"dark": True}  # noqa: RUF012

    fight = Battle
    combatant = Fighter
    side = AquilaSide
    tracks = {  # noqa: RUF012
        "pain_marks": Boxes("Pain, 5 a box", lambda fighter, rules: max(1, rules.faints_at // 5)),
        "blood_marks": Boxes("Blood lost, 5% a box", lambda fighter, rules: max(1, rules.fatal_loss // 5)),
    }
    move_unit = " pt"
    blow_setup = blow_tester.BlowSetup
    labels = Labels(
        upper_hand="Grip",
        fallen="The dying are those who bleed fast enough to die in two minutes. Other wounds are taken to be bound.",
        retreat="They run for their own edge of the map, as the routed do. The lamed cannot, and nobody is carried.",
    )
    event_meanings = EventMeanings(
        dict.fromkeys(("wound", "grave-wound", "outside-wound"), lambda event: 1),
        frozenset({"hit", "close", "throw", "pin"}),
    )
    phases = PHASES
    asks = ASKS
    choices = CHOICES
    steps = STEPS
    edits = EDITS
    results = RESULTS
    checks = CHECKS
    gear = equipment.GEAR
    recovery = RECOVERY
    phrases = PHRASES
    scenario_reader = AquilaReader
    terms = TERMS
    field_notes = FIELDS

    def figures(self, combatant: Fighter, rules: Values) -> list[Figure]:
        # Round 0, so that no trait of the first round alone counts.
        return cards.figures(Battle(round=0, sides={"": AquilaSide()}, rules=build(HouseRules, rules)), combatant)

    def refresh(self, combatant: Fighter) -> None:
        equipment.refresh(combatant)

    def on_start(self, fight: Battle) -> None:
        if fight.board is None:
            consistency.create_board(fight)
        fight.phase = TURNS
        consistency.place_by_speed(fight, fight.in_order())

    def on_join(self, fight: Battle, newcomers: list[Fighter]) -> None:
        consistency.place_by_speed(fight, newcomers)
        if fight.phase == TURNS and fight.to_act:
            fight.to_act += [each.id for each in newcomers]

    def after_edit(self, fight: Battle, table: Table) -> None:
        consistency.after_edit(fight, table)

    def on_remove(self, fight: Battle, combatant: Fighter, table: Table) -> None:
        let_go(fight, combatant)

    def card(self, fight: Battle, combatant: Fighter) -> Card:
        return cards.card(fight, combatant)

    def diagram(self, fight: Battle, combatant: Fighter) -> Diagram:
        return diagram.diagram(fight, combatant)

    def test_blow(self, values: Values, rules: Values) -> BlowResult:
        return blow_tester.test_blow(build(blow_tester.BlowSetup, values), build(HouseRules, rules))

    def still_to_act(self, fight: Battle) -> list[str]:
        return [fighter.id for fighter in turns.still_to_act(fight)]

    def ending(self, fight: Battle) -> str:
        sides = willing_sides(fight)
        if (reason := ending(fight)) or fight.any_hostile(sides):
            return reason
        names = [side.name for side in fight.sides.values() if side.id in sides]
        return f"Still willing to fight: {join_names(names)}." if names else "Nobody is willing to fight on."

    def takeaways(self, fight: Battle) -> dict[str, list[str]]:
        living, dying = [each for each in fight.in_order() if not each.dead], _bleeding_to_death(fight, 600)
        grave = [(each.name, wound) for each in living for wound in each.wounds if wound.grave or wound.effect]
        sections = {
            "Bleeding": [f"{name}: dies in {seconds} s unless it is stopped" for name, seconds in dying],
            "Wounds to tend": [f"{name}: {wound.place.lower()}, {wound.what}" for name, wound in grave],
        }
        return {heading: lines for heading, lines in sections.items() if lines}

    def warnings(self, fight: Battle) -> list[str]:
        dying = [name for name, _ in _bleeding_to_death(fight, condition.ROUND_SECONDS)]
        return [f"{join_names(dying)} will bleed to death as this round ends."] if dying else []

    def harm(self, fight: Battle, combatant: Fighter) -> int:
        if combatant.dead or condition.is_bleeding_out(fight, combatant):
            return DEAD if combatant.dead else DYING
        if combatant.senseless or combatant.lamed:
            return DOWN
        is_wounded = any(wound.grave for wound in combatant.wounds) or condition.vigor(fight, combatant) <= 50
        return WOUNDED if is_wounded else UNHURT

    def darkness(self, fight: Battle, seen: Iterable[Fighter]) -> Darkness | None:
        return darkness_on(fight.space, 1, seen) if fight.is_dark and fight.board else None

    def retreat(self, fight: Battle, choice: Choice[Any]) -> Action | None:
        return retreat(fight, choice.fighter) if isinstance(choice, Turn) else None

    def measure(self, rules: Values, one: Square, other: Square, rise: int = 0) -> str:
        return f"{HEXES.distance(one, other)} m"

    def forecast(self, fight: Battle, choice: Choice[Any], answer: Any) -> str:
        if isinstance(answer, Action) and answer.do == STUNT:
            return deeds.DEED_RULES.forecast(fight, fight.combatants[choice.who], answer)
        if not (isinstance(answer, Action) and fight.all_standing(choice.who)):
            return ""
        fighter = fight.combatants[choice.who]
        if not fight.all_standing(vs := fighter.pinned_by if answer.do == "break-free" else answer.target):
            return ""
        target = fight.combatants[vs]
        if answer.do == "demand":
            return f"Yields {min(100, max(0, 100 - totals.nerve(fight, target, at_mercy=True).total))}%"
        if answer.do in CONTESTS:
            return f"Succeeds {totals.contest_odds(fight, fighter, target):.0%}"
        weapon = strike_choices.weapon_for(fight, fighter, answer) if answer.do in MODES else None
        if weapon is None:
            return ""
        gaps = totals.gap_chance(fight, fighter, target, weapon, answer.do, answer.line)
        gaps *= any(at.has_gaps for at in target.body.on_line(answer.line))
        hits = totals.hit_odds(fight, fighter, target, weapon, answer.line)
        return f"Hits {hits:.0%}" + (f"; {gaps:g}% of hits on armor find a gap" if gaps else "")


COMBAT = Aquila()
