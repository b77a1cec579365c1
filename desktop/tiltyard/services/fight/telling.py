"""Telling a fight one beat at a time, for the players' screen and for playback."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from tiltyard.rules.core.display.log import HEADING, MINOR, MOVE, SUBHEADING
from tiltyard.rules.core.display.passages import Passage, passages
from tiltyard.services.fight.cues import Cue, blows_in, walks_in
from tiltyard.services.fight.history import Revision
from tiltyard.services.fight.players_view import PlayersView, PlayersViewBuilder, Turn
from tiltyard.services.fight.replay import Replay
from tiltyard.services.fight.session import Session

MOST_BEATS = 40  # a longer backlog loses its oldest


@dataclass(frozen=True)
class Moment:
    """A passage that is worth telling, and where in the fight's history it is."""

    place: int  # of its revision
    passage: Passage
    is_first: bool  # of its revision, whose walks it therefore shows
    heard: int  # how many of the revision's lines have been heard by its end


@dataclass(frozen=True)
class Beat:
    """What the screen shows next, and what moves as it does."""

    view: PlayersView
    cues: tuple[Cue, ...] = ()


def moments(builder: PlayersViewBuilder, path: Sequence[Revision], start: int) -> Iterator[Moment]:
    """Yield the moments of the revisions from `start` on. What the players did not hear of takes no time."""
    for place in range(start, len(path)):
        is_first, heard = True, 0
        for passage in passages(builder.heard_of(path[place]), builder.phrases):
            heard += len(passage.lines)
            if passage.act == MOVE or passage.tone not in (HEADING, SUBHEADING, MINOR):
                yield Moment(place, passage, is_first, heard)
                is_first = False


def cues_for(
    builder: PlayersViewBuilder, revision: Revision, moment: Moment, before: PlayersView | None, view: PlayersView
) -> tuple[Cue, ...]:
    """Return as much of a moment's motion as can be seen. `view` is the last that `builder` took."""
    seen = {each.id for each in view.order}
    stood = {each.id: each.at for each in before.order} if before else {}
    walks = [
        replace(cue, path=(*takewhile(builder.is_in_view, reversed(cue.path)),)[::-1])
        for cue in (walks_in(revision) if moment.is_first else ())
        if cue.who in seen and stood.get(cue.who) == cue.path[0]
    ]
    blows = [cue for cue in blows_in(moment.passage, builder.phrases) if {cue.who, cue.vs or cue.who} <= seen]
    return *(cue for cue in walks if len(cue.path) > 1), *blows


def beat_at(builder: PlayersViewBuilder, replay: Replay, moment: Moment, before: PlayersView | None) -> Beat:
    """Take a replay to a moment, and return its beat. `builder` must be the replay's."""
    replay.seek(moment.place)
    view = builder.view(moment.heard)
    who = moment.passage.lines[0].about[:1]
    view = replace(view, turn=Turn(tuple(each.id for each in view.order if each.id in who), is_past=True))
    return Beat(view, cues_for(builder, replay.path[moment.place], moment, before, view))


class Telling:
    """What the players have yet to be told of a fight in play.

    Only play is told. An edit, an undo or a correction drops the backlog, since it may be there to hide something.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._present = session, PlayersViewBuilder(session)
        self._backlog: deque[Moment] = deque(maxlen=MOST_BEATS)
        self._noted = len(session.revisions), session.revisions[-1]
        self._past = Replay(session.heading, [], session.data, 0)
        self._past_builder = PlayersViewBuilder(self._past)
        self._shown: PlayersView | None = None

    @property
    def backlog(self) -> int:
        return len(self._backlog)

    def note_change(self) -> bool:
        """Take in whatever has happened to the fight. Return whether it was play, which is to be told."""
        path, (count, last) = self._session.revisions, self._noted
        self._noted = len(path), path[-1]
        is_play = len(path) >= count and path[count - 1] is last and not any(each.edits for each in path[count:])
        if is_play:
            self._backlog += moments(self._present, path, count)
        else:
            self._backlog.clear()
        return is_play

    def present(self) -> Beat:
        """Drop the backlog, and return the fight as it stands."""
        self._backlog.clear()
        self._shown = self._present.view()
        return Beat(self._shown)

    def next_beat(self) -> Beat:
        """Return the oldest beat of the backlog. The last one shows the fight as it stands."""
        before, path, past = self._shown, self._session.revisions, self._past
        if not self._backlog:
            return self.present()
        moment = self._backlog.popleft()
        if not self._backlog:
            view = self.present().view
            return Beat(view, cues_for(self._present, path[moment.place], moment, before, view))
        if len(past.path) != len(path) or past.path[-1] is not path[-1]:
            past.path, past.data, past.place = [*path], self._session.data, len(path) - 1
        beat = beat_at(self._past_builder, past, moment, before)
        self._shown = beat.view
        return beat
