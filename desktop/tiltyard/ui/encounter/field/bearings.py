"""A fight without a map: the sides in columns, with a line between each pair who are Engaged."""

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from tiltyard.rules.core.combatant_edits import Engage
from tiltyard.ui.encounter.desk import Desk
from tiltyard.ui.encounter.painting import CENTRE, RIGHT, health_bar, plate, side_mark, write
from tiltyard.ui.encounter.sheet.panel import SheetPanel
from tiltyard.ui.theme import colors

_TOP, _PITCH, _HEIGHT, _WIDEST = 74, 52, 42, 190
_HOW = "Drag from one to another to Engage or part them. With Shift, the first is at the other's rear."


class BearingsView(QWidget):
    menu_wanted = Signal(QPoint, object)
    opened = Signal()

    def __init__(self, desk: Desk, sheet: SheetPanel) -> None:
        super().__init__()
        self._desk, self._sheet = desk, sheet
        self._places: dict[str, tuple[int, int]] = {}
        self._columns: list[str] = []
        self._drag: tuple[str, QPoint] | None = None
        self.setAccessibleName("Who is Engaged with whom")
        desk.moved.connect(self._arrange)
        desk.selected.connect(self.update)
        sheet.changed.connect(self.update)
        self._arrange()

    def box_of(self, who: str) -> QRect:
        column, line = self._places[who]
        return self._cell(column, _TOP + line * _PITCH, _HEIGHT)

    def _cell(self, column: int, top: int, height: int) -> QRect:
        share = self.width() // max(1, len(self._columns))
        width = min(_WIDEST, share * 2 // 3)
        return QRect(column * share + (share - width) // 2, top, width, height)

    def _arrange(self) -> None:
        """Each melee gets lines of its own, so that its links don't cross another's."""
        fight = self._desk.fight
        present = [each for each in fight.in_order() if self._desk.cards[each.id].pose != "gone"]
        self._columns = [side for side in fight.sides if any(each.side == side for each in present)]
        melees = {each.id: [each.id] for each in present}
        for one, other in self._links():
            if melees[one] is not melees[other]:
                joined = melees[one] + melees[other]
                melees |= dict.fromkeys(joined, joined)
        groups = list({id(melee): melee for melee in melees.values() if len(melee) > 1}.values())
        groups.append([who for who, melee in melees.items() if len(melee) == 1])
        self._places, top = {}, 0
        for group in groups:
            lines = [top] * len(self._columns)
            for who in group:
                column = self._columns.index(fight.combatants[who].side)
                self._places[who] = (column, lines[column])
                lines[column] += 1
            top = max(lines, default=top)
        self.setMinimumHeight(_TOP + top * _PITCH)
        self.update()

    def _links(self) -> list[tuple[str, str]]:
        fight = self._desk.fight
        return [pair for pair in fight.bearings.engaged if all(fight.combatants[who].standing for who in pair)]

    def _at(self, point: QPoint) -> str:
        return next((who for who in self._places if self.box_of(who).contains(point)), "")

    def paintEvent(self, event: QPaintEvent) -> None:
        ink, fight = colors(), self._desk.fight
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ink.sunken)
            write(painter, QRect(12, 6, self.width() - 24, 24), _HOW, ink.muted, size=12, align=CENTRE)
            for column, side in enumerate(self._columns):
                write(painter, self._cell(column, 42, 24), fight.name_of(side), ink.text, bold=True, align=CENTRE)
            for one, other in self._links():
                self._paint_link(painter, one, other)
            if self._drag:
                painter.setPen(QPen(ink.accent, 2, Qt.PenStyle.DashLine))
                painter.drawLine(self.box_of(self._drag[0]).center(), self._drag[1])
            targets = self._sheet.targets()
            for who in self._places:
                if self.box_of(who).intersects(event.rect()):
                    self._paint_combatant(painter, who, who in targets)

    def _paint_link(self, painter: QPainter, one: str, other: str) -> None:
        ink, cards = colors(), self._desk.cards
        if cards[other].arrow == one:
            one, other = other, one
        start, end = self.box_of(one), self.box_of(other)
        way = 1 if start.left() < end.left() else -1
        line = QLineF(_edge(start, way), _edge(end, -way))
        has_arrow = cards[one].arrow == other
        color = ink.side(self._desk.side_number(one) or 0) if has_arrow else ink.muted
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(color, 3 if has_arrow else 1.5))
        painter.drawLine(QLineF(line.p1(), line.pointAt(1 - 8 * has_arrow / max(line.length(), 9))))
        if has_arrow:
            _paint_head(painter, line, color)
        for pair, share in (((one, other), 0.75), ((other, one), 0.25)):
            if pair in self._desk.fight.bearings.rear:
                tag = QRect(
                    line.pointAt(share).toPoint() - QPoint(18, 9), QPoint(18, 9) + line.pointAt(share).toPoint()
                )
                plate(painter, tag, ink.surface, ink.danger)
                write(painter, tag, "rear", ink.danger, size=11, align=CENTRE)

    def _paint_combatant(self, painter: QPainter, who: str, is_target: bool) -> None:
        desk, ink, box = self._desk, colors(), self.box_of(who)
        card, combatant = desk.cards[who], desk.fight.combatants[who]
        edge = ink.danger if is_target else ink.accent if who == desk.acting else ink.outline
        plate(painter, box, ink.selection if who in desk.selection else ink.surface, edge, 8)
        line = QRect(box.left() + 28, box.top() + 4, box.width() - 36, 20)
        side_mark(painter, box.left() + 8, line.center().y() + 1, desk.side_number(who))
        mark = "◎" if is_target else "▸" if who == desk.acting else str(card.health)
        line.setRight(
            line.right() - write(painter, line, mark, edge if edge != ink.outline else ink.muted, align=RIGHT) - 4
        )
        write(painter, line, combatant.name, ink.text if combatant.standing else ink.muted, bold=combatant.standing)
        health_bar(painter, QRect(box.left() + 8, box.bottom() - 13, box.width() - 16, 7), card)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        who = self._at(event.position().toPoint())
        if who in self._sheet.targets() and event.button() == Qt.MouseButton.LeftButton:
            self._sheet.pick(who)
            return
        adds = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        self._desk.select(list(dict.fromkeys(self._desk.selection * adds + [who] * bool(who))))
        self._drag = (who, event.position().toPoint()) if who and self._desk.live else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = (self._drag[0], event.position().toPoint())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        other = self._at(event.position().toPoint())
        if drag and other and other != drag[0]:
            linked = tuple(sorted((drag[0], other))) in self._links()
            rear = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._desk.edit(Engage(who=drag[0], target=other, how="rear" if rear else "apart" if linked else "front"))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._at(event.position().toPoint()):
            self.opened.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._drag = None
        self.menu_wanted.emit(event.globalPos(), None)


def _edge(box: QRect, way: int) -> QPointF:
    return QPointF(box.right() + 1 if way > 0 else box.left(), box.center().y())


def _paint_head(painter: QPainter, line: QLineF, color: QColor) -> None:
    barbs = [QLineF.fromPolar(13, line.angle() + 180 + spread).translated(line.p2()).p2() for spread in (-25, 25)]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawPolygon(QPolygonF([line.p2(), *barbs]))
