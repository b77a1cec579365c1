"""The records that answer the game's choices."""

from dataclasses import KW_ONLY, dataclass

from tiltyard.rules.core.engine.questions import Decision
from tiltyard.rules.core.schema.fields import Flag, Many, Number, Pick, Text, declare
from tiltyard.rules.core.schema.items import Caught, Deed, stunt_field
from tiltyard.rules.reclaimers.catalog.gear import BANDS
from tiltyard.rules.reclaimers.catalog.results import Check
from tiltyard.rules.reclaimers.catalog.words import ATTRIBUTE_OF
from tiltyard.rules.reclaimers.play.bands import INTO_RANGE
from tiltyard.rules.reclaimers.play.injuries import EFFECTS, WOUND_COST

ATTACK, MANOEUVRE, MOVE, PASS, HAND_OVER = "attack", "manoeuvre", "move", "pass", "hand-over"
THROW = "throw"
RETREAT = "retreat"  # Tiltyard's own
MOVES = {"": "Stay", INTO_RANGE: "Into range", **{key: f"To {name}" for key, name in BANDS.items()}}
SKILLS = {"": "As the weapon", **{name: name.capitalize() for name in ATTRIBUTE_OF}}
MINOR_EFFECTS = {name: effect.label for name, effect in EFFECTS.items() if effect.cost < WOUND_COST}
_MINOR_EFFECT = Pick("Effect", MINOR_EFFECTS, default="hindered")


@dataclass(frozen=True, slots=True)
class Action(Deed):
    do: str = declare(Text("Action", default=ATTACK))
    weapon: str = declare(Text("Weapon"))
    move: str = declare(Pick("Move first", MOVES, help="Where to end up, from the target."))
    extra: int = declare(Number("Extra Damage", 0, 20, help="Each point costs the weapon's own penalty."))
    vitals: bool = declare(Flag("Aim for Vitals", help="Harder, but adds Injury if any damage gets through."))
    skill: str = declare(Pick("Skill", SKILLS))
    _: KW_ONLY
    modifiers: tuple[str, ...] = declare(Many("Combat Modifiers", Text("Combat Modifier"), most=30))
    stunt: Check | None = stunt_field(Check)


@dataclass(frozen=True, slots=True)
class Spending:
    effect: str = declare(Text("Effect"))
    also: tuple[str, ...] = declare(Many("Also", _MINOR_EFFECT, most=len(MINOR_EFFECTS), help="For 1 Injury each."))


CHOICES = {"action": Action, "reaction": Decision, "injury": Spending, "caught": Caught}
