"""The part that a creature plays in a band, from its tags and its figure."""

from collections.abc import Iterable

from tiltyard.services.battlefields import LEADER, LINE, SHOOTER
from tiltyard.services.library import Entry, Library
from tiltyard.services.library.text import fold

MOUNT, ELITE = "mount", "elite"
_LEADERS, _SHOOTERS, _SPECIALISTS = {"leader", "boss"}, {"archer", "shooter"}, {"caster", "healer"}
_NAMED = {"named", "boss"}
# These say nothing of who goes with whom.
ROLE_TAGS = {*_LEADERS, *_SHOOTERS, *_SPECIALISTS, *_NAMED, MOUNT, ELITE, "committed"}
_SHOOTING_FIGURES = {"archer", "crossbowman", "gunner", "caster"}


def folded(tags: Iterable[str]) -> set[str]:
    return {fold(tag.strip()) for tag in tags}


def role_of(library: Library, creature: Entry) -> str:
    tags = folded(creature.tags)
    if tags & _LEADERS:
        return LEADER
    is_behind = tags & (_SHOOTERS | _SPECIALISTS) or library.entries.silhouette(creature) in _SHOOTING_FIGURES
    return SHOOTER if is_behind else LINE


def is_one_of_a_kind(creature: Entry) -> bool:
    """Return whether a creature is a particular person, who has a name and cannot be there twice."""
    return creature.keeps_wounds or bool(folded(creature.tags) & _NAMED)


def is_specialist(creature: Entry) -> bool:
    return bool(folded(creature.tags) & _SPECIALISTS)
