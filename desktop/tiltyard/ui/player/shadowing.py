"""The part of the map that the GM is looking at, as far as it is safe to pass on."""

from PySide6.QtCore import QObject, QRectF, QTimer, Signal

from tiltyard.rules.core.onlookers import Onlookers
from tiltyard.ui.encounter.desk import Desk
from tiltyard.ui.widgets.map import MapView


class Shadow(QObject):
    """The GM's map also pans by itself, to whoever acts, seen or not. So only the GM's own pans and zooms count."""

    changed = Signal()

    def __init__(self, desk: Desk, map: MapView) -> None:
        super().__init__(map)
        self.part: QRectF | None = None  # None while the GM has the whole map fitted
        self._desk, self._map = desk, map
        self._size = map.viewport().size()
        self._by_itself = False
        self._settled = QTimer(self, singleShot=True)
        self._settled.timeout.connect(self._look)
        map.moved.connect(self._settled.start)
        desk.moved.connect(self._distrust)

    def _distrust(self) -> None:
        self._by_itself = True
        self._settled.start()

    def _look(self) -> None:
        viewport = self._map.viewport()
        by_hand = not self._by_itself and viewport.size() == self._size
        self._by_itself, self._size = False, viewport.size()
        if by_hand and not self._is_on_a_secret():
            self.part = None if self._map.fitting else self._map.mapToScene(viewport.rect()).boundingRect()
            self.changed.emit()

    def _is_on_a_secret(self) -> bool:
        in_hand = filter(None, (self._desk.acting, *self._desk.selection))
        return not all(map(Onlookers(self._desk.fight).see, in_hand))
