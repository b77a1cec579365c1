"""A list's columns of derived numbers. Each costs a creature and all its gear, so it is worked out when first shown."""

from collections.abc import Callable, Iterable

from tiltyard.rules.core.schema.catalog import Figure
from tiltyard.rules.registry import System, find_system
from tiltyard.services.library.text import natural_key

MOST_SORTED = 1000  # sorting needs every row's, and past this the wait would show


class Derived:
    def __init__(self, figures: Callable[[str], list[Figure]], system: System, wanted: bool) -> None:
        game = find_system(system.key)
        self.labels = game.listed_figures if game and wanted else ()
        self._figures = figures
        self._known: dict[str, dict[str, str]] = {}

    def knows(self, id: str) -> bool:
        return id in self._known

    def text(self, id: str, label: str) -> str:
        if id not in self._known:
            self._known[id] = {}  # so that a damaged entry fails once, and not at every paint
            figures = self._figures(id)
            self._known[id] = {each.label: each.value for each in figures if each.label in self.labels}
        return self._known[id].get(label, "")

    def order(self, id: str, label: str) -> tuple[int, str]:
        """Return the key by which a row sorts in this column."""
        text = self.text(id, label).replace("−", "-")
        return (int(text), "") if text.lstrip("+-").isdecimal() else (0, natural_key(text))

    def forget(self, ids: Iterable[str] | None = None) -> None:
        for id in list(self._known) if ids is None else ids:
            self._known.pop(id, None)
