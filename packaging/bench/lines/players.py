"""An answer with the player screen open at 1920×1080, on the large map and under either kind of fog."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import median

from bench.figures import Figure, in_frames, took
from bench.harness import Bench, Work
from bench.lines.answers import begin, resolving, undoing, window_on
from bench.lines.maps import ACROSS, DOWN, WALLS, dungeon, picture
from bench.windows import redraw, start_qt
from tiltyard.rules.core.capabilities import night_of
from tiltyard.rules.core.edits.board_edits import LayFog, LiftFog
from tiltyard.services.library import Library
from tiltyard.ui.fight.window import FightWindow

LIGHTS = 20


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    with bench.library() as library:
        for combatants, frames in ((12, 2), (120, 6)):
            lineup = bench.skirmish(library, combatants)
            if combatants == 12:
                lineup.board = dungeon(library.images.add(picture()))
            with window_on(library, begin(bench, library, lineup)) as window:
                yield _play(bench, window, frames)
        yield from _by_sight(bench, library)


def _play(bench: Bench, window: FightWindow, frames: int) -> Figure:
    clear = tuple((x, y) for x in range(18) for y in range(50))
    window.controller.edit(LayFog(everywhere=True), LiftFog(squares=clear))
    _open_screen(window)
    work = f"Answer, {len(window.controller.fight.order)} combatants, on both screens"
    return _on_both_screens(bench, window, resolving(window), work, frames)


def _by_sight(bench: Bench, library: Library) -> Iterator[Figure]:
    """Time a fight by night, in which each of the players' side carries a light too."""
    rng, lineup = Random(1), bench.skirmish(library, 12)
    board = replace(dungeon(library.images.add(picture())), fogged=True, fog_by_sight=True)
    while len(board.lights) < LIGHTS:
        board = board.with_light((rng.randrange(ACROSS // 2), rng.randrange(DOWN // 2)), 30)
    lineup.board, lineup.scene = board, lineup.scene | night_of(bench.system.combat)
    for entrant in lineup.entrants:
        entrant.now |= {"lit": entrant.side == lineup.sides[0].id, "light_radius": 20}
    with window_on(library, begin(bench, library, lineup)) as window:
        _open_screen(window)
        for what, change in (("Answer", resolving(window)), ("Undo", undoing(window))):
            work = f"{what} on both screens, with fog by sight, {LIGHTS} lights and {WALLS} walls"
            yield _on_both_screens(bench, window, change, work, 3)


def _open_screen(window: FightWindow) -> None:
    window.players.showing.trigger()
    assert window.players.screen
    window.players.screen.resize(1920, 1080)
    redraw()


def _on_both_screens(bench: Bench, window: FightWindow, change: Work, work: str, frames: int) -> Figure:
    """Time a change on both screens. The players' is drawn second, but the next key may wait on it."""

    def catch_up() -> None:
        if window.players.screen:  # so that each answer pays for a beat, however many are still to be told
            window.players.screen.beat.finish()
        window.players.update_screen()
        redraw()

    times = [(bench.time(change), bench.time(catch_up)) for _ in range(80)]
    detail = f" (the players' part {took(median(theirs for _, theirs in times))}; slowest {took(max(map(sum, times)))})"
    return in_frames(work, median(map(sum, times)), frames, detail)
