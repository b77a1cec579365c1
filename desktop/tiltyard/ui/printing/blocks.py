"""What cards and encounter pages both have: figures, boxes to tick, and lines under side headings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from tiltyard.services.printing import Fact, Track
from tiltyard.ui.printing.strips import INK, MUTED, Strip, beside, gap, rule
from tiltyard.ui.printing.text import CENTRE, LABEL, SMALL, Style, paragraph, run_in, text

BOX, PITCH, GROUP_GAP = 8.0, 9.4, 3.0  # a box's side, from one to the next, and the further space after every fifth
BOX_LINE = 11.5
MAX_BOXES = 100  # beyond this, a number is quicker to keep
TRACK_LABEL = replace(SMALL, color=INK, leading=BOX_LINE)


def figure(value: str, style: Style, width: float) -> list[Strip]:
    """Set a value such as "margin +3", so that the number stands out and the words do not."""
    return paragraph(_figure_runs(value, style), width, CENTRE)


def figure_width(value: str, style: Style) -> float:
    return sum(look.width(words) for words, look in _figure_runs(value, style))


def facts(lines: Sequence[Fact], style: Style, width: float, gutter: float) -> list[Strip]:
    """Set lines of facts, with each heading in the gutter."""
    strips = []
    label = replace(LABEL, size=style.size - 1, leading=style.leading)
    for heading, group in groupby(lines, key=lambda fact: fact.heading):
        indent = gutter if heading else 0
        body = [line for fact in group for line in run_in(fact.name, fact.text, style, width - indent)]
        strips += [gap(style.size / 4), *beside((0, text(heading, label, gutter - 3)), (indent, body))]
    return strips


def track(shown: Track, width: float, gutter: float) -> list[Strip]:
    """Set a track's label beside its boxes to tick."""
    count = "" if shown.boxes in (None, 1) else f"\N{NO-BREAK SPACE}{shown.boxes}"
    runs = [(shown.label, TRACK_LABEL), (count, replace(TRACK_LABEL, bold=True))]
    gutter = max(gutter, min(width / 2, sum(style.width(words) for words, style in runs) + 5))
    return beside((0, paragraph(runs, gutter - 2)), (gutter, _boxes(shown, width - gutter)))


def _figure_runs(value: str, style: Style) -> list[tuple[str, Style]]:
    words, space, number = value.rpartition(" ")
    if not number.lstrip("+−").isdecimal():
        return [(value, style)]
    return [(words + space, SMALL), (number, style)]


def _boxes(shown: Track, width: float) -> list[Strip]:
    if shown.boxes is None or shown.boxes > MAX_BOXES:
        spent = text(f"{shown.ticked} marked", TRACK_LABEL, width) if shown.ticked else [gap(BOX_LINE)]
        return [*spent, rule(width - 8, MUTED)]
    across = 5 * max(1, int((width + GROUP_GAP + PITCH - BOX) / (5 * PITCH + GROUP_GAP)))
    return [
        Strip(BOX_LINE, partial(_draw_boxes, min(across, shown.boxes - first), shown.ticked - first))
        for first in range(0, shown.boxes, across)
    ]


def _draw_boxes(count: int, ticked: int, painter: QPainter) -> None:
    painter.setPen(QPen(QColor(INK), 0.5))
    for index in range(count):
        box = QRectF(index * PITCH + index // 5 * GROUP_GAP, 2, BOX, BOX)
        painter.drawRoundedRect(box, 1, 1)
        if index < ticked:
            cross = box.adjusted(1.3, 1.3, -1.3, -1.3)
            painter.drawLine(QLineF(cross.topLeft(), cross.bottomRight()))
            painter.drawLine(QLineF(cross.topRight(), cross.bottomLeft()))
