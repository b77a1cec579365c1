"""The fight on its map: tokens, where the mover can go, and the GM's clicks and drags."""

from dataclasses import replace
from functools import lru_cache, partial
from itertools import takewhile
from math import dist
from typing import Any

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent

from tiltyard.rules.core.capabilities import HasMap, darkness_of
from tiltyard.rules.core.display.patrol_cards import patrol_cards
from tiltyard.rules.core.display.zone_cards import piles, zone_cards
from tiltyard.rules.core.edits.combatant_edits import PlaceCombatant
from tiltyard.rules.core.engine.improvising.zones import steps_into
from tiltyard.rules.core.engine.questions import Choice, Destination
from tiltyard.rules.core.schema.silhouettes import silhouette_of
from tiltyard.rules.core.space.board import height_in_words
from tiltyard.rules.core.space.footprints import squares_filled
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.wording import join_facts, join_names
from tiltyard.services.fight.group_moves import placements
from tiltyard.services.fight.history import GM
from tiltyard.ui.fight.battlefield import highlights
from tiltyard.ui.fight.battlefield.aiming import aim_of
from tiltyard.ui.fight.battlefield.free_walk import FreeWalk
from tiltyard.ui.fight.battlefield.toolbar import MapToolbar
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.fight.sheet.panel import SheetPanel
from tiltyard.ui.widgets.key_events import ENTER_KEYS
from tiltyard.ui.widgets.labels import elided
from tiltyard.ui.widgets.map import MapView, MovePreview, Reach, Token
from tiltyard.ui.widgets.map.caption import Caption
from tiltyard.ui.widgets.map.patrols import show_patrols

Key = Qt.Key
_ARROWS: dict[int, str] = {
    Key.Key_Up: "n", Key.Key_Right: "e", Key.Key_Down: "s", Key.Key_Left: "w",
    Key.Key_PageUp: "ne", Key.Key_PageDown: "se", Key.Key_End: "sw", Key.Key_Home: "nw",
}  # fmt: skip


class BattleMap(MapView):
    """The GM's map. A click or an arrow drafts a move, and a second click makes it. Any other drag is an edit."""

    context_menu_requested = Signal(QPoint, object)  # and the Square, if it is bare ground
    opened = Signal()
    hinted = Signal(str)  # how to use the tool in hand; nothing when it is put down

    def __init__(self, controller: FightController, sheet: SheetPanel) -> None:
        super().__init__(pictures=controller.library.images.get, grid=controller.session.system.catalog.grid)
        self._controller, self._sheet = controller, sheet
        self._choice: Choice[Any] | None = None
        self._destinations: dict[Square, Destination[Any]] = {}
        self._ends: dict[Square, Square] = {}  # the destination that a click on each square stands for
        self._cursor: Square | None = None  # where the arrows have got to, if the mover cannot stop there
        self._portrait = lru_cache(maxsize=None)(controller.library.images.get)
        self._hint, self._hint_text = Caption(self.viewport()), ""
        self._free = FreeWalk(controller, self)
        self.hinted.connect(self._set_hint)
        self.toolbar = MapToolbar(controller, self)
        self.toolbar.tools.tool_changed.connect(self._take_tool)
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
        self.selection_changed.connect(controller.select)
        self.menu_requested.connect(self._ask_for_menu)
        controller.selected.connect(lambda: self.set_selection(controller.selection))
        controller.field_changed.connect(self._refresh)
        sheet.changed.connect(self._follow_sheet)
        sheet.key_ignored.connect(self._move_by_key)
        self._refresh()

    def turn_by(self, notches: int) -> None:
        """Turn the mover's drafted facing or, if others are selected, turn them."""
        controller = self._controller
        if self._destinations and controller.selection in ([], [controller.acting]):
            self._turn(controller.acting, self.grid_layout.grid.turned(self._facing(self._drafted_move()), notches))
        elif controller.selection:
            facings = {
                who: self.grid_layout.grid.turned(self.tokens[who].facing, notches) for who in controller.selection
            }
            controller.edit(*(PlaceCombatant(who=who, facing=facing) for who, facing in facings.items()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Key.Key_Escape and self.brush and not self._pointer.gesture:
            self.toolbar.tools.select_tool(None)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.toolbar.setGeometry(0, 0, self.viewportMargins().left(), self.height())

    def _set_hint(self, text: str) -> None:
        self._hint_text = text
        self._show_hint()

    def _show_hint(self) -> None:
        """Place the tool's hint over the map. Clicks pass through it, to the squares beneath."""
        hint, room = self._hint, self.viewport().rect()
        hint.setVisible(bool(self._hint_text))
        if self._hint_text:
            text = elided(self._hint_text, hint.fontMetrics(), room.width() - 32)
            hint.set_message(text, False, self.colors)
            hint.move((room.width() - hint.width()) // 2, room.height() - hint.height() - 4)

    def _take_tool(self) -> None:
        (self if self.brush else self._sheet).setFocus()
        self.hinted.emit(self.toolbar.tools.hint)
        self._preview(None)

    def _refresh(self) -> None:
        controller, fight = self._controller, self._controller.fight
        self.set_board(fight.map)
        self.set_tokens(
            Token(
                each.id, each.name, controller.side_number(each.id) or 0, each.square, each.facing,
                controller.cards[each.id],
                self._portrait(each.portrait), active=each.id == controller.acting,
                leader=fight.sides[each.side].leader == each.id, hidden=each.hidden, movable=controller.live,
                size=each.size, rides=each.rides, carried_by=each.carried_by,
            )
            for each in fight.in_order()
        )  # fmt: skip
        self.set_darkness(darkness_of(controller.combat, fight, fight.in_order()))
        self.set_zones(zone_cards(controller.session.system.catalog.zone, fight))
        self.set_piles(piles(fight.ground))
        show_patrols(self, [each for each in patrol_cards(fight) if each.is_walked])
        self._show_reserves()
        self._follow_sheet()
        self.ensure_visible(controller.acting)

    def _show_reserves(self) -> None:
        """Draw the reserves where they would come on, unless someone stands there."""
        controller, taken = self._controller, {square for token in self.tokens.values() for square in token.squares}
        reserves = [
            Token(
                each.id, each.name, controller.side_number(each.side) or 0, each.square, each.facing, reserve=True,
                figure=silhouette_of(each), size=each.size, rides=each.rides,
            )
            for each in sorted(controller.fight.reserves, key=lambda each: bool(each.rides))
            if each.at and taken.isdisjoint(each.footprint.squares)
        ]  # fmt: skip
        draw = partial(highlights.paint_reserves, grid=self.grid_layout, reserves=reserves)
        self.set_overlay("reserves", draw if reserves else None)

    def _show_roll(self) -> None:
        tokens = [self.tokens[who] for who in takewhile(self.tokens.__contains__, self._sheet.rolling())]
        self.set_underlay(
            "roll", partial(highlights.paint_roll, grid=self.grid_layout, tokens=tokens) if tokens else None
        )

    def _follow_sheet(self) -> None:
        choice = self._sheet.decision.choice if self._controller.live and not self._sheet.cover else None
        can_move = (
            self._controller.acting in self.tokens and not self._sheet.decision.is_aiming
        )  # the sheet hears first
        if (mover := choice if can_move else None) is not self._choice:
            self._choice = mover
            self._destinations = mover.destinations() if mover else {}
            self._ends = self._ends_by_square()
            reached = {square: self._destinations[end] for square, end in self._ends.items()}
            self.set_reachable({at: Reach(bool(to.engages), bool(to.rears)) for at, to in reached.items()})
        self._cursor = None
        self.set_targets(self._sheet.targets() if self._sheet.cover or not self._sheet.decision.is_aiming else ())
        self._show_roll()
        self._preview(None)

    def _ends_by_square(self) -> dict[Square, Square]:
        """Return, for each square that the mover could cover, the nearest destination from which they would."""
        size = self.tokens[self._controller.acting].size if self._destinations else 1
        ends = (
            sorted(self._destinations, key=lambda end: -dist(end, self._mover_at())) if size > 1 else self._destinations
        )
        return {square: end for end in ends for square in squares_filled(end, size)}

    def _mover_at(self) -> Square:
        return self._controller.fight.combatants[self._controller.acting].square

    def _drafted_move(self) -> Any:
        """Return the proposal if it is a move, or else the answer that stays put."""
        proposal = self._sheet.decision.proposal
        stay = replace(self._destinations[self._mover_at()].answer, face="")
        can_stop = not proposal.path or proposal.path[-1] in self._destinations  # not so, if it points through a door
        return proposal if can_stop and (proposal.path or proposal.face) else stay

    def _end(self, move: Any) -> Square:
        end: Square = move.path[-1] if move.path else self._mover_at()
        return end

    def _facing(self, move: Any) -> str:
        mover = self._controller.fight.combatants[self._controller.acting]
        return move.face or self.grid_layout.grid.facing_after(mover.square, mover.facing, move.path)

    def _preview(self, square: Square | None, end: Square | None = None) -> None:
        """Show what a click on a square would do or, in a drag, what stopping at `end` would."""
        is_shown = self._controller.live and not (self.brush or self._sheet.cover)
        self.set_aiming(aim_of(self._controller, self._sheet.decision, square) if is_shown else None)
        if not self._destinations or self.brush:
            self.set_preview(self._free.preview(square) if is_shown and self._free.is_on else None)
            return
        move = self._drafted_move()
        end = end or (square and self._ends.get(square))
        if end and end not in (self._end(move), self._mover_at()):
            move = self._destinations[end].answer
        to = self._destinations.get(self._end(move))
        shown = to and (move.path or move.face)
        self.set_preview(
            MovePreview(self._controller.acting, move.path, self._facing(move), self._caption_of(to, move))
            if shown
            else None
        )

    def _caption_of(self, to: Destination[Any] | None, move: Any) -> str:
        if to is None or not to.answer.path:
            return ""
        names = [
            self._controller.fight.name_of(who) + (" from the rear" if who in to.rears else "") for who in to.engages
        ]
        combat = self._controller.combat
        turns = self._facing(move) != self._facing(replace(move, face=""))
        cost = f"{to.cost + to.turning * turns}{combat.move_unit if isinstance(combat, HasMap) else ''}"
        meets = f"{to.verb} {join_names(names)}" if names else ""
        way, size = (self._mover_at(), *to.answer.path), self.tokens[self._controller.acting].size
        harmful = (zone for zone in self._controller.fight.zones if zone.is_harmful)
        hazards = [zone.name for zone in harmful if steps_into(zone, way, size)]
        height = height_in_words(abs(to.rise), self.is_metric)
        climb = f"climbs {height}" if to.rise > 0 else f"goes down {height}" if to.rise else ""
        enters = f"enters {join_names(hazards)}" if hazards else ""
        return join_facts(cost, climb, meets, enters, to.warning)

    def _click_square(self, square: Square) -> None:
        if self.is_aiming:
            if self._sheet.decision.aim(square):
                self._sheet.decision.confirm()
            else:
                self._preview(square)
            return
        if self._free.is_on and not self._sheet.cover:
            self._free.click(square)
            return
        if (end := self._ends.get(square)) is None:
            return
        drafted = self._drafted_move()
        if drafted.path and self._end(drafted) == end:
            self._sheet.decision.confirm()
        else:
            self._sheet.decision.draft_move(self._destinations[end].answer)

    def _click_token(self, who: str) -> None:
        if who in self.targets:
            self._sheet.pick(who)
        elif self.tokens[who].fallen and not self.tokens[who].beneath:
            self._click_square(self.hovered if self.hovered in self.tokens[who].squares else self.tokens[who].square)

    def _move_by_key(self, event: QKeyEvent) -> None:
        step = _ARROWS.get(event.key())
        if step and self.aiming and self.is_aiming:
            square = self.grid_layout.step(self.aiming.at or self._mover_at(), step)
            if self.board.holds(square):
                self._sheet.decision.aim(square)
            return
        if step and self._free.is_on:
            self._free.step(step)
            return
        if event.key() in ENTER_KEYS and self._free.is_on:
            self._free.confirm()
        if not (step and self._destinations):
            return
        # The arrows start from where the mover stands, not from where tactics would go.
        answer = self._controller.session.sheet.rows[0].answer
        drafted = answer is not None and answer.by == GM
        start = self._cursor or (self._end(self._drafted_move()) if drafted else self._mover_at())
        square = self.grid_layout.step(start, step)
        if square in self._destinations:
            self._sheet.decision.draft_move(self._destinations[square].answer)
        elif any(max(abs(square[0] - at[0]), abs(square[1] - at[1])) <= 1 for at in self._destinations):
            self._cursor = square
            facing = self.tokens[self._controller.acting].facing
            self.set_preview(MovePreview(self._controller.acting, (square,), facing, "Cannot stop here", refused=True))

    def _is_mover(self, who: str) -> bool:
        """Return whether it is this one's turn, or their rider's."""
        acting = self.tokens.get(self._controller.acting)
        return acting is not None and who in (acting.id, acting.rides)

    def _drag(self, who: str, square: Square) -> None:
        if self._is_mover(who) and square in self._destinations:
            self._preview(square, end=square)
        elif self._free.takes([who]):
            self.set_preview(self._free.preview(square, [who]))
        else:
            self.set_preview(MovePreview(who, (square,), self.tokens[who].facing, "Put here, outside the rules"))

    def _drop(self, squares: dict[str, Square]) -> None:
        square = next(iter(squares.values()))
        if all(map(self._is_mover, squares)) and square in self._destinations:
            if self._sheet.decision.draft_move(self._destinations[square].answer):
                self._sheet.decision.confirm()
        elif self._free.takes(squares):
            self._free.walk(self.hovered or next(iter(squares.values())), squares)
        else:
            self._controller.edit(*placements(self._controller.fight, squares))

    def _turn(self, who: str, facing: str) -> None:
        if self._is_mover(who) and self._destinations:
            self._sheet.decision.draft_move(replace(self._drafted_move(), face=facing))
        else:
            self._controller.edit(PlaceCombatant(who=who, facing=facing))

    def _ask_for_menu(self, who: str, square: Square | None, at: QPoint) -> None:
        self.context_menu_requested.emit(at, None if who else square)
