"""What a picture of a fight sets in motion: who walks where, who attacks whom, and what it costs."""

from collections.abc import Iterator
from dataclasses import dataclass

from tiltyard.rules.core.display.log import HEAL, MOVE, PLAIN, SHOT, STRIKE, LogLine
from tiltyard.rules.core.display.passages import ATTACKS, Passage, Phrases, act_of, passages
from tiltyard.rules.core.space.squares import Square
from tiltyard.services.fight.diffs import decoded
from tiltyard.services.fight.history import Revision

MARK = "mark"


@dataclass(frozen=True)
class Cue:
    """One movement: a MOVE along `path`, a SHOT or a STRIKE at `vs`, or a MARK that floats over `who`."""

    act: str
    who: str
    vs: str = ""
    path: tuple[Square, ...] = ()  # from where they stood
    caption: str = ""
    tone: str = PLAIN


def cues_of(revision: Revision, phrases: Phrases) -> list[Cue]:
    """Return all that a revision sets in motion, as the GM sees it."""
    return [
        *walks_in(revision),
        *(cue for each in passages(revision.lines, phrases) for cue in blows_in(each, phrases)),
    ]


def walks_in(revision: Revision) -> Iterator[Cue]:
    """Yield a MOVE for each combatant whom the rules moved. Whom the GM has put somewhere does not walk there."""
    yield from (Cue(MOVE, who, path=tuple(way)) for who, way in revision.ways.items() if len(way) > 1)
    if revision.parent < 0 or revision.edits:
        return
    for change in decoded(revision.changes):  # a fall, a leap into the saddle, or a move that release 1 stored
        match change.path, change.before, change.after:
            case ["combatants", who, "at"], [[x, y]], [[to_x, to_y]] if who not in revision.ways:
                yield Cue(MOVE, who, path=((x, y), (to_x, to_y)))


def blows_in(passage: Passage, phrases: Phrases) -> Iterator[Cue]:
    """Yield a passage's attack, if it has one, and then a MARK for each who bears a cost: its first and last."""
    if passage.act in ATTACKS:
        who, vs = passage.lines[0].about[:2]
        yield Cue(SHOT if passage.act == SHOT else STRIKE, who, vs)
    costs: dict[str, list[tuple[str, str]]] = {}
    for line in passage.lines:
        if (act := act_of(line, phrases)) and (caption := line.caption or _usual_caption(line, phrases)):
            costs.setdefault(line.about[act in ATTACKS], []).append((caption, line.tone))
    for who, borne in costs.items():
        (first, _), (last, tone) = borne[0], borne[-1]
        yield Cue(MARK, who, caption=first if first == last else f"{first} · {last}", tone=tone)


def _usual_caption(line: LogLine, phrases: Phrases) -> str:
    """Return a word for a cost whose number is kept from the players, or that an earlier release did not store."""
    caption = phrases[line.kind].caption
    if "{" not in caption:
        return caption
    return "Healed" if phrases[line.kind].act == HEAL else "Hit"
