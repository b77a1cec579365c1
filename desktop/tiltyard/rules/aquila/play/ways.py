"""Finding a way over the hexes. Costs are in action points."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush

from tiltyard.rules.aquila.play.state import Battle, Fighter
from tiltyard.rules.core.space import hexes
from tiltyard.rules.core.space.squares import Square

Path = tuple[Square, ...]

_PATIENCE = 1500  # hexes searched before settling for the nearest found


class Ways:
    """For one fighter, as everyone stands now."""

    def __init__(self, battle: Battle, fighter: Fighter) -> None:
        self._board, self._lie, self._door_cost = battle.map, battle.lie, battle.rules.door_cost
        self._taken = {each.at for each in battle.combatants.values() if each.standing and each is not fighter}
        self.start = fighter.square

    def doors(self, here: Square, there: Square) -> list[int]:
        """The closed ones that a step opens."""
        return self._lie.walls.shut(self._board, here, there) if self._lie.walls else []

    def cost(self, here: Square, there: Square) -> int:
        """Of a step between neighbors; 0 if it cannot be taken."""
        lie = self._lie
        if there in self._taken or there in lie.obstructed or not self._board.holds(there):
            return 0
        cost = 2 if there in lie.slow else 1
        if lie.walls is None:
            return cost
        return 0 if (here, there) in lie.walls.barred else cost + self._door_cost * bool(self.doors(here, there))

    def costs(self, path: Sequence[Square]) -> list[int]:
        steps = zip((self.start, *path), path, strict=False)
        return [self.cost(here, there) if hexes.distance(here, there) == 1 else 0 for here, there in steps]

    def affordable(self, path: Path, points: int) -> Path:
        for length, cost in enumerate(self.costs(path)):
            points -= cost
            if points < 0:
                return path[:length]
        return path

    def within(self, points: int) -> Iterator[tuple[Path, int]]:
        """The cheapest path to each hex that so many points reach, from the empty one on."""
        for _, cost, path in self._search(lambda _: 0):
            if cost > points:
                return
            yield path, cost

    def toward(self, remoteness: Callable[[Square], float]) -> Path:
        """To a hex whose remoteness is under 1, or else to the least remote that can be found."""
        best: tuple[float, Path] = (remoteness(self.start), ())
        for searched, (left, _, path) in enumerate(self._search(remoteness)):
            if left < 1:
                return path
            if left < best[0]:
                best = left, path
            if searched > _PATIENCE:
                break
        return best[1]

    def _search(self, remoteness: Callable[[Square], float]) -> Iterator[tuple[float, int, Path]]:
        left = remoteness(self.start)
        queue: list[tuple[float, float, int, Path]] = [(left, left, 0, ())]
        cheapest = {self.start: 0}
        while queue:
            _, left, spent, path = heappop(queue)
            here = path[-1] if path else self.start
            if spent > cheapest[here]:
                continue
            yield left, spent, path
            for there in hexes.neighbors(here):
                known = cheapest.get(there)
                if (known is None or known > spent + 1) and (cost := self.cost(here, there)):
                    if known is not None and known <= spent + cost:
                        continue
                    cheapest[there], left = spent + cost, remoteness(there)
                    heappush(queue, (spent + cost + left, left, spent + cost, (*path, there)))
