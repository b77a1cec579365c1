"""Combatants with no map: the sides in columns with lines between them, or everyone in lanes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil, floor, sqrt

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from tiltyard.rules.core.display.cards import Card, Link
from tiltyard.ui.theme import colors
from tiltyard.ui.widgets.painting import CENTRE, RIGHT, health_bar, plate, side_mark, write

_TOP, _PITCH, _HEIGHT, _WIDEST = 74, 56, 44, 180
_NARROWEST, _FOLD = 680, 200  # the width that it needs, and that a column needs in each fold of a crowd
_SQUARE = 3.6  # a crowd of this many lines for each fold squared fills a screen best
_NARROWEST_LANE = 120  # in less, names are only dots
_STEP = 30  # the room that a named step of a track needs
_GUTTER, _LANE_GAP = 18, 6  # a drop in the gutter is one lane beyond those shown


@dataclass(frozen=True)
class Chip:
    id: str
    name: str
    side: int  # picks a column, a color and a shape
    side_name: str
    card: Card
    note: str = ""  # beside the name, or under it where there is no bar
    active: bool = False
    selected: bool = False
    target: bool = False


class RelationsView(QWidget):
    def __init__(self, hint: str = "", fills: bool = False) -> None:
        """One that `fills` is scaled to its room. Any other asks for the height that it needs."""
        super().__init__()
        self.thread_to: tuple[str, QPoint] | None = None  # a line being drawn from a chip to a point
        self._hint, self._fills, self._height = hint, fills, _TOP
        self._chips: dict[str, Chip] = {}
        self._links: Sequence[Link] = ()
        self._places: dict[str, tuple[int, int]] = {}
        self._columns: dict[int, str] = {}
        self._lanes: Sequence[str] = ()
        self._folds, self._fold_lines = 1, 1
        self.setAccessibleName("How the combatants stand")

    def show_relations(self, chips: Sequence[Chip], links: Sequence[Link], lanes: Sequence[str] = ()) -> None:
        """`lanes` names the distances 0, 1, … lanes apart. With any, each chip stands in its card's lane."""
        self._chips = {chip.id: chip for chip in chips}
        self._links = [link for link in links if link.one in self._chips and link.other in self._chips]
        self._lanes = lanes
        lines = self._place_in_lanes() if lanes else self._place_by_side()
        self._fold(lines)
        self._height = _TOP + self._fold_lines * _PITCH
        self.setAccessibleDescription(self._in_words())
        if not self._fills:
            self.setMinimumSize(len(self._columns) * _NARROWEST_LANE if lanes else 0, self._height)
        self.update()

    def _in_words(self) -> str:
        if self._lanes:
            return "; ".join(f"{chip.name}, lane {self._places[chip.id][0] + 1}" for chip in self._chips.values())
        return "; ".join(map(self._link_in_words, self._links)) or "Nobody is in contact"

    def _link_in_words(self, link: Link) -> str:
        facts = (link.label, link.track[link.step] if link.track else "", *link.tags)
        return ", ".join(filter(None, (f"{self._chips[link.one].name} and {self._chips[link.other].name}", *facts)))

    def _fold(self, lines: int) -> None:
        """Nobody can scroll one that fills, so a crowd stands in several folds, side by side."""
        folds = round(sqrt(lines / _SQUARE / max(1, len(self._columns) / 2))) if self._fills else 1
        self._fold_lines = max(1, ceil(lines / max(folds, 1)))
        if folds > 1 and not self._lanes:
            self._fold_lines = max(self._fold_lines, *map(self._depth, self._melees()[:-1]), 1)
            while (lines := self._place_by_side(self._fold_lines)) > folds * self._fold_lines:
                self._fold_lines += 1
        self._folds = max(1, ceil(lines / self._fold_lines))

    def _depth(self, melee: list[str]) -> int:
        return max(Counter(self._chips[who].side for who in melee).values(), default=0)

    def _place_by_side(self, fold: int = 0) -> int:
        """No melee is split between folds of this many lines. Returns the number of lines."""
        self._columns = dict(sorted({chip.side: chip.side_name for chip in self._chips.values()}.items()))
        self._places, top = {}, 0
        *melees, loose = self._melees()
        for group in (*melees, loose):
            if fold and group is not loose and top % fold + self._depth(group) > fold:
                top += -top % fold
            lines = dict.fromkeys(self._columns, top)
            for who in group:
                side = self._chips[who].side
                self._places[who] = (list(self._columns).index(side), lines[side])
                lines[side] += 1
            top = max(lines.values(), default=top)
        return top

    def _place_in_lanes(self) -> int:
        """Those that are taken and all between, with spare ones beside them until every distance can be seen."""
        taken = [chip.card.lane for chip in self._chips.values()] or [0]
        spare = max(0, len(self._lanes) - (max(taken) - min(taken) + 1))
        shown = range(min(taken) - spare // 2, max(taken) + 1 + (spare + 1) // 2)
        self._columns, self._places, lines = dict.fromkeys(shown, ""), {}, dict.fromkeys(shown, 0)
        for chip in sorted(self._chips.values(), key=lambda chip: (chip.card.pose in ("down", "dead"), chip.side)):
            self._places[chip.id] = (shown.index(chip.card.lane), lines[chip.card.lane])
            lines[chip.card.lane] += 1
        return max(lines.values())

    def lane_at(self, point: QPoint) -> int:
        share = (point.x() / self._scale - _GUTTER) / (self.width() / self._scale - 2 * _GUTTER)
        return min(self._columns) + floor(share * len(self._columns))

    def _paint_lanes(self, painter: QPainter) -> None:
        """Each is headed by its distance from whoever is selected or, failing that, acting."""
        ink, depth = colors(), round(self.height() / self._scale) - 48
        origin = max(self._chips.values(), key=lambda chip: (chip.selected, chip.active))
        for column, lane in enumerate(self._columns):
            apart = min(abs(lane - origin.card.lane), len(self._lanes) - 1)
            box = self._cell(column, 34, depth).united(self._cell(column, 34, depth, self._folds - 1))
            box.adjust(-_LANE_GAP + 2, 0, _LANE_GAP - 2, 0)
            plate(painter, box, ink.sunken, ink.border if apart else ink.accent, 10)
            head = QRect(box.left() + 4, box.top() + 2, box.width() - 8, 20)
            write(painter, head, self._lanes[apart], ink.text, bold=True, align=CENTRE)
            write(painter, head.translated(0, 16), f"from {origin.name}", ink.muted, size=11, align=CENTRE)

    @property
    def _scale(self) -> float:
        needed = max(_NARROWEST, self._folds * len(self._columns) * _FOLD if self._folds > 1 else 0)
        return max(min(self.height() / (self._height + 24), self.width() / needed), 0.1) if self._fills else 1

    def box_of(self, who: str) -> QRect:
        """Before scaling."""
        column, line = self._places[who]
        fold, line = divmod(line, self._fold_lines)
        return self._cell(column, _TOP + line * _PITCH, _HEIGHT, fold)

    def chip_at(self, point: QPoint) -> str:
        return next((who for who in self._places if self.box_of(who).contains(point / self._scale)), "")

    def _melees(self) -> list[list[str]]:
        """Each gets lines of its own, so that its links don't cross another's. Those in none come last."""
        melees = {who: [who] for who in self._chips}
        for link in self._links:
            if link.binds and melees[link.one] is not melees[link.other]:
                joined = melees[link.one] + melees[link.other]
                melees |= dict.fromkeys(joined, joined)
        groups = list({id(melee): melee for melee in melees.values() if len(melee) > 1}.values())
        return [*groups, [who for who, melee in melees.items() if len(melee) == 1]]

    def _cell(self, column: int, top: int, height: int, fold: int = 0) -> QRect:
        """A lane's folds lie within it. Otherwise each fold has every side's column."""
        room, count = round(self.width() / self._scale), max(2, len(self._columns))
        if self._lanes:
            pitch = (room - 2 * _GUTTER) // count
            part = (pitch - _LANE_GAP) // self._folds
            return QRect(_GUTTER + column * pitch + fold * part + _LANE_GAP, top, part - _LANE_GAP, height)
        room //= self._folds
        width = min(_WIDEST, round(room * (0.6 if self._folds == 1 else 0.72) / count))
        margin = min(48, room // 24)
        return QRect(fold * room + margin + column * (room - 2 * margin - width) // (count - 1), top, width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = colors()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ink.sunken)
            write(painter, QRect(12, 6, self.width() - 24, 24), self._hint, ink.muted, size=12, align=CENTRE)
            painter.scale(self._scale, self._scale)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._lanes and self._chips:
                self._paint_lanes(painter)
            for fold, (column, name) in product(range(self._folds), enumerate(self._columns.values())):
                write(painter, self._cell(column, 42, 24, fold), name, ink.text, bold=True, align=CENTRE)
            for paint in (self._paint_line, self._paint_words):
                for link in self._links:
                    paint(painter, link, self._line_of(link))
            if self.thread_to:
                painter.setPen(QPen(ink.accent, 2, Qt.PenStyle.DashLine))
                painter.drawLine(self.box_of(self.thread_to[0]).center(), self.thread_to[1] / self._scale)
            for chip in self._chips.values():
                self._paint_chip(painter, chip)

    def _line_of(self, link: Link) -> QLineF:
        start, end = self.box_of(link.one), self.box_of(link.other)
        rightward = start.left() < end.left()
        return QLineF(_edge(start, rightward), _edge(end, not rightward))

    def _paint_line(self, painter: QPainter, link: Link, line: QLineF) -> None:
        ink, one, other = colors(), self._chips[link.one], self._chips[link.other]
        painter.setPen(QPen(ink.muted, 1.5, Qt.PenStyle.SolidLine if link.binds else Qt.PenStyle.DotLine))
        painter.drawLine(line)
        for start, end, way in ((one, other, line), (other, one, QLineF(line.p2(), line.p1()))):
            if start.card.arrow == end.id:
                _paint_arrow(painter, way, ink.side(start.side))

    def _paint_words(self, painter: QPainter, link: Link, line: QLineF) -> None:
        ink = colors()
        _paint_track(painter, link, line)
        above = QPointF(0, -19 * bool(link.track))
        if not link.track or painter.fontMetrics().horizontalAdvance(link.label) < line.length():
            _paint_tag(painter, line.center() + above, link.label, ink.text, ink.surface)
        for text, share in zip(link.tags, (0.2, 0.8), strict=True):
            _paint_tag(painter, line.pointAt(share) + above, text, ink.danger, ink.surface)

    def _paint_chip(self, painter: QPainter, chip: Chip) -> None:
        ink, box, out = colors(), self.box_of(chip.id), chip.card.pose in ("down", "dead", "gone")
        edge = ink.danger if chip.target else ink.accent if chip.active else ink.outline
        plate(painter, box, ink.selection if chip.selected else ink.surface, edge, 8)
        if chip.selected:
            plate(painter, box.adjusted(1, 1, -1, -1), None, ink.text, 7)
        line = QRect(box.left() + 28, box.top() + 4, box.width() - 36, 20)
        side_mark(painter, box.left() + 8, line.center().y() + 1, chip.side)
        mark = "◎" if chip.target else "▸" if chip.active else ""
        note = chip.note if chip.card.full_health else ""
        taken = write(painter, line, mark or note, edge if mark else ink.muted, size=12, align=RIGHT)
        write(painter, line.adjusted(0, 0, -taken - 4, 0), chip.name, ink.muted if out else ink.text, bold=not out)
        if chip.card.full_health:
            health_bar(painter, QRect(box.left() + 8, box.bottom() - 13, box.width() - 16, 7), chip.card)
        else:
            write(painter, line.translated(0, 17), chip.note, ink.muted, size=12)


def _edge(box: QRect, right: bool) -> QPointF:
    return QPointF(box.right() + 1 if right else box.left(), box.center().y())


def _paint_arrow(painter: QPainter, line: QLineF, color: QColor) -> None:
    painter.setPen(QPen(color, 3))
    painter.drawLine(QLineF(line.p1(), line.pointAt(1 - 8 / max(line.length(), 9))))
    barbs = [QLineF.fromPolar(13, line.angle() + 180 + spread).translated(line.p2()).p2() for spread in (-25, 25)]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawPolygon(QPolygonF([line.p2(), *barbs]))


def _paint_track(painter: QPainter, link: Link, line: QLineF) -> None:
    """Where there is no room to name every step, only the marker's is named."""
    ink, count = colors(), len(link.track)
    places = [line.pointAt(0.14 + 0.72 * (place + 0.5) / count) for place in range(count)]
    for at, text in zip(places, link.track, strict=True):
        if 0.72 * line.length() / count >= _STEP:
            _paint_tag(painter, at, text, ink.muted, ink.surface)
        else:
            plate(painter, QRect(at.toPoint() - QPoint(4, 4), at.toPoint() + QPoint(4, 4)), ink.surface, ink.mark)
    if places:
        _paint_tag(painter, places[link.step], link.track[link.step], ink.on_accent, ink.accent)


def _paint_tag(painter: QPainter, at: QPointF, text: str, color: QColor, fill: QColor) -> None:
    if text:
        box = QRect(0, 0, max(22, painter.fontMetrics().horizontalAdvance(text) + 12), 18)
        box.moveCenter(at.toPoint())
        plate(painter, box, fill, colors().outline)
        write(painter, box, text, color, size=11, align=CENTRE)
