"""The words for events that any game can have."""

from tiltyard.rules.core.display.log import EDIT, GRAVE, HEADING, MINOR, SUBHEADING, Phrase

COMMON_PHRASES = {
    "round": Phrase("Round {number}", HEADING),
    "phase": Phrase("{name}", SUBHEADING),
    "arrives": Phrase("{who} joins the fight."),
    "captured": Phrase("{who} is taken prisoner."),
    "reminder": Phrase("{who}, {trait}: {reminder}", GRAVE, halts=True, secret=True),
    "modifier-ends": Phrase("{who}: {name} ends.", MINOR, secret=True),
    "gm-change": Phrase("{who}: {changes}.", EDIT),
    "gm-setting": Phrase("{changes}.", EDIT),
    "gm-map": Phrase("{what}.", EDIT),
    "opens-door": Phrase("{who} opens a door."),
    "gm-place": Phrase("{who} is {what}.", EDIT),
    "gm-remove": Phrase("{who} is taken out of the fight.", EDIT),
    "gm-reorder": Phrase("{who} is now number {place} in the order.", EDIT),
    "gm-lead": Phrase("{who} now leads {side}.", EDIT),
    "gm-stance": Phrase("{who} and {other} are now {stance}.", EDIT),
    "gm-fate": Phrase("{who}: {fate}.", EDIT),
    "gm-side": Phrase("A new side: {who}.", EDIT),
    "gm-modifier": Phrase("{who}: {name}, {amount} to {on}, {lasts}.", EDIT),
    "gm-unmodify": Phrase("{who}: modifiers cleared.", EDIT),
    "gm-use": Phrase("{who} uses {trait}.", EDIT),
    "gm-engage": Phrase("{who} is {how} {vs}.", EDIT),
}
