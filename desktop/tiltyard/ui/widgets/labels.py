"""Labels and tooltips that show any text as it is, never as markup."""

from collections.abc import Callable, Iterable
from html import escape

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QToolTip, QWidget

from tiltyard.ui.icons import icon
from tiltyard.ui.theme import set_role


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setText(text)
    set_role(widget, role)
    return widget


def tooltip(text: str) -> str:
    """Escape plain text for `setToolTip`, which would otherwise guess whether it is HTML."""
    space = "pre-wrap" if len(text) > 60 else "pre"
    return "".join(f'<p style="white-space: {space}; margin: 4px 0">{escape(line)}</p>' for line in text.splitlines())


def literal(text: str) -> str:
    """Escape text for a menu, tab or button, where “&” would mark a shortcut and a tab would start a column."""
    return " ".join(text.replace("&", "&&").split())


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_sentence(text: str) -> str:
    return capital(text).rstrip(".") + "."


def titled(*parts: str) -> str:
    """Return a window's title, ending in the app's name."""
    return " – ".join((*parts, "Tiltyard"))


class ElidingLabel(QLabel):
    """A one-line label that ends in “…” when space is short, and then shows the whole text as a tooltip."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setText(text)
        set_role(self, role)

    def minimumSizeHint(self) -> QSize:
        return QSize(16, super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip() and self._shown() != self.text():
            QToolTip.showText(event.globalPos(), tooltip(self.text()), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), self._shown())

    def _shown(self) -> str:
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.contentsRect().width() + 1)


class IconLabel(QWidget):
    """An icon that follows the theme, as a pixmap in a QLabel would not."""

    def __init__(self, name: str, color: str = "muted", size: int = 16) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.set_icon(name, color)

    def set_icon(self, name: str, color: str = "muted") -> None:
        self._icon = icon(name, color)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())


def show_text(widget: QLabel, text: str) -> None:
    """Set a label's text, and hide the label while it has none."""
    widget.setText(text)
    widget.setVisible(bool(text))


Explain = Callable[[str], str]


def defined(term: str, meaning: str) -> str:
    """Return "Term: meaning", or "" if there is no meaning."""
    return f"{capital(term)}: {meaning}" if meaning else ""


def definitions(terms: Iterable[str], explain: Explain) -> list[str]:
    return [line for term in terms if (line := defined(term, explain(term)))]


def pointable(text: str, meaning: str) -> str:
    """Return the text as HTML that shows its meaning as a tooltip."""
    return f'<span title="{escape(tooltip(meaning))}">{escape(text)}</span>' if meaning else escape(text)
