"""Large and long fights, made from the skirmish."""

from random import Random

from tiltyard.rules.core.engine.lineup import Lineup
from tiltyard.rules.core.space.board import DOOR, Board, Bounds, Wall

ROOM = 10  # squares along a side


def in_dungeon(lineup: Lineup, size: int) -> Lineup:
    """Put two sides in opposite corners of a square dungeon. Two walls in three have a closed door."""
    rng, walls, doors = Random(size), [], []
    for x in range(0, size, ROOM):
        for y in range(0, size, ROOM):
            sides = [(across, down) for across, down in ((1, 0), (0, 1)) if x * down + y * across]
            certain = rng.choice(sides) if sides else None  # so that every room can be reached
            for across, down in sides:
                gap = rng.randrange(1, ROOM - 1)
                ends = [(x + across * step, y + down * step) for step in (0, gap, gap + 1, ROOM)]
                walls += [Wall(*ends[0], *ends[1]), Wall(*ends[2], *ends[3])]
                if (across, down) == certain or rng.random() < 1 / 3:
                    doors.append(Wall(*ends[1], *ends[2], DOOR))
                else:
                    walls.append(Wall(*ends[1], *ends[2]))
    lineup.board = Board(Bounds(0, 0, size, size), walls=tuple(walls), doors=tuple(doors))
    for side, corner in zip(lineup.sides, (3, size - 7), strict=True):
        for place, entrant in enumerate(each for each in lineup.entrants if each.side == side.id):
            entrant.at = (corner + place % 3, corner + place // 3)
    return lineup


def toe_to_toe(lineup: Lineup) -> Lineup:
    """Keep only the front ranks, Engaged and too hardy to fall, so that every round is the same work."""
    lineup.entrants = [each for each in lineup.entrants if each.at and each.at[0] in (7, 12)]
    for each in lineup.entrants:
        assert each.at
        each.stats |= {"health": 999, "tireless": True}
        each.at = (9 if each.facing == "e" else 10, each.at[1])
    return lineup
