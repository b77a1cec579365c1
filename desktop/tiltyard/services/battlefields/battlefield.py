"""A generated map, and where each combatant starts on it."""

from collections import Counter
from dataclasses import dataclass

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.space.board import Board
from tiltyard.rules.core.space.footprints import squares_filled
from tiltyard.rules.core.space.placement import nearest_free_square, open_ground_around
from tiltyard.rules.core.space.squares import Square

VISITOR, LINE, SHOOTER, LEADER = "visitor", "line", "shooter", "leader"  # the party, and the roles of its foes

_HUDDLE = ((0, 0), (0, 1), (-1, -1), (-1, 1), (0, -1), (-1, 0))
_SPREAD = ((0, 0), (1, 2), (1, -2), (0, 1), (2, -1), (2, 3), (0, -1), (2, -3))


@dataclass(frozen=True)
class Battlefield:
    ground: str  # a key of GROUNDS
    board: Board
    posts: dict[str, Square]  # by role: where the first of each stands
    title: str
    description: str  # to read aloud


class Deployment:
    """Hands out the squares of a battlefield, near the post of each role."""

    def __init__(self, field: Battlefield) -> None:
        self._field = field
        self._near = {role: open_ground_around(field.board, post) for role, post in field.posts.items()}
        self._taken: set[Square] = set()
        self._placed: Counter[str] = Counter()

    def place(self, role: str, size: int = 1) -> Square:
        """Return a free square for one more of a role, whose body is so many squares a side."""
        post, formation = self._field.posts[role], _HUDDLE if role in (VISITOR, SHOOTER) else _SPREAD
        across, down = formation[self._placed[role] % len(formation)]
        wanted = post[0] + across, post[1] + down
        at = nearest_free_square(self._field.board, wanted if wanted in self._near[role] else post, self._taken, size)
        if at is None:
            raise TiltyardError("a generated map has no room for so many, or for so large a body")
        self._placed[role] += 1
        self._taken.update(squares_filled(at, size))
        return at
