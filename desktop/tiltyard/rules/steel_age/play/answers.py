"""The answers that Steel Age's choices take. Their field names are also the keys of a scenario's answers."""

from dataclasses import dataclass, replace

from tiltyard.rules.core.engine.questions import Decision, Someone
from tiltyard.rules.core.schema.fields import Among, Flag, Many, Number, Pick, Place, Record, Text, declare
from tiltyard.rules.core.space.space import Move
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.steel_age.catalog.gear import ATTRIBUTES, RANGES
from tiltyard.rules.steel_age.catalog.results import Check

ACTIONS = {
    "pass": "Pass",
    "move": "Move",
    "retreat": "Retreat",
    "aim": "Aim",
    "release": "Release",
    "ready": "Ready",
    "recover": "Recover weapon",
    "pick-up": "Pick up",
    "take": "Take from the fallen",
    "hand-over": "Hand over",
    "drop": "Drop",
    "stunt": "Stunt",
    "open-door": "Open a door",
    "raise": "Raise the portcullis",
    "mount": "Mount",
    "dismount": "Dismount",
    "lift": "Lift",
    "set-down": "Set down",
    "take-cover": "Take Cover",
    "brace": "Brace",
    "wait": "Wait",
    "prone": "Go Prone",
    "stand": "Stand",
    "use-item": "Use Item",
    "cast-begin": "Begin Casting",
    "cast-complete": "Complete Casting",
    "stabilize-begin": "Begin Stabilize",
    "stabilize-finish": "Finish Stabilize",
}
BANDS = {"point-blank": "Point Blank", **RANGES}
INTENTS = {
    "": "As usual",
    "strike": "Strike",
    "disengage": "Disengage",
    "restrain": "Restrain",
    "hold": "Hold",
    "stunt": "Stunt",
}


# fmt: off
@dataclass(frozen=True, slots=True, kw_only=True)
class Action(Move):
    do: str = declare(Pick("Action", ACTIONS, default="pass"))
    quiet: bool = declare(Flag("Quietly", help="A Pass that follows another is left out of the log."))
    weapon: str = declare(Text("Weapon"))
    band: str = declare(Pick("Range band", {"": "As before", **BANDS}))
    repeat: bool = declare(Flag(
        "Keep shooting", help="Ready and Release at this target on every turn, until something interrupts."))
    cover: str = declare(Pick("Cover", {"": "What the map shows", "partial": "Partial", "solid": "Solid"}))
    item: str = declare(Text("Item"))
    complex: bool = declare(Flag("Complex", help="Takes two Use Item actions in a row."))
    spell: str = declare(Text("Spell"))
    cm: int | None = declare(Number("Challenge Mark", 2, 30, default=None, blank="usual"))
    lethality: int | None = declare(Number("Lethality", 0, 20, default=None, blank="not an attack"))
    attribute: str = declare(Pick("Casting Attribute", ATTRIBUTES, default="mind"))
    sustained: bool = declare(Flag("Sustained"))
    goal: Square | None = declare(Place("Head for"))
    at: Square | None = declare(Place("Aimed at"))
    caught: tuple[str, ...] = declare(Many("Who is caught", Among("Who", "combatants"), most=500))
    count: int | None = declare(Number("How many", 1, 9999, default=None, blank="all"))
    stunt: Check | None = declare(Record("Stunt", Check, blank="None"))

    def aimed_as(self, begun: "Action") -> "Action":
        """Return the second action of two, aimed as the first was unless it has an aim of its own."""
        has_aim = self.target or self.at or self.caught
        return self if has_aim else replace(self, target=begun.target, at=begun.at, caught=begun.caught)
# fmt: on


@dataclass(frozen=True, slots=True, kw_only=True)
class Withdrawal(Action):
    do: str = declare(Pick("Action", ACTIONS, default="move"))


@dataclass(slots=True)
class Declaration:
    target: str = declare(Among("Target", "combatants"))
    intent: str = declare(Pick("Intent", INTENTS))
    stunt: Check | None = declare(Record("Stunt", Check, blank="None"))


CHOICES = {
    "last-push": Decision, "opening": Action, "closing": Action, "target": Declaration, "disengage": Decision,
    "knockdown": Decision, "stray": Someone, "withdraw": Withdrawal, "flee": Withdrawal, "explore": Decision,
}  # fmt: skip
