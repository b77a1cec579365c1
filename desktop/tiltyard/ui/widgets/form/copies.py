"""Choosing something to copy, such as a weapon from the library for someone in a fight."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Signal

from tiltyard.ui.widgets.chooser import Chooser, Options

Copies = Sequence[tuple[str, Callable[[], Any]]]  # each one's label, and the function that returns its value


class CopyChooser(Chooser):
    """A drop-down that reads `copies` when it is opened, and makes only the one that is chosen."""

    copied = Signal(object)

    def __init__(self, copies: Callable[[], Copies], name: str) -> None:
        super().__init__(self._list, prompt=f"{name}…")
        self._copies = copies
        self._listed: Copies = ()
        self.setAccessibleName(name)
        self.chosen.connect(lambda place: self.copied.emit(self._listed[int(place)][1]()))

    def _list(self) -> Options:
        self._listed = self._copies()
        return {str(place): label for place, (label, _) in enumerate(self._listed)}
