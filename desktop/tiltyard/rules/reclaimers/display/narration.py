"""The game's events and questions, in words."""

from tiltyard.rules.core.display.log import EDIT, GOOD, GRAVE, HIT, MINOR, Phrase
from tiltyard.rules.core.display.phrases import COMMON_ASKS, COMMON_PHRASES

ASKS = COMMON_ASKS | {
    "caught": "Who is caught",
    "resist": "Resisting",
    "action": "Turn",
    "test": "Attack",
    "reaction": "Reaction",
    "avoid": "Avoid",
    "parry": "Parry",
    "injury": "Spend Injury",
    "endurance": "Endurance",
}

PHRASES = COMMON_PHRASES | {
    "passes": Phrase("{who} passes.", MINOR),
    "stunned": Phrase("{who} is stunned, and loses the turn."),
    "recovers": Phrase("{who} {what}."),
    "moves": Phrase("{who} moves, and the range to {vs} is {band}."),
    "misses": Phrase("{who} misses {vs} with {means}: {0}{how}."),
    "hits": Phrase("{who} hits {vs} with {means}: {0}{how}."),
    "avoid": Phrase("{who} avoids it: {0}.", GOOD),
    "parry": Phrase("{who} parries it: {0}.", GOOD),
    "reaction-fails": Phrase("{who} fails to {how}: {0}."),
    "manoeuvre": Phrase("{who}'s manoeuvre against {vs} works. The GM says what it does.", GOOD, halts=True),
    "strikes": Phrase("{who} strikes {vs}[: {damage} {type} Damage, {injury}].", HIT, numbers_of="vs", felt=True),
    "burns": Phrase("{who} burns[: {damage} {type} Damage, {injury}].", HIT, numbers_of="who"),
    "absorbs": Phrase(
        "{who}'s armour holds[: it takes {amount}, with Integrity {left} left].", MINOR, numbers_of="who"
    ),
    "breached": Phrase("{who}'s armour is spent[: it takes {amount}].", numbers_of="who"),
    "hurt": Phrase("{who} {what}.", HIT),
    "hindered": Phrase("{who} {what}[: −1 to attacks].", HIT),
    "no-worse": Phrase("{who} can be hindered no further.", MINOR),
    "wounded": Phrase("{who} {what}.", GRAVE),
    "defeated": Phrase("{who} is Defeated: {why}.", GRAVE),
    "endures": Phrase("{who} fights on, though Wounded: {0}.", GOOD),
    "succumbs": Phrase("{who} is Defeated by their wounds: {0}.", GRAVE),
    "result-harm": Phrase("{cause}: {who} is hurt[, taking {injury}].", HIT, numbers_of="who"),
    "result-damage": Phrase("{cause}: {who} is hit[, for {damage} {type} Damage and {injury}].", HIT, numbers_of="who"),
    "result-heal": Phrase("{cause}: {who} is healed[, which undoes {undone}].", GOOD, numbers_of="who"),
    "result-no-heal": Phrase("{cause}: {who} has nothing that so much healing can undo.", MINOR),
    "result-reactions": Phrase("[{cause}: {who} now has Reactions ×{left}.]", numbers_of="who"),
    "gm-band": Phrase("{who} is now at {band} from {vs}.", EDIT),
    "gm-refill": Phrase("{who}: {what}.", EDIT),
}
