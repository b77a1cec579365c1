"""The story so far: which encounters have been played, and which fights someone was in."""

from collections.abc import Sequence
from datetime import date

from tiltyard.services.library import Library
from tiltyard.store.records import FightHeading

__all__ = ["FightHeading", "fights_of", "how_it_went", "last_played", "next_to_play"]


def fights_of(library: Library, creature: str) -> list[FightHeading]:
    """Return the fights that a creature took part in, the latest first."""
    return library.store.fights.headings(creature)


def last_played(library: Library) -> dict[str, FightHeading]:
    """Return the latest fight of each encounter that has been played, and a finished one if it has any."""
    headings = sorted(library.store.fights.headings(), key=lambda each: (each.finished, each.played))
    return {each.encounter: each for each in headings}


def next_to_play(encounters: Sequence[str], played: dict[str, FightHeading]) -> str:
    """Return the encounter that follows the last one to be finished, or "" if the adventure is over."""
    done = [place for place, each in enumerate(encounters) if each in played and played[each].finished]
    return next(iter(encounters[done[-1] + 1 if done else 0 :]), "")


def how_it_went(fight: FightHeading) -> str:
    day = date.fromtimestamp(fight.played)
    return f"{'Played' if fight.finished else 'Paused'} {day.day} {day:%b %Y} · {fight.standing}"
