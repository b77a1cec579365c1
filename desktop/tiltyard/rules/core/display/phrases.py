"""The words for events that any game can have."""

from tiltyard.rules.core.display.log import EDIT, GOOD, GRAVE, HEADING, HIT, MINOR, SUBHEADING, Phrase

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
    "gm-unmodify": Phrase("{who}: modifiers and lingering results cleared.", EDIT),
    "gm-use": Phrase("{who} uses {trait}.", EDIT),
    "gm-engage": Phrase("{who} is {how} {vs}.", EDIT),
    # Checks, dice and notes
    "gm-check": Phrase("{name} is called for: {names}.", EDIT),
    "check-succeeds": Phrase("{name}: {who} succeeds[, {score}].", GOOD),
    "check-fails": Phrase("{name}: {who} fails[, {score}]."),
    "check-on-succeeds": Phrase("{name}: {who} succeeds against {vs}[, {score}].", GOOD, felt=True),
    "check-on-fails": Phrase("{name}: {who} fails against {vs}[, {score}]."),
    "dice": Phrase("Rolled {dice}: {total}.", halts=True),
    "dice-in-secret": Phrase("Rolled {dice}, in secret: {total}.", halts=True, secret=True),
    "rolls-dice": Phrase("{who} rolls {dice}: {total}.", halts=True),
    "rolls-dice-in-secret": Phrase("{who} rolls {dice}, in secret: {total}.", halts=True, secret=True),
    "gm-note": Phrase("Note: {note}", EDIT),
    "open-note": Phrase("{note}"),
    # Results
    "gm-results": Phrase("{cause} befalls {names}.", EDIT),
    "amount": Phrase("[{cause}: {who} rolls {total} on {dice}.]", MINOR),
    "result-lingers": Phrase("{cause} takes hold of {who}{lasts}.", HIT),
    "result-ends": Phrase("{who}: {name} wears off."),
    "result-condition": Phrase("{cause}: {who} is {condition}{lasts}.", HIT),
    "result-immune": Phrase("{cause}: {who} cannot be made {condition}.", MINOR),
    "condition-ends": Phrase("{who} is no longer {condition}."),
    "result-cure": Phrase("{cause} ends {what} for {who}.", GOOD),
    "result-modifier": Phrase("[{cause}: {who} has {amount} to {on}, {lasts}.]"),
    "result-note": Phrase("{cause}, {who}: {note}", GRAVE, halts=True, secret=True),
    "result-disarm": Phrase("{cause}: {who} loses hold of the {gear}.", HIT),
    # Zones
    "zone-appears": Phrase("{zone} appears."),
    "zone-catches": Phrase("{zone} catches {names}."),
    "zone-ends": Phrase("{zone} is gone.", MINOR),
    "hidden-zone-ends": Phrase("{zone} is gone, unnoticed.", MINOR, secret=True),
    "gm-zone": Phrase("{zone} {what}.", EDIT),
    # Gear
    "drops": Phrase("{who} drops the {gear}.", MINOR),
    "picks-up": Phrase("{who} picks up the {gear}."),
    "hands-over": Phrase("{who} hands the {gear} to {vs}."),
    "takes-from": Phrase("{who} takes the {gear} from {vs}."),
    "gm-gives": Phrase("{who} is given the {gear}.", EDIT),
    "gm-gear": Phrase("The {gear} is put on the ground.", EDIT),
}


COMMON_ASKS = {"check": "Check", "resist": "Resistance", "amount": "Amount", "dice": "Dice"}
