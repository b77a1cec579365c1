"""The fight on its map: tokens, where the mover can go, and the GM's hand."""

from dataclasses import replace
from functools import lru_cache, partial
from itertools import takewhile
from typing import Any

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent

from tiltyard.rules.core.combatant_edits import Put
from tiltyard.rules.core.grids import facing_toward, turned
from tiltyard.rules.core.log import listed
from tiltyard.rules.core.questions import Choice, Destination
from tiltyard.rules.core.squares import Square
from tiltyard.services.rules.history import GM
from tiltyard.ui.encounter.desk import Desk
from tiltyard.ui.encounter.field import cues
from tiltyard.ui.encounter.field.palette import Palette
from tiltyard.ui.encounter.sheet.panel import SheetPanel
from tiltyard.ui.widgets.map import MapView, Preview, Reach, Token
from tiltyard.ui.widgets.map.caption import Caption

Key = Qt.Key
_ARROWS: dict[int, str] = {
    Key.Key_Up: "n", Key.Key_Right: "e", Key.Key_Down: "s", Key.Key_Left: "w",
    Key.Key_PageUp: "ne", Key.Key_PageDown: "se", Key.Key_End: "sw", Key.Key_Home: "nw",
}  # fmt: skip


class BattleMap(MapView):
    """A click or an arrow drafts the mover's move, and a second click makes it. Any other drag is the GM's edit."""

    menu_wanted = Signal(QPoint, object)  # and the Square, if it is bare ground
    opened = Signal()
    hinted = Signal(str)  # how to use the tool in hand; nothing when it is put down

    def __init__(self, desk: Desk, sheet: SheetPanel) -> None:
        super().__init__(pictures=desk.library.images.get, grid=desk.session.system.grid)
        self._desk, self._sheet = desk, sheet
        self._choice: Choice[Any] | None = None
        self._destinations: dict[Square, Destination[Any]] = {}
        self._cursor: Square | None = None  # where the arrows have got to, if the mover cannot stop there
        self._portrait = lru_cache(maxsize=None)(desk.library.images.get)
        self._hint, self._hint_text = Caption(self.viewport()), ""
        self.hinted.connect(self._set_hint)
        self.toolbar = Palette(desk, self)
        self.toolbar.tools.taken.connect(self._take_tool)
        self.setViewportMargins(self.toolbar.sizeHint().width(), 0, 0, 0)
        self.moved.connect(self._show_hint)
        self.square_clicked.connect(self._click_square)
        self.square_double_clicked.connect(self._click_square)
        self.square_hovered.connect(self._preview)
        self.token_clicked.connect(self._click_token)
        self.token_double_clicked.connect(lambda: self.opened.emit())
        self.token_dragged.connect(self._drag)
        self.tokens_dropped.connect(self._drop)
        self.token_turned.connect(self._turn)
        self.selection_changed.connect(desk.select)
        self.menu_requested.connect(self._ask_for_menu)
        desk.selected.connect(lambda: self.set_selection(desk.selection))
        desk.moved.connect(self._refresh)
        sheet.changed.connect(self._follow_sheet)
        sheet.steered.connect(self._steer)
        self._refresh()

    def turn_by(self, notches: int) -> None:
        """The mover's drafted facing or, if others are selected, theirs."""
        desk = self._desk
        if self._destinations and desk.selection in ([], [desk.acting]):
            self._turn(desk.acting, turned(self.grid.key, self._facing(self._drafted_move()), notches))
        elif desk.selection:
            desk.edit(
                *(
                    Put(who=who, facing=turned(self.grid.key, self.tokens[who].facing, notches))
                    for who in desk.selection
                )
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Key.Key_Escape and self.brush and not self._pointer.gesture:
            self.toolbar.tools.take_up(None)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.toolbar.setGeometry(0, 0, self.viewportMargins().left(), self.height())

    def _set_hint(self, text: str) -> None:
        self._hint_text = text
        self._show_hint()

    def _show_hint(self) -> None:
        """Clicks pass through it, so that the squares beneath can be drawn on."""
        hint, room = self._hint, self.viewport().rect()
        hint.setVisible(bool(self._hint_text))
        if self._hint_text:
            text = hint.fontMetrics().elidedText(self._hint_text, Qt.TextElideMode.ElideRight, room.width() - 32)
            hint.say(text, False, self.inks)
            hint.move((room.width() - hint.width()) // 2, room.height() - hint.height() - 4)

    def _take_tool(self) -> None:
        (self if self.brush else self._sheet).setFocus()
        self.hinted.emit(self.toolbar.tools.hint)
        self._preview(None)

    def _refresh(self) -> None:
        desk, fight = self._desk, self._desk.fight
        self.set_board(fight.board)
        self.set_tokens(
            Token(
                each.id, each.name, desk.side_number(each.id) or 0, each.at, each.facing, desk.cards[each.id],
                self._portrait(each.portrait), active=each.id == desk.acting,
                leader=fight.sides[each.side].leader == each.id, hidden=each.hidden, movable=desk.live,
            )
            for each in fight.in_order()
        )  # fmt: skip
        self.set_gloom(desk.session.system.gloom(fight, fight.in_order()))
        self._show_reserves()
        self._follow_sheet()
        self.ensure_visible(desk.acting)

    def _show_reserves(self) -> None:
        """Where they would come on, unless someone stands there."""
        desk, taken = self._desk, {token.square for token in self.tokens.values()}
        reserves = [
            Token(each.id, each.name, desk.side_number(each.side) or 0, each.at, each.facing, reserve=True)
            for each in desk.fight.reserves
            if each.at and each.at not in taken
        ]
        self.set_overlay("reserves", partial(cues.paint_reserves, grid=self.grid, reserves=reserves))

    def _show_roll(self) -> None:
        squares = [self.tokens[who].square for who in takewhile(self.tokens.__contains__, self._sheet.rolling())]
        self.set_overlay("roll", partial(cues.paint_roll, grid=self.grid, squares=squares) if squares else None)

    def _follow_sheet(self) -> None:
        choice = self._sheet.decision.choice if self._desk.live else None
        if choice is not self._choice:
            self._choice = choice
            self._destinations = choice.destinations() if choice else {}
            self.set_reachable({at: Reach(bool(to.engages), bool(to.rears)) for at, to in self._destinations.items()})
        self._cursor = None
        self.set_targets(self._sheet.targets())
        self._show_roll()
        self._preview(None)

    def _mover_at(self) -> Square:
        at: Square = self._desk.fight.combatants[self._desk.acting].at
        return at

    def _drafted_move(self) -> Any:
        """The proposal if it is a move, else staying put."""
        proposal = self._sheet.decision.proposal
        stay = self._destinations[self._mover_at()].answer
        can_stop = not proposal.path or proposal.path[-1] in self._destinations  # not so, if it points through a door
        return proposal if can_stop and (proposal.path or proposal.face) else stay

    def _end(self, move: Any) -> Square:
        end: Square = move.path[-1] if move.path else self._mover_at()
        return end

    def _facing(self, move: Any) -> str:
        if move.face or not move.path:
            return str(move.face or self._desk.fight.combatants[self._desk.acting].facing)
        return facing_toward(self.grid.key, *(self._mover_at(), *move.path)[-2:])

    def _move_to(self, square: Square) -> Any:
        """One who Engages turns to face the enemy, unless the GM says otherwise."""
        to, combatants = self._destinations[square], self._desk.fight.combatants
        face = facing_toward(self.grid.key, square, combatants[to.engages[0]].at) if to.engages and to.turns else ""
        return replace(to.answer, face=face)

    def _preview(self, square: Square | None) -> None:
        if not self._destinations or self.brush:
            self.set_preview(None)
            return
        move = self._drafted_move()
        if square in self._destinations and square not in (self._end(move), self._mover_at()):
            move = self._move_to(square)
        to = self._destinations.get(self._end(move))
        shown = to and (move.path or move.face)
        self.set_preview(
            Preview(self._desk.acting, move.path, self._facing(move), self._caption_of(to)) if shown else None
        )

    def _caption_of(self, to: Destination[Any] | None) -> str:
        if to is None or not to.answer.path:
            return ""
        names = [self._desk.fight.name_of(who) + (" from the rear" if who in to.rears else "") for who in to.engages]
        cost = f"{to.cost}{self._desk.session.system.move_unit}"
        return " · ".join(filter(None, (cost, f"{to.verb} {listed(names)}" if names else "", to.warning)))

    def _click_square(self, square: Square) -> None:
        if square not in self._destinations:
            return
        drafted = self._drafted_move()
        if drafted.path and self._end(drafted) == square:
            self._sheet.decision.confirm()
        else:
            self._sheet.decision.draft_move(self._move_to(square))

    def _click_token(self, who: str) -> None:
        if who in self.targets:
            self._sheet.pick(who)
        elif self.tokens[who].fallen:
            self._click_square(self.tokens[who].square)

    def _steer(self, event: QKeyEvent) -> None:
        step = _ARROWS.get(event.key())
        if not (step and self._destinations):
            return
        # The arrows start from where the mover stands, not from where tactics would go.
        answer = self._desk.session.sheet.rows[0].answer
        drafted = answer is not None and answer.by == GM
        start = self._cursor or (self._end(self._drafted_move()) if drafted else self._mover_at())
        square = self.grid.step(start, step)
        if square in self._destinations:
            self._sheet.decision.draft_move(self._move_to(square))
        elif any(max(abs(square[0] - at[0]), abs(square[1] - at[1])) <= 1 for at in self._destinations):
            self._cursor = square
            facing = self.tokens[self._desk.acting].facing
            self.set_preview(Preview(self._desk.acting, (square,), facing, "Cannot stop here", refused=True))

    def _drag(self, who: str, square: Square) -> None:
        if who == self._desk.acting and square in self._destinations:
            self._preview(square)
        else:
            self.set_preview(Preview(who, (square,), self.tokens[who].facing, "Put here, outside the rules"))

    def _drop(self, squares: dict[str, Square]) -> None:
        square = squares.get(self._desk.acting)
        if len(squares) == 1 and square in self._destinations:
            if self._sheet.decision.draft_move(self._move_to(square)):
                self._sheet.decision.confirm()
            return
        # Those in front go first, so that a group can move onto squares that it is leaving.
        who, to = next(iter(squares.items()))
        way = [to[axis] - self.tokens[who].square[axis] for axis in (0, 1)]
        order = sorted(squares, key=lambda each: -(squares[each][0] * way[0] + squares[each][1] * way[1]))
        self._desk.edit(*(Put(who=each, at=squares[each]) for each in order))

    def _turn(self, who: str, facing: str) -> None:
        if who == self._desk.acting and self._destinations:
            self._sheet.decision.draft_move(replace(self._drafted_move(), face=facing))
        else:
            self._desk.edit(Put(who=who, facing=facing))

    def _ask_for_menu(self, who: str, square: Square | None, at: QPoint) -> None:
        self.menu_wanted.emit(at, None if who else square)
