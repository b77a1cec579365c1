"""Tab goes through a window as it is laid out just now, whenever and in whatever order its parts were made."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from tiltyard.ui.widgets.focus import scroll_to
from tiltyard.ui.widgets.layouts import laid_out

_TAKING_TAB = (Qt.FocusPolicy.TabFocus, Qt.FocusPolicy.StrongFocus, Qt.FocusPolicy.WheelFocus)


def step_focus(window: QWidget, forward: bool) -> bool:
    """Move the focus to the next or previous widget, for a window's `focusNextPrevChild`."""
    parts, current = list(_parts(window))[:: 1 if forward else -1], window.focusWidget()
    after = parts.index(current) + 1 if current in parts else 0
    stop = next(filter(_is_stop, parts[after:] + parts[:after]), None)
    if stop:
        window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        stop.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
        scroll_to(stop)
    return stop is not None


def _is_stop(widget: QWidget) -> bool:
    return widget.focusPolicy() in _TAKING_TAB and widget.isEnabled() and not widget.focusProxy()


def _parts(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    for child in _children(widget):
        if child.isVisible() and not child.isWindow():
            yield from _parts(child)


def _children(widget: QWidget) -> list[QWidget]:
    if isinstance(widget, QTabWidget):
        # Not through its inner stack: PySide takes the pages for deleted once its wrapper of that is collected.
        return [widget.tabBar(), *filter(None, [widget.currentWidget()])]
    placed = list(laid_out(layout)) if (layout := widget.layout()) else []
    others = [each for each in widget.children() if isinstance(each, QWidget) and each not in placed]
    return placed + sorted(others, key=lambda each: (each.y(), each.x()))
