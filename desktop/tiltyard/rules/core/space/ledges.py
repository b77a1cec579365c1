"""Foreseeing that a push would end in a fall."""

from collections.abc import Iterable

from tiltyard.rules.core.engine.fight import C
from tiltyard.rules.core.schema.results import Result
from tiltyard.rules.core.space.space import Space


def ledge_warnings(space: Space[C], results: Iterable[Result], source: C, target: C | None) -> list[str]:
    """Return words for a forecast if these results would push the target over a ledge, and otherwise none."""
    if target is None or target.rides:
        return []
    move = space.pushed(target, source, sum(result.push for result in results))
    return [f"pushes {target.name} over a ledge"] if move and space.drops(target, move) else []
