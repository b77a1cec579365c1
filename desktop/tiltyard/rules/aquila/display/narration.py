"""Aquila's words for its questions and events."""

from tiltyard.rules.core.display.log import EDIT, GOOD, GRAVE, HIT, MINOR, Phrase
from tiltyard.rules.core.display.phrases import COMMON_PHRASES

ASKS = {
    "turn": "Turn",
    "free-blow": "Free blow",
    "answer": "Held points",
    "hit": "To hit",
    "close": "Close",
    "shrug-off": "Shrug off",
    "throw": "Throw",
    "keep-feet": "Keep their feet",
    "nerve": "Nerve",
    "rally": "Rally",
    "location": "Location",
    "swing": "Swing",
    "gap": "Gap",
    "track": "Track",
}
_BLOW = "{who} {verb} at {vs}'s {place} with {weapon}"

PHRASES = COMMON_PHRASES | {
    "moves": Phrase("{who} moves {far}.", MINOR),
    "turns": Phrase("{who} turns.", MINOR),
    "guards": Phrase("{who} takes {guard}.", MINOR),
    "draws": Phrase("{who} draws the {weapon}.", MINOR),
    "holds": Phrase("{who} holds[, keeping back {points}].", MINOR, numbers_of="who"),
    "resumes": Phrase("{who} takes up the held turn.", MINOR),
    "free-blow": Phrase("{who} has a free blow at {vs}, {why}."),
    "parry": Phrase("{who} tries to parry {vs}'s blow.", MINOR),
    "give-ground": Phrase("{who} gives ground before {vs}.", MINOR),
    "miss": Phrase(_BLOW + ", and misses."),
    "turned": Phrase(_BLOW + ", and {vs} turns it aside."),
    "shielded": Phrase(_BLOW + ", and {vs} takes it on the shield."),
    "glances": Phrase(_BLOW + ": it {story}."),
    "wound": Phrase(_BLOW + ": it {story}.", HIT, felt=True),
    "grave-wound": Phrase(_BLOW + ": it {story}.", HIT, felt=True),
    "closes": Phrase("{who} gets inside {vs}'s measure, {0} to {1}.", GOOD),
    "shrugged-off": Phrase("{who} tries to close, and {vs} shrugs it off, {1} to {0}."),
    "throws": Phrase("{who} throws {vs} to the ground, {0} to {1}.", HIT, felt=True),
    "throw-fails": Phrase("{who} fails to throw {vs}, {0} to {1}."),
    "rises": Phrase("{who} gets up."),
    "lamed": Phrase("{who} goes down, and will not get up again.", GRAVE),
    "faints": Phrase("{who} falls senseless.", GRAVE, halts=True),
    "dies": Phrase("{who} is dead.", GRAVE, halts=True),
    "nerve-holds": Phrase("{who}'s nerve holds ({cause}).", MINOR),
    "nerve-fails": Phrase("{who} is {step} ({cause}).", HIT),
    "routs": Phrase("{who} is routed ({cause}).", GRAVE, halts=True),
    "flees": Phrase("{who} runs {far}."),
    "escapes": Phrase("{who} flees the field.", GRAVE),
    "yields": Phrase("{who} cannot run, and yields.", GRAVE),
    "rallies": Phrase("{who} rallies, though still near breaking.", GOOD),
    "runs-on": Phrase("{who} does not rally.", MINOR),
    "gm-bind": Phrase("{who}'s wounds are bound.", EDIT),
    "gm-mend": Phrase("{who} is made whole.", EDIT),
    "gm-nerve": Phrase("{who}'s nerve is tested.", EDIT),
}
