"""Fog: the squares of a map that the players have not been shown. No rule reads it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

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
