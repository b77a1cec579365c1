"""A strip of derived numbers. Each shows its meaning and its working as a tooltip."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from tiltyard.rules.core.schema.catalog import Figure
from tiltyard.rules.registry import System
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.labels import defined, label, tooltip
from tiltyard.ui.widgets.layouts import FlowLayout, column


class _Tile(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._label, self._value = label(role="caption"), label(role="subtitle")
        for each in (self._label, self._value):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column(self._label, self._value, on=self, margin=(10, 0, 10, 0), spacing=0)

    def show_figure(self, figure: Figure, meaning: str) -> None:
        self._label.setText(figure.label)
        self._value.setText(figure.value)
        explanation = "\n".join(filter(None, (defined(figure.label, meaning), figure.working)))
        self.setToolTip(tooltip(explanation))
        self.setAccessibleName(f"{figure.label} {figure.value}")
        self.setAccessibleDescription(explanation)


class FigureStrip(QFrame):
    def __init__(self, system: System) -> None:
        super().__init__()
        self._system = system
        set_role(self, "card")
        self.figures: Sequence[Figure] = ()
        self._tiles: list[_Tile] = []
        self._flow = FlowLayout(self)
        self._flow.setContentsMargins(6, 6, 6, 6)

    def set_figures(self, figures: Sequence[Figure]) -> None:
        self.figures = figures
        while len(self._tiles) < len(figures):
            self._tiles.append(_Tile())
            self._flow.addWidget(self._tiles[-1])
        for index, tile in enumerate(self._tiles):
            tile.setVisible(index < len(figures))
            if index < len(figures):
                tile.show_figure(figures[index], self._system.combat.glossary.explain(figures[index].label))
        self.setVisible(bool(figures))
