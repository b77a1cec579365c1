"""Looking through a combatant's eyes, on the GM's own map."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QBrush, QPainter

from tiltyard.rules.core.space.vision.lookout import unseen_by
from tiltyard.rules.core.wording import join_names
from tiltyard.ui.fight.battlefield.battle_map import BattleMap
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.player_screen.fog import FOG_COLOR, FogLayer
from tiltyard.ui.widgets.actions import toggle
from tiltyard.ui.widgets.labels import elided
from tiltyard.ui.widgets.map.caption import Caption
from tiltyard.ui.widgets.map.map_colors import MapColors, tint

_LONGEST_CAPTION = 320  # pixels


class SightPreview(QObject):
    """Blacks out what the selected combatants cannot see, or with none selected, whoever is acting."""

    def __init__(self, controller: FightController, map: BattleMap) -> None:
        super().__init__(map)
        self._controller, self._map = controller, map
        self.layer: FogLayer | None = None
        self.command = toggle(self, "Look through the selection's &eyes", self._refresh, "Ctrl+Shift+L", "eye")
        self.command.setIconVisibleInMenu(False)  # it would hide the tick
        self._caption = Caption(map)
        controller.field_changed.connect(self._refresh)
        controller.selected.connect(self._refresh)

    def _refresh(self) -> None:
        is_on, fight, map = self.command.isChecked(), self._controller.fight, self._map
        if not is_on and self._caption.isHidden():
            return
        chosen = [who for who in self._controller.selection or [self._controller.acting] if who in fight.combatants]
        viewers = [fight.combatants[who] for who in chosen if is_on]
        self.layer = FogLayer(unseen_by(fight, viewers), fight.map, map.grid_layout) if viewers else None
        map.set_overlay("eyes", self._paint if self.layer else None)
        words = f"As seen by {join_names([each.name for each in viewers])}" if viewers else "Select whose eyes to use"
        self._caption.set_message(elided(words, self._caption.fontMetrics(), _LONGEST_CAPTION), False, map.colors)
        self._caption.move(map.viewportMargins().left() + 8, 8)
        self._caption.setVisible(is_on)

    def _paint(self, painter: QPainter, colors: MapColors) -> None:
        if self.layer:
            self.layer.fill(painter, self._map.shown_ground(), QBrush(tint(FOG_COLOR, 0.72)))
