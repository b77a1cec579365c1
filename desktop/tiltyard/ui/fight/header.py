"""The bar across the top of a fight: the round, the phase, and the ways to go on and back."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QToolButton

from tiltyard.rules.core.display.log import round_in_words
from tiltyard.rules.core.engine.exploring import is_exploring
from tiltyard.rules.core.engine.fight import BaseFight
from tiltyard.rules.core.schema.fields import fields_of, values_of
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.labels import ElidingLabel, label, tooltip
from tiltyard.ui.widgets.layouts import row

_NARROWEST, _ROOM_FOR_WORDS = 660, 1060
_ROOM_FOR_SCENE = 200  # the most that its caption may take from the buttons' words


class Header(QFrame):
    def __init__(self, controller: FightController, buttons: list[QToolButton | None]) -> None:
        """Make the bar. None among the buttons is a gap."""
        super().__init__()
        self._controller = controller
        self._round = label(role="title")
        self._round.setMinimumWidth(96)
        self._phases = {key: label(name) for key, name in controller.combat.phases.items()}
        line = row(self._round, on=self, margin=(12, 5, 8, 5), spacing=6)
        for place, crumb in enumerate(self._phases.values()):
            if place:
                line.addWidget(label("›", "muted"))
            crumb.setToolTip(tooltip(controller.combat.glossary.explain_phase(crumb.text())))
            line.addWidget(crumb)
        self._scene = ElidingLabel(role="caption")
        line.addSpacing(14)
        line.addWidget(self._scene, 1)
        for each in buttons:
            if each:
                line.addWidget(each)
            else:
                line.addSpacing(14)
        self._styles = {each: each.toolButtonStyle() for each in buttons if each}
        self.setMinimumWidth(_NARROWEST)  # or a long Undo would push the window off a small screen
        controller.fight_changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_buttons()

    def _fit_buttons(self) -> None:
        scene = min(self._scene.fontMetrics().horizontalAdvance(self._scene.text()), _ROOM_FOR_SCENE)
        for each, style in self._styles.items():
            each.setToolButtonStyle(
                style if self.width() - scene >= _ROOM_FOR_WORDS else Qt.ToolButtonStyle.ToolButtonIconOnly
            )

    def _refresh(self) -> None:
        fight = self._controller.fight
        self._round.setText(round_in_words(fight.round, is_exploring(fight)))
        self._scene.setText(" · ".join(_scene(fight)))
        self._fit_buttons()
        is_on = self._controller.live and not is_exploring(fight)
        for key, crumb in self._phases.items():
            now, name = key == fight.phase and is_on, self._controller.combat.phases[key]
            crumb.setText(name.upper() if now else name)
            set_role(crumb, "heading" if now else "muted")


def _scene(fight: BaseFight) -> Iterator[str]:
    """Yield what is unusual about the scene, and how many are in reserve."""
    values = values_of(fight.scene)
    for field in fields_of(type(fight.scene)):
        if values[field.name] != field.default:
            yield f"{field.label}: {field.show(values[field.name])}"
    if fight.reserves:
        yield f"{len(fight.reserves)} in reserve"
