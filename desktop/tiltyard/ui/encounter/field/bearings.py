"""A fight without a map, and the GM's hand in it."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent

from tiltyard.ui.encounter.desk import Desk
from tiltyard.ui.encounter.sheet.panel import SheetPanel
from tiltyard.ui.widgets.relations import Chip, RelationsView


class BearingsView(RelationsView):
    menu_wanted = Signal(QPoint, object)
    opened = Signal()

    def __init__(self, desk: Desk, sheet: SheetPanel) -> None:
        super().__init__(desk.session.system.link_help)
        self._desk, self._sheet = desk, sheet
        for signal in (desk.moved, desk.selected, sheet.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        desk, fight, targets = self._desk, self._desk.fight, self._sheet.targets()
        rows = desk.session.sheet.rows if desk.live else []
        acting = desk.acting or (rows[0].question.who if len(rows) == 1 else next(iter(self._sheet.rolling()), ""))
        chips = [
            Chip(
                each.id, each.name, desk.side_number(each.id) or 0, fight.name_of(each.side), card,
                "" if card.reading else str(card.health),
                active=each.id == acting, selected=each.id in desk.selection, target=each.id in targets,
            )
            for each in fight.in_order()
            if (card := desk.cards[each.id]).pose != "gone"
        ]  # fmt: skip
        self.show_relations(chips, desk.session.system.links(fight), desk.session.system.lanes)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        who, by_left = self.chip_at(event.position().toPoint()), event.button() == Qt.MouseButton.LeftButton
        if by_left and who in self._sheet.targets():
            self._sheet.pick(who)
            return
        keeps = event.modifiers() & Qt.KeyboardModifier.ControlModifier or (not by_left and who in self._desk.selection)
        self._desk.select(list(dict.fromkeys(self._desk.selection * bool(keeps) + [who] * bool(who))))
        self.thread_to = (who, event.position().toPoint()) if who and by_left and self._desk.live else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.thread_to:
            self.thread_to = (self.thread_to[0], event.position().toPoint())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        thread, self.thread_to = self.thread_to, None
        other, shift = self.chip_at(event.position().toPoint()), event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        self.update()
        system, fight, edit = self._desk.session.system, self._desk.fight, None
        if thread and system.lanes:
            lane = self.lane_at(event.position().toPoint())
            edit = system.to_lane(fight, thread[0], lane) if lane != self._desk.cards[thread[0]].lane else None
        elif thread and other not in ("", thread[0]):
            edit = system.relink(fight, thread[0], other, bool(shift))
        if edit:
            self._desk.edit(edit)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.chip_at(event.position().toPoint()):
            self.opened.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos(), None)
