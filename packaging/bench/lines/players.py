"""An answer with the player screen open at 1920×1080, on the large map and under fog."""

from collections.abc import Iterator
from statistics import median

from bench.figures import Figure, in_frames, took
from bench.harness import Bench
from bench.lines.answers import begin, resolving, window_on
from bench.lines.maps import dungeon, picture
from bench.windows import redraw, start_qt
from tiltyard.rules.core.edits.board_edits import LayFog, LiftFog
from tiltyard.ui.fight.window import FightWindow


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    with bench.library() as library:
        for combatants, frames in ((12, 2), (120, 6)):
            lineup = bench.skirmish(library, combatants)
            if combatants == 12:
                lineup.board = dungeon(library.images.add(picture()))
            with window_on(library, begin(bench, library, lineup)) as window:
                yield _play(bench, window, frames)


def _play(bench: Bench, window: FightWindow, frames: int) -> Figure:
    """Time answers on both screens. The players' is drawn second, but the next key may wait on it."""
    clear = tuple((x, y) for x in range(18) for y in range(50))
    window.controller.edit(LayFog(everywhere=True), LiftFog(squares=clear))
    window.players.showing.trigger()
    assert window.players.screen
    window.players.screen.resize(1920, 1080)
    redraw()

    def catch_up() -> None:
        window.players.update_screen()
        redraw()

    times = [(bench.time(resolving(window)), bench.time(catch_up)) for _ in range(80)]
    detail = f" (the players' part {took(median(theirs for _, theirs in times))})"
    work = f"Answer, {len(window.controller.fight.order)} combatants, on both screens"
    return in_frames(work, median(map(sum, times)), frames, detail)
