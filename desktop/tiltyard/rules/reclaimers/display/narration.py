"""The game's events and questions, in words."""

from tiltyard.rules.core.display.log import BLOW, EDIT, FALL, GOOD, GRAVE, HEAL, HIT, HURT, MINOR, REPLY, SHOT, Phrase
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
    "escapes": Phrase("{who} gets away.", GRAVE),
    "passes": Phrase("{who} passes.", MINOR),
    "stunned": Phrase("{who} is stunned, and loses the turn."),
    "recovers": Phrase("{who} {what}."),
    "moves": Phrase("{who} moves, and the range to {vs} is {band}."),
    "out-of-hand": Phrase("{who}'s {gear} is out of hand.", MINOR),
    "misses": Phrase("{who} misses {vs} with {means}: {0}{how}, a Mitigated Attack.", act=SHOT, caption="Miss"),
    "hits": Phrase("{who} hits {vs} with {means}: {0}{how}.", act=SHOT),
    "avoid": Phrase("{who} avoids it: {0}, a Mitigated Attack.", GOOD, act=REPLY, caption="Avoided"),
    "parry": Phrase("{who} parries it: {0}, a Mitigated Attack.", GOOD, act=REPLY, caption="Parried"),
    "reaction-fails": Phrase("{who} fails to {how}: {0}.", act=REPLY),
    "manoeuvre": Phrase("{who}'s manoeuvre against {vs} works{where}. The GM says what it does.", GOOD, halts=True),
    "strikes": Phrase(
        "{who} strikes {vs}[: {damage} {type} Damage, {injury}].",
        HIT,
        numbers_of="vs",
        felt=True,
        act=BLOW,
        caption="[{damage} Damage]",
        clause=", and strikes home[: {damage} {type} Damage, {injury}]",
    ),
    "burns": Phrase(
        "{who} burns[: {damage} {type} Damage, {injury}].", HIT, numbers_of="who", act=HURT, caption="[{damage} Damage]"
    ),
    "absorbs": Phrase(
        "{who}'s armour holds[: it takes {amount}, with Integrity {left} left].", MINOR, numbers_of="who", act=REPLY
    ),
    "breached": Phrase("{who}'s armour is spent[: it takes {amount}].", numbers_of="who", act=REPLY),
    "hurt": Phrase("{who} {what}.", HIT, act=REPLY),
    "hindered": Phrase("{who} {what}[: −1 to attacks].", HIT, act=REPLY),
    "no-worse": Phrase("{who} can be hindered no further.", MINOR),
    "wounded": Phrase("{who} {what}.", GRAVE, act=HURT, caption="Wounded"),
    "defeated": Phrase("{who} is Defeated: {why}.", GRAVE, act=FALL, caption="Defeated"),
    "endures": Phrase("{who} fights on, though Wounded: {0}.", GOOD, act=REPLY),
    "succumbs": Phrase("{who} is Defeated by their wounds: {0}.", GRAVE, act=FALL, caption="Defeated"),
    "result-harm": Phrase("{cause}: {who} is hurt[, taking {injury}].", HIT, numbers_of="who", act=HURT),
    "result-damage": Phrase(
        "{cause}: {who} is hit[, for {damage} {type} Damage and {injury}].",
        HIT,
        numbers_of="who",
        act=HURT,
        caption="[{damage} Damage]",
    ),
    "result-heal": Phrase("{cause}: {who} is healed[, which undoes {undone}].", GOOD, numbers_of="who", act=HEAL),
    "result-no-heal": Phrase("{cause}: {who} has nothing that so much healing can undo.", MINOR),
    "result-reactions": Phrase("[{cause}: {who} now has Reactions ×{left}.]", numbers_of="who"),
    "gm-band": Phrase("{who} is now at {band} from {vs}.", EDIT),
    "gm-refill": Phrase("{who}: {what}.", EDIT),
}
