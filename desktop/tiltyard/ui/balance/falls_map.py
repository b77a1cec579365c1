"""The map of a simulated fight, with marks where people fall."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from math import sqrt

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from tiltyard.rules.core.space.board import Board, Bounds
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.registry import System
from tiltyard.services.balance.reasons import places
from tiltyard.services.balance.tally import Tally
from tiltyard.services.balance.trials import Trial
from tiltyard.services.library import Library
from tiltyard.ui.widgets.labels import label
from tiltyard.ui.widgets.layouts import column
from tiltyard.ui.widgets.map import MapView
from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.map.map_colors import MapColors, pen, tint

Falls = Mapping[Square, float]

_HEIGHT = 280
_SHOWN_WHOLE = 32  # squares a side. A larger map is cut down to where people fall
_AROUND = 4  # squares
_SMALLEST, _LARGEST = 0.08, 0.5  # radii, in squares


class FallsMap(QWidget):
    def __init__(self, library: Library, system: System) -> None:
        super().__init__()
        self.view = MapView(library.images.get, grid=system.catalog.grid)
        self.view.setAccessibleName("Where people fall")
        self.view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setFixedHeight(_HEIGHT)
        key = "Discs mark where the party's members fall, and rings where the others do. Larger is more often."
        column(self.view, label(key, "caption", wrap=True), None, on=self, spacing=4)

    def show_falls(self, trial: Trial, tally: Tally) -> None:
        fight, ours, others = trial.simulation().start, places(tally, of_party=True), places(tally, of_party=False)
        self.view.set_board(_cropped(fight.map, [*ours, *others]))
        self.view.set_overlay("falls", partial(self._paint, list(fight.sides).index(trial.party), ours, others))
        self.view.fit()

    def _paint(self, party: int, ours: Falls, others: Falls, painter: QPainter, colors: MapColors) -> None:
        most = max((*ours.values(), *others.values()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for falls, outline, fill in (
            (ours, pen(colors.ground, CELL / 30), tint(colors.side(party), 0.85)),
            (others, pen(colors.danger, CELL / 12), tint(colors.text, 0)),
        ):
            painter.setPen(outline)
            painter.setBrush(fill)
            for square, count in falls.items():
                radius = CELL * max(_SMALLEST, _LARGEST * sqrt(count / most))
                painter.drawEllipse(self.view.grid_layout.center(square), radius, radius)


def _cropped(board: Board, squares: list[Square]) -> Board:
    whole = board.bounds
    if whole and max(whole.width, whole.height) <= _SHOWN_WHOLE:
        return board
    xs, ys = zip(*squares, strict=True)
    columns, rows = (range(min(each) - _AROUND, max(each) + _AROUND + 1) for each in (xs, ys))
    columns, rows = whole.clip(columns, rows) if whole else (columns, rows)
    return replace(board, bounds=Bounds(left=columns.start, top=rows.start, width=len(columns), height=len(rows)))
