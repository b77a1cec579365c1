"""A frame of an animation, on the GM's map and on the player screen at 1920×1080."""

from collections.abc import Iterator
from statistics import median, quantiles

from PySide6.QtWidgets import QWidget

from bench.figures import Figure, in_frames, took
from bench.harness import Bench
from bench.lines.answers import begin, window_on
from bench.lines.maps import dungeon, picture
from bench.windows import redraw, start_qt
from tiltyard.ui.fight.window import FightWindow
from tiltyard.ui.widgets.timeline import Timeline

_FRAME_MS, _FRAMES = 16, 150


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    with bench.library() as library:
        for combatants in (12, 120):
            lineup = bench.skirmish(library, combatants)
            if combatants == 12:
                lineup.board = dungeon(library.images.add(picture()))
            with window_on(library, begin(bench, library, lineup)) as window:
                yield _play(bench, window, window.field, "the GM's map")
                window.players.showing.trigger()
                assert window.players.screen
                window.players.screen.resize(1920, 1080)
                yield _play(bench, window, window.players.screen, "the player screen")


def _play(bench: Bench, window: FightWindow, widget: QWidget, where: str) -> Figure:
    """Play on, and time each frame that follows, from the tick of its clock until it is drawn."""
    times: list[float] = []
    timelines = widget.findChildren(Timeline)

    def frame() -> None:
        for each in timelines:
            if each.is_running:
                each.setCurrentTime(each.currentTime() + _FRAME_MS)
        redraw()

    while len(times) < _FRAMES:
        window.controller.do(window.controller.session.play_on)
        window.players.update_screen()
        if widget is not window.field:
            window.motion.finish()
        redraw()
        while len(times) < _FRAMES and any(each.is_running for each in timelines):
            times.append(bench.time(frame))
    work = f"A frame of an animation, {len(window.controller.fight.order)} combatants, on {where}"
    return in_frames(work, median(times), 1, f" (19 in 20 within {took(quantiles(times, n=20)[-1])})")
