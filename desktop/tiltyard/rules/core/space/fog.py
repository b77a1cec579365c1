"""Fog: the squares of a map that the players have not been shown. No rule reads it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from tiltyard.rules.core.space.squares import Square

Run = tuple[int, int, int]  # the leftmost square's x and y, and how many squares


@dataclass(frozen=True)
class Fog:
    """A map that is all covered or all clear, but for some runs of squares. So the map needs no edge."""

    covered: bool = True
    # For each y, where its runs begin and end. Kept by row, so that the history holds only the rows that change.
    rows: dict[str, tuple[int, ...]] = field(default_factory=dict)

    def hides(self, square: Square) -> bool:
        return self.covered != bool(bisect_right(self.rows.get(str(square[1]), ()), square[0]) % 2)

    def runs(self) -> Iterator[Run]:
        """Yield the runs of squares that differ from `covered`."""
        for y, edges in self.rows.items():
            for left, right in zip(edges[::2], edges[1::2], strict=False):
                yield left, int(y), right - left

    def changed(self, squares: Iterable[Square], cover: bool) -> "Fog":
        edges = {y: set(each) for y, each in self.rows.items()}
        for x, y in set(squares):
            if self.hides((x, y)) != cover:
                edges.setdefault(str(y), set()).symmetric_difference_update((x, x + 1))
        return Fog(self.covered, {y: tuple(sorted(edges[y])) for y in sorted(edges, key=int) if edges[y]})


@dataclass(frozen=True)
class SightFog:
    """What fog by sight keeps from one look to the next. The fight's own fog is what is out of sight now."""

    unexplored: Fog = field(default_factory=Fog)
    revealed: Fog = field(default_factory=Fog)  # clear where the GM's brush shows what nobody need see
    covered: Fog = field(default_factory=lambda: Fog(covered=False))  # where it hides even what they do
    noticed: tuple[str, ...] = ()  # those who are in view even if their squares are not: the lookouts, and large bodies

    @property
    def unknown(self) -> Fog:
        """The fog that hides the ground altogether: what was never seen, and what the GM has covered."""
        if self.covered == Fog(covered=False):
            return self.unexplored
        explored = ((x, y) for left, y, length in self.unexplored.runs() for x in range(left, left + length))
        return self.unexplored.changed(filter(self.covered.hides, explored), cover=True)

    @property
    def is_brushed(self) -> bool:
        return (self.revealed, self.covered) != (Fog(), Fog(covered=False))

    def brushed(self, squares: Sequence[Square] | None, cover: bool) -> "SightFog":
        """Return it with some squares, or with None the whole map, covered or revealed whatever is seen."""
        if squares is None:
            return replace(self, revealed=Fog(cover), covered=Fog(cover))
        return replace(
            self, revealed=self.revealed.changed(squares, cover), covered=self.covered.changed(squares, cover)
        )
