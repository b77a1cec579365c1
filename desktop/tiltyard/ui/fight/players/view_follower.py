"""The part of the map that the GM is looking at, as far as it is safe to pass on."""

from PySide6.QtCore import QObject, QRectF, QTimer, Signal

from tiltyard.rules.core.display.secrecy import PlayerKnowledge
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.widgets.map import MapView


class ViewFollower(QObject):
    """Tracks the GM's view. Once that has gone to an unseen combatant, only the GM's own panning is followed."""

    changed = Signal()

    def __init__(self, controller: FightController, map: MapView) -> None:
        super().__init__(map)
        self.part: QRectF | None = None  # None while the GM has the whole map fitted
        self._controller, self._map = controller, map
        self._size, self._last = map.viewport().size(), QRectF()
        self._fight_moved = self._is_suspended = False
        self._settled = QTimer(self, singleShot=True)
        self._settled.timeout.connect(self._update)
        map.moved.connect(self._settled.start)
        controller.field_changed.connect(self._note_fight_change)

    def _note_fight_change(self) -> None:
        self._fight_moved = True
        self._is_suspended |= self._is_on_a_secret() and self._shown() != self._last
        self._settled.start()

    def _update(self) -> None:
        shown, size = self._shown(), self._map.viewport().size()
        moved, by_hand = shown != self._last, not self._fight_moved and size == self._size
        self._last, self._size, self._fight_moved = shown, size, False
        if moved:
            self._is_suspended = self._is_on_a_secret() or (self._is_suspended and not by_hand)
        if moved and not self._is_suspended:
            self.part = None if self._map.fitting else shown
            self.changed.emit()

    def _shown(self) -> QRectF:
        return self._map.shown

    def _is_on_a_secret(self) -> bool:
        in_hand = filter(None, (self._controller.acting, *self._controller.selection))
        return not all(map(PlayerKnowledge(self._controller.fight).see, in_hand))
