"""A picture of 6144×3456 with 500 wall segments: panning, zooming, and answers in a fight on it."""

from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import median

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from bench.figures import Figure, in_frames, took
from bench.harness import Bench
from bench.lines.answers import begin, play, window_on
from bench.windows import redraw, start_qt
from tiltyard.rules.core.space.board import DOOR, Board, Bounds, Picture, Wall
from tiltyard.ui.widgets.map import MapView

ACROSS, DOWN, PIXELS = 64, 36, 96
WALLS, ROOM = 500, 8


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    with bench.library() as library:
        lineup = bench.skirmish(library, 12)
        lineup.board = dungeon(library.images.add(picture()))
        with window_on(library, begin(bench, library, lineup)) as window:
            assert isinstance(window.field, MapView)
            yield from move_about(bench, window.field)
        yield from play(bench, library, lineup, 2, 80, ", on that map")


def move_about(bench: Bench, view: MapView) -> Iterator[Figure]:
    def zoom(factor: float) -> None:
        view.zoom_by(factor, QRectF(view.viewport().rect()).center())
        redraw()

    def pan(pixels: int) -> None:
        view.pan_by(QPointF(pixels, pixels / 2))
        redraw()

    zooms, pans = [], []
    for factor in [1.25] * 10 + [0.8] * 10:
        zooms.append(bench.time(partial(zoom, factor)))
        pans += [bench.time(lambda: pan(40)), bench.time(lambda: pan(-40))]
    for what, seconds in (("Pan", pans), ("Zoom", zooms)):
        work = f"{what} a {ACROSS * PIXELS}×{DOWN * PIXELS} map with {WALLS} walls"
        yield in_frames(work, median(seconds), 2, f" (slowest {took(max(seconds))})")


def dungeon(image: str) -> Board:
    """Return a board of rooms with a door in each side, walled in short, crooked pieces as a mapping tool would."""
    rng, walls, doors = Random(1), [], []
    for x in range(1, ACROSS - ROOM, ROOM):
        for y in range(0, DOWN - ROOM, ROOM):
            for step in range(ROOM):
                bend = rng.uniform(-0.1, 0.1)
                for line in ((x + step, y, x + step + 1, y + bend), (x, y + step, x + bend, y + step + 1)):
                    if step == ROOM // 2:
                        doors.append(Wall(*line)._replace(kind=DOOR))
                    else:
                        walls.append(Wall(*line))
    while len(walls) < WALLS:
        left, top = rng.uniform(0, ACROSS - 1), rng.uniform(0, DOWN - 1)
        walls.append(Wall(left, top, left + rng.random(), top + rng.random()))
    return Board(Bounds(0, 0, ACROSS, DOWN), {}, Picture(image, 0, 0, ACROSS, DOWN), tuple(walls), tuple(doors))


def picture() -> bytes:
    rng, image = Random(1), QImage(ACROSS * PIXELS, DOWN * PIXELS, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.darkGreen)
    with QPainter(image) as painter:
        for _ in range(5000):
            painter.fillRect(
                rng.randrange(image.width()), rng.randrange(image.height()), 90, 90, QColor(rng.getrandbits(24))
            )
    buffer = QBuffer()
    image.save(buffer, "JPEG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
