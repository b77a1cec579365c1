"""Everyone in the fight, in order, at a glance."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tiltyard.rules.core.display.cards import Badge, Card
from tiltyard.rules.core.display.log import EDIT, GOOD, MINOR
from tiltyard.rules.core.wording import join_facts
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.fight.sheet.panel import SheetPanel
from tiltyard.ui.theme import colors, set_role
from tiltyard.ui.widgets.condition_icons import paint_condition
from tiltyard.ui.widgets.key_events import ENTER_KEYS
from tiltyard.ui.widgets.map import Token, emblems_of, paint_emblem
from tiltyard.ui.widgets.names import fitting_name
from tiltyard.ui.widgets.painting import (
    RIGHT,
    Items,
    cached_pixmap,
    glyph,
    health_bar,
    plate,
    width_of,
    write,
)
from tiltyard.ui.widgets.tables import Index, unbroken_runs

ROW_HEIGHT, _TIGHT_ROW = 46, 38
_LEAST_LOOK = 50  # the room after the badges that is worth writing a look in
_IN_VIEW = 12  # rows that it asks room for
_BAR, _SHORTEST_BAR = 52, 24  # the bar gives way to a long name
_BADGE_LINE, _BADGE_SIZE, _BADGE_GAP, _MOST_BADGE_LINES = 16, 12, 8, 3
_EMBLEM, _ICON, _ICON_ROOM = 32, 13, 16
_BADGE_MARGINS, _TURN_ROOM = 58, 42  # beside each line of badges, and on the first for "now" or "next"
_OUTDATED = Badge("Changed", "The library's version has changed. Right-click to take the change.", EDIT)
_HIDDEN = Badge("Hidden", "Enemy tactics ignore them until they attack.", MINOR)


class RosterRow(NamedTuple):
    id: str
    name: str
    emblem: Token
    side_name: str
    card: Card
    badges: tuple[Badge, ...]
    leader: bool
    turn: str  # "now", "next" or nothing
    look: str
    creature: str  # what an individual is


class _Members(Items[RosterRow]):
    def spoken(self, item: RosterRow) -> str:
        health = f"{item.card.gauge} {item.card.amount}"
        side = f"leader of {item.side_name}" if item.leader else item.side_name
        return ", ".join(
            filter(None, (item.name, side, health, *(badge.text for badge in item.badges), item.turn, item.look))
        )

    def explained(self, item: RosterRow) -> str:
        lines = (
            item.name,
            item.creature,
            item.look,
            item.card.gear,
            *(f"{badge.text}: {badge.help}" for badge in item.badges),
        )
        return "\n".join(filter(None, lines))


class Roster(QListView):
    opened = Signal()
    menu_requested = Signal(QPoint)

    def __init__(self, controller: FightController, sheet: SheetPanel) -> None:
        super().__init__(uniformItemSizes=True)
        self._controller, self._sheet = controller, sheet
        self._has_picked = False  # the latest press picked a target, so the rest of its click selects nobody
        self._members = _Members()
        self._syncing = False
        self._wrapped: dict[str, list[list[Badge]]] = {}  # the badges of those who need more than one line for them
        self._extra_lines = 0  # that those take in all
        self.setModel(self._members)
        self.setItemDelegate(_Painter(self._members, self))
        self.setAccessibleName("Combatants")
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click must not take the keys away from the dice
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        set_role(self, "bare")
        self.customContextMenuRequested.connect(lambda at: self.menu_requested.emit(self.mapToGlobal(at)))
        self.doubleClicked.connect(lambda: self.opened.emit())
        self.selectionModel().selectionChanged.connect(self._report_selection)
        controller.field_changed.connect(self.refresh)
        controller.selected.connect(self._follow_selection)
        self.refresh()

    def refresh(self) -> None:
        controller, fight = self._controller, self._controller.fight
        coming = [who for who in controller.combat.still_to_act(fight) if who != controller.acting and controller.live]
        turns = dict.fromkeys(coming[:1], "next") | {controller.acting: "now"}
        self._syncing = True
        if len(fight.order) != len(self._members.items):
            self.updateGeometry()
        emblems = emblems_of(
            (each.id, each.name, controller.side_number(each.id) or 0, controller.cards[each.id])
            for each in fight.in_order()
        )
        self._show([self._member(who, emblems[who], turns.get(who, "")) for who in fight.order])
        self._wrap_badges()
        self._show_selection()
        if controller.acting in fight.combatants:
            self.scrollTo(self._members.index(fight.order.index(controller.acting)))

    @property
    def row_height(self) -> int:
        """Return the height of a row, which is less if that saves scrolling."""
        each = (self.viewport().height() - self._extra_lines * _BADGE_LINE) // max(1, len(self._members.items))
        return each if _TIGHT_ROW <= each < ROW_HEIGHT else ROW_HEIGHT

    def badge_lines(self, member: RosterRow) -> list[list[Badge]]:
        return self._wrapped.get(member.id) or [list(member.badges)]

    def sizeHint(self) -> QSize:
        return QSize(200, _TIGHT_ROW * min(len(self._members.items), _IN_VIEW) + 2 * self.frameWidth())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._wrap_badges()
        self.scheduleDelayedItemsLayout()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index, tool = self.indexAt(event.position().toPoint()), self._sheet.cover
        who = self._members.items[index.row()].id if index.isValid() else ""
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._has_picked = bool(is_plain and tool and who in self._sheet.targets())
        if self._has_picked:
            self._sheet.pick(who)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self._has_picked and event.buttons()):
            super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.opened.emit()
        else:
            super().keyPressEvent(event)
            event.setAccepted(event.key() != Qt.Key.Key_Escape)

    def _show(self, members: list[RosterRow]) -> None:
        """Repaint only the rows that differ. Told of any change, a list repaints all, but a screen reader must hear."""
        before = self._members.items
        if len(members) != len(before) or self.hasFocus():
            self._members.show(members)
            return
        self._members.items = members
        first, last = (self.indexAt(QPoint(0, y)).row() for y in (0, self.viewport().height()))
        for place in range(max(first, 0), len(members) if last < 0 else last + 1):
            if members[place] != before[place]:
                self.update(self._members.index(place))

    def _member(self, who: str, emblem: Token, turn: str) -> RosterRow:
        fight, card = self._controller.fight, self._controller.cards[who]
        combatant = fight.combatants[who]
        over = (Badge(f"→ {fight.name_of(card.arrow)}", "Has the upper hand over them.", GOOD),) if card.arrow else ()
        badges = (*card.badges, *over, *[_HIDDEN] * combatant.hidden, *[_OUTDATED] * (who in self._controller.updates))
        leader = fight.sides[combatant.side].leader == who
        creature = combatant.source.creature_name if combatant.source else ""
        return RosterRow(
            who,
            combatant.name,
            emblem,
            fight.name_of(combatant.side),
            card,
            badges,
            leader,
            turn,
            combatant.look,
            creature,
        )

    def _wrap_badges(self) -> None:
        """Give more lines to whoever has more badges than fit on one."""
        font, room = self.font(), self.viewport().width() - _BADGE_MARGINS
        font.setPixelSize(_BADGE_SIZE)
        wrap = cache(partial(_wrap, metrics=QFontMetrics(font), room=room))  # many in a crowd have the same badges
        before = {who: len(lines) for who, lines in self._wrapped.items()}
        crowded = (each for each in self._members.items if len(each.badges) > 1)
        self._wrapped = {each.id: lines for each in crowded if len(lines := wrap(each.badges)) > 1}
        self._extra_lines = sum(len(lines) - 1 for lines in self._wrapped.values())
        if before != {who: len(lines) for who, lines in self._wrapped.items()}:
            self.setUniformItemSizes(not self._wrapped)
            self.doItemsLayout()

    def _show_selection(self) -> None:
        self._syncing = True
        chosen, wanted = QItemSelection(), set(self._controller.selection)
        for first, last in unbroken_runs(at for at, each in enumerate(self._members.items) if each.id in wanted):
            chosen.select(self._members.index(first), self._members.index(last))
        self.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._syncing = False

    def _follow_selection(self) -> None:
        if self._chosen() != self._controller.selection:
            self._show_selection()
            for index in self.selectedIndexes()[:1]:
                self.scrollTo(index)

    def _chosen(self) -> list[str]:
        return [self._members.items[index.row()].id for index in self.selectedIndexes()]

    def _report_selection(self) -> None:
        if not self._syncing:
            self._controller.select(self._chosen())


def _wrap(badges: Sequence[Badge], metrics: QFontMetrics, room: int) -> list[list[Badge]]:
    """Return the badges in lines of this width. The last line takes all that are left."""
    lines, left = [list[Badge]()], room - _TURN_ROOM
    for badge in badges:
        width = metrics.horizontalAdvance(badge.text) + _ICON_ROOM * bool(badge.icon)
        if width >= left and lines[-1] and len(lines) < _MOST_BADGE_LINES:
            lines.append([])
            left = room
        lines[-1].append(badge)
        left -= width + _BADGE_GAP
    return lines


class _Painter(QStyledItemDelegate):
    def __init__(self, members: _Members, parent: Roster) -> None:
        super().__init__(parent)
        self._members, self._roster = members, parent

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(200, self._roster.row_height + self._extra_height(self._members.items[index.row()]))

    def _extra_height(self, member: RosterRow) -> int:
        return _BADGE_LINE * (len(self._roster.badge_lines(member)) - 1)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        member, size = self._members.items[index.row()], option.rect.size()
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        paint = partial(self._paint_row, QRect(QPoint(), size).adjusted(4, 1, -4, -1), member, chosen, focused)
        picture = cached_pixmap((member, chosen, focused), size, self._roster.devicePixelRatioF(), paint)
        painter.drawPixmap(option.rect.topLeft(), picture)

    def _paint_row(self, box: QRect, member: RosterRow, chosen: bool, focused: bool, painter: QPainter) -> None:
        palette = colors()
        edge = palette.accent if member.turn == "now" else palette.mark if chosen else palette.border
        plate(painter, box, palette.selection if chosen else palette.surface, edge)
        if focused:
            plate(painter, box.adjusted(1, 1, -1, -1), None, palette.text, radius=5)
        box = box.adjusted(0, 0, 0, -self._extra_height(member))
        middle = box.center().y()
        paint_emblem(painter, QRectF(box.left() + 4, middle + 1 - _EMBLEM / 2, _EMBLEM, _EMBLEM), member.emblem)
        words = box.adjusted(_EMBLEM + 10, 0, -8, 0)
        self._paint_name(painter, QRect(words.left(), middle - 18, words.width(), 20), member)
        self._paint_badges(
            painter, QRect(words.left(), middle + (box.height() > _TIGHT_ROW), words.width(), 18), member
        )

    def _paint_name(self, painter: QPainter, line: QRect, member: RosterRow) -> None:
        palette, card, middle = colors(), member.card, line.center().y() + 1
        color = palette.muted if card.is_out else palette.text
        numbers = max(32, write(painter, line, card.numbers, color, size=12, align=RIGHT) + 6)
        spare = line.width() - numbers - 7 - 16 * member.leader - width_of(painter, member.name, bold=True)
        length = max(_SHORTEST_BAR, min(_BAR, spare))
        bar = QRect(line.right() - numbers - length, middle - 3, length, 7)
        health_bar(painter, bar, card)
        room = QRect(line.left(), line.top(), bar.left() - line.left() - 6 - 16 * member.leader, line.height())
        width = write(painter, room, fitting_name(painter, member.name, room.width()), color, bold=True)
        if member.leader:
            glyph(painter, room.left() + width + 4, middle, "crown", palette.muted, 13)

    def _paint_badges(self, painter: QPainter, line: QRect, member: RosterRow) -> None:
        palette, whole = colors(), QRect(line)
        if member.turn:
            text = "▸ now" if member.turn == "now" else "next"
            line.setRight(
                line.right() - write(painter, line, text, palette.accent, bold=True, size=11, align=RIGHT) - 6
            )
        if not member.badges:
            write(painter, line, join_facts(member.look, member.card.gear), palette.muted, size=11)
        for badges in self._roster.badge_lines(member):
            for badge in badges:
                if badge.icon and line.width() > _ICON_ROOM:
                    paint_condition(painter, QRectF(line.left(), line.center().y() - 5, _ICON, _ICON), badge)
                    line.setLeft(line.left() + _ICON_ROOM)
                width = write(painter, line, badge.text, palette.tone(badge.tone), size=_BADGE_SIZE)
                line.setLeft(line.left() + width + _BADGE_GAP)
            if badges and badges[-1] == member.badges[-1] and line.width() > _LEAST_LOOK:
                write(painter, line, member.look, palette.muted, size=11)
            whole.translate(0, _BADGE_LINE)
            line = QRect(whole)
