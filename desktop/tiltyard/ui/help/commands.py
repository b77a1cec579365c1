"""A window's commands, as its menus hold them at this moment."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from tiltyard.ui.widgets.labels import as_written


@dataclass(frozen=True)
class Command:
    action: QAction
    name: str
    menus: tuple[str, ...]  # from the menu bar down
    keys: str
    enabled: bool


def commands_of(window: QMainWindow) -> list[Command]:
    return list(_within(window.menuBar(), (), True))


def _within(holder: QWidget, menus: tuple[str, ...], enabled: bool) -> Iterator[Command]:
    for each in holder.actions():
        if each.isSeparator() or not each.isVisible():
            continue
        text, _, shown_keys = each.text().partition("\t")  # a key after a tab is read by a widget, not by the action
        name, is_open = as_written(text), enabled and each.isEnabled()
        if menu := QMenu.menuInAction(each):
            menu.aboutToShow.emit()  # some are filled only then
            yield from _within(menu, (*menus, name), is_open)
        else:
            keys = dict.fromkeys(_written(key) for key in each.shortcuts())
            yield Command(each, name, menus, shown_keys or " or ".join(list(keys)[:2]), is_open)


def _written(key: QKeySequence) -> str:
    """Return a shortcut as the manual writes it, with Enter for Return."""
    return key.toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "Enter")
