"""One light and one dark theme. Painters read `colors()`, and repaint on `theme().changed`."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from tiltyard.resources import resource_folder
from tiltyard.ui.theme.palettes import DARK, LIGHT, Colors, mix
from tiltyard.ui.theme.stylesheet import FONT_PIXELS, palette, stylesheet

MODES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_AT_ONCE = 60  # hidden widgets that are restyled before a key may be answered


class Theme(QObject):
    """Applies the light or dark colors to the application, and signals when they change."""

    changed = Signal()
    current: ClassVar["Theme | None"] = None  # cached, since painters ask for it thousands of times a second

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        Theme.current = self
        app.destroyed.connect(_forget_theme)
        self.mode = "system"
        self._unstyled: list[QWidget] = []  # hidden, and still in the last theme's colors
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._restyle_hidden)
        self.colors = self._wanted_colors()
        app.setStyle("Fusion")
        font = app.font()
        font.setPixelSize(FONT_PIXELS)
        app.setFont(font)
        self._apply()
        app.styleHints().colorSchemeChanged.connect(self._update)

    def set_mode(self, mode: str) -> None:
        """Switch to one of MODES. Anything else follows the system."""
        self.mode = mode if mode in MODES else "system"
        # This also tints the title bars, on the platforms that can.
        schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
        QApplication.styleHints().setColorScheme(schemes.get(self.mode, Qt.ColorScheme.Unknown))
        self._update()

    def _wanted_colors(self) -> Colors:
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        return DARK if self.mode == "dark" or (self.mode == "system" and system_is_dark) else LIGHT

    def _update(self) -> None:
        if self._wanted_colors() is not self.colors:
            self.colors = self._wanted_colors()
            self._apply()
            widgets = QApplication.allWidgets()
            self._unstyled = [each for each in widgets if not each.isVisible()]
            _polish(each for each in widgets if each.isVisible())
            self._later.start()
            self.changed.emit()

    def _apply(self) -> None:
        app = application()
        app.style().unpolish(app)  # or the new sheet would restyle every widget now, once for each of its ancestors
        app.setStyleSheet(stylesheet(self.colors, resource_folder("data") / "icons" / "controls"))
        app.setPalette(palette(self.colors))

    def _restyle_hidden(self) -> None:
        _polish(filter(isValid, self._unstyled[:_AT_ONCE]))
        del self._unstyled[:_AT_ONCE]
        if self._unstyled:
            self._later.start()


def _polish(widgets: Iterable[QWidget]) -> None:
    """Give widgets the style sheet's present colors. One that was never styled gets them when it is shown."""
    for widget in widgets:
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
            QWidget.update(widget)


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def theme() -> Theme:
    """Return the application's theme, applying it on the first call."""
    return Theme.current or Theme(application())


def _forget_theme() -> None:
    Theme.current = None


def colors() -> Colors:
    return theme().colors


def set_role(widget: QWidget, role: str) -> None:
    """Give a widget one of the style sheet's looks.

    Labels: title, subtitle, heading, strong, muted, caption, error, badge. Buttons: primary, quiet, danger.
    Frames: card, inset, sidebar. Views: bare, dense, navigation. Line edits: title, quiet.
    """
    restyle(widget, "role", role)


def restyle(widget: QWidget, name: str, value: str | bool) -> None:
    """Set a property that the style sheet selects on. Qt does not notice such a change by itself."""
    if (widget.property(name) or None) == (value or None):
        return
    widget.setProperty(name, value)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()
