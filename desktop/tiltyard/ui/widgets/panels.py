"""An empty state, a notice bar and a fold-away section."""

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QToolButton, QWidget

from tiltyard.ui.icons import icon
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.actions import Slot, button, icon_button
from tiltyard.ui.widgets.labels import ElidingLabel, IconLabel, label, literal
from tiltyard.ui.widgets.layouts import Margin, clear, column, row
from tiltyard.ui.widgets.screen_reader import announce

Offer = tuple[str, Slot]  # a button's text, and what it does
NOTICE_SECONDS = 10  # for news that needs no answer
_MIN_WIDTH = 220
_AROUND_OFFERS = 84  # pixels that a notice's icon, margins and close button take


class EmptyState(QWidget):
    """What a pane shows while it has nothing: what belongs there, and how to begin."""

    def __init__(self, icon_name: str, title: str, text: str = "", offer: Offer | None = None) -> None:
        super().__init__()
        self.title = label(title, "subtitle", wrap=True)
        self.text = label(text, "muted", wrap=True)
        for each in (self.title, self.text):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        picture = row(None, IconLabel(icon_name, "disabled", 44), None)
        box = column(None, picture, self.title, self.text, on=self, margin=28)
        self.button = button(*offer, role="primary") if offer else None
        if self.button:
            box.addLayout(row(None, self.button, None, margin=6))
        box.addStretch(1)

    def set_text(self, title: str, text: str = "") -> None:
        self.title.setText(title)
        self.text.setText(text)


class NoticeBar(QFrame):
    """A bar for a message that interrupts nothing, with buttons to act on it. It is hidden while it has none."""

    dismissed = Signal()
    toggled = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self._icon = IconLabel("info", size=18)
        self._text = label(wrap=True)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._offers = row()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        close = icon_button("close", "Dismiss", self.dismiss)
        self._middle = row(self._text, self._offers, spacing=10)
        self._middle.setStretch(0, 1)
        row(self._icon, self._middle, close, on=self, margin=(12, 6, 6, 6), spacing=10).setStretch(1, 1)
        self.hide()

    def minimumSizeHint(self) -> QSize:
        return QSize(_MIN_WIDTH, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Put the buttons beside the text or, where that would leave it no room, beneath it. Stack them if need be."""
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        offers = [item for place in range(self._offers.count()) if (item := self._offers.itemAt(place))]
        spare = self.width() - sum(each.sizeHint().width() + self._offers.spacing() for each in offers)
        self._middle.setDirection(down if offers and spare < _MIN_WIDTH * 3 // 2 else across)
        self._offers.setDirection(down if spare < _AROUND_OFFERS else across)

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.toggled.emit(visible)

    def text(self) -> str:
        return "" if self.isHidden() else self._text.text()

    def tell(self, text: str, *offers: Offer, seconds: int = 0) -> None:
        """Show news, until it is dismissed or for some seconds."""
        self._present(text, offers, "notice", "info", "accent")
        if seconds:
            self._timer.start(seconds * 1000)

    def warn(self, text: str, *offers: Offer) -> None:
        """Show a refusal or a failure."""
        self._present(text, offers, "alert", "warning", "danger")

    def ask(self, text: str, *offers: Offer) -> None:
        """Ask a question, and take the focus so that the keyboard can answer it."""
        self._present(text, (*offers, ("Cancel", self.dismissed.emit)), "notice", "warning", "accent")
        self.findChildren(QPushButton)[-len(offers) - 1].setFocus()

    def dismiss(self) -> None:
        self.hide()
        self.dismissed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def _present(self, text: str, offers: tuple[Offer, ...], role: str, icon_name: str, color: str) -> None:
        self._timer.stop()
        set_role(self, role)
        self._icon.set_icon(icon_name, color)
        self._text.setText(text)
        self.setAccessibleName(text)
        announce(self, text)
        clear(self._offers)
        for caption, slot in offers:
            widget = button(caption, self.hide)
            widget.clicked.connect(lambda _=False, slot=slot: slot())
            self._offers.addWidget(widget)
            widget.show()
        self._arrange()
        self.show()


def padded(bar: NoticeBar, margin: Margin) -> QWidget:
    """Wrap the bar in margins that come and go with it."""
    holder = QWidget()
    holder.hide()
    row(bar, on=holder, margin=margin)
    bar.toggled.connect(holder.setVisible)
    return holder


class Fold(QWidget):
    """A heading that opens to show more. Fill `body` at once, or on the first `toggled`."""

    toggled = Signal(bool)

    def __init__(self, title: str, content: QWidget | None = None, *, is_open: bool = False) -> None:
        super().__init__()
        self.header = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.header.setCheckable(True)
        self.header.setIconSize(QSize(14, 14))
        self.header.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_role(self.header, "fold")
        self.set_title(title)
        self.summary = ElidingLabel(role="caption")
        self._holder = QWidget()
        self.body = column(*filter(None, [content]), on=self._holder, margin=(0, 2, 0, 4))
        heading = row(self.header, self.summary, spacing=4)
        heading.setStretch(1, 1)
        self.header.setFixedHeight(22)
        column(heading, self._holder, on=self, spacing=2)
        self.header.setChecked(is_open)
        self._show(is_open)
        self._opened_by_click = False
        self.header.toggled.connect(self._show)
        self.header.clicked.connect(self._note_click)

    @property
    def is_open(self) -> bool:
        return self.header.isChecked()

    def set_open(self, is_open: bool) -> None:
        self.header.setChecked(is_open)

    def suggest_open(self, is_open: bool) -> None:
        """Open or close the fold, except that one which the GM opened stays open until they close it."""
        self.set_open(is_open or self._opened_by_click)

    def set_title(self, title: str) -> None:
        self.header.setText(literal(title))

    def _note_click(self) -> None:
        self._opened_by_click = self.is_open

    def _show(self, is_open: bool) -> None:
        self.header.setIcon(icon("down" if is_open else "right", "muted"))
        self.toggled.emit(is_open)
        self._holder.setVisible(is_open)
