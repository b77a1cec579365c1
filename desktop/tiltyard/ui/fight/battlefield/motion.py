"""Motion and the camera in the GM's own picture of the fight."""

from PySide6.QtCore import QEvent, QObject, QSizeF
from PySide6.QtGui import QAction

from tiltyard.rules.core.space.squares import Square
from tiltyard.services.fight.cues import cues_of
from tiltyard.ui.fight.battlefield.battle_map import BattleMap
from tiltyard.ui.fight.battlefield.mapless_view import MaplessView
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.widgets.actions import action, toggle
from tiltyard.ui.widgets.map.framing import Viewpoint, follow_action, subjects_of
from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.map.tokens.marks import NAMES_FROM_ZOOM
from tiltyard.ui.widgets.motion.animator import Animator

_MOST_MS = 2400  # however many turns one key has played
_MOST_REVISIONS = 60
_MOST_ROWS = 34  # of squares in the pane; the GM sits nearer than the players do
_INPUT = {QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress}


class FieldMotion(QObject):
    """Plays what each input has done, and keeps the action in frame. The next key or click finishes both."""

    def __init__(self, controller: FightController, field: BattleMap | MaplessView) -> None:
        super().__init__(field)
        self._controller, self._field = controller, field
        self._map = field if isinstance(field, BattleMap) else None
        self._last = len(controller.session.revisions), controller.session.revisions[-1]
        self.animator = Animator(field)
        self.animator.timeline.finished.connect(self._stop_listening)
        self.switch = toggle(self, "&Motion", self._switch, is_on=controller.has_motion)
        self.commands: list[QAction] = [self.switch]
        if self._map:
            self.commands.insert(0, action(self, "Frame the &action", self.frame_action, "F12", "fight"))
            self._map.follow(self._direct)
        controller.field_changed.connect(self._play)
        controller.answered.connect(self.finish)

    def frame_action(self) -> None:
        if self._map:
            with self._map.gliding(self._controller.has_motion):
                self._map.follow(self._direct)

    def finish(self) -> None:
        self.animator.finish()
        if self._map:
            self._map.glide.finish()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self.finish()
        return False

    def _switch(self) -> None:
        self._controller.set_motion(self.switch.isChecked())
        self.finish()

    def _play(self) -> None:
        controller, (count, last) = self._controller, self._last
        path = controller.session.revisions
        self._last = len(path), path[-1]
        fresh = path[count:][-_MOST_REVISIONS:] if len(path) > count and path[count - 1] is last else []
        self.finish()
        if controller.has_motion:
            self.animator.play([cue for each in fresh for cue in cues_of(each, controller.combat.phrases)], _MOST_MS)
        else:
            self.animator.skip()
        if self._map and not self._map.brush:
            with self._map.gliding(controller.has_motion):
                self._map.reframe()
            self.animator.wait_for_camera()
        if self.animator.timeline.is_running:
            for each in self._listened_to():
                each.installEventFilter(self)

    def _listened_to(self) -> tuple[QObject, QObject]:
        return self._field.window(), self._map.viewport() if self._map else self._field

    def _stop_listening(self) -> None:
        for each in self._listened_to():
            each.removeEventFilter(self)

    def _direct(self, room: QSizeF, before: Viewpoint | None) -> Viewpoint:
        """Frame the action, with whoever may be picked and wherever a player could move to if the names still show."""
        assert self._map
        view, mover = self._map, self._controller.fight.combatants.get(self._controller.acting)
        also = [view.tokens[who].square for who in view.targets if who in view.tokens]
        also += view.preview.path if view.preview else ()
        known = view.map_area.adjusted(-CELL / 4, -CELL / 4, CELL / 4, CELL / 4)

        def framing(squares: list[Square]) -> Viewpoint:
            subjects = subjects_of(view.tokens.values(), view.grid_layout, known, squares)
            return follow_action(subjects, room, before, most_rows=_MOST_ROWS)

        if mover and mover.player and (wide := framing([*also, *view.reachable])).zoom >= NAMES_FROM_ZOOM:
            return wide
        return framing(also)
