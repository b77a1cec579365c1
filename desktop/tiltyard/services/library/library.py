"""An open library."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, closing, suppress
from typing import Self
from uuid import uuid4

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.schema.catalog import CREATURES, Figure
from tiltyard.rules.registry import System
from tiltyard.services.library.backups import Backups, Inspect
from tiltyard.services.library.creatures import Creatures
from tiltyard.services.library.derived import Derived
from tiltyard.services.library.entries import Entries
from tiltyard.services.library.house_rules import HouseRules
from tiltyard.services.library.journal import Change, Journal
from tiltyard.services.library.listing import Listing
from tiltyard.services.library.settings import Images, Settings
from tiltyard.services.progress import ignore_progress
from tiltyard.store.database import Store
from tiltyard.store.errors import StoreError

LIBRARY_ID = "library.id"  # the setting


class Library:
    """An open library. Every write is saved at once, can be undone, and is announced to subscribers.

        with open_library(folder) as library:
            spear = library.entries.create(system, "weapons", "Spear", {"reach": 3})
            guard = library.entries.create(system, CREATURES, "Guard")
            library.creatures.update_loadout(guard.id, {"weapons": [{"weapon": spear.id}]})
            library.undo()

    `open_library` is in `services.opening`. Encounters, adventures and line-ups are in `services.encounter`.
    """

    def __init__(self, store: Store, inspect: Inspect) -> None:
        self.store = store  # for services with tables of their own: see `Store.transaction`
        self.folder = store.path.parent
        self.journal = Journal(store)
        self.entries = Entries(self.journal)
        self.settings = Settings(self.journal)
        self.images = Images(self.journal)
        self.house_rules = HouseRules(self.entries, self.settings)
        self.creatures = Creatures(self.journal, self.entries, self.house_rules)
        self.backups = Backups(store, inspect)
        self._inspect, self._closed = inspect, False

    @property
    def id(self) -> str:
        """What tells this library from the others that it trades with, wherever its folder is moved."""
        return str(self.settings.get(LIBRARY_ID, ""))

    def ensure_id(self) -> None:
        """Give it an id, unless it has one."""
        self.settings.set(LIBRARY_ID, self.id or uuid4().hex[-16:])

    def close(self) -> None:
        """Close it. If its file was lost meanwhile, what is open is first rescued, where that can be done."""
        if self._closed:
            return
        self._closed = True
        self.backups.stop()
        with closing(self.store), suppress(StoreError, OSError):
            self.store.look()
            if self.store.lost:
                self.backups.rescue()

    def check_for_damage(self) -> None:
        """Raise a StoreError if the file is lost, or if anything in it cannot be read. It reads the whole library."""
        if not self.store.read_only:
            self.store.look(closely=True)
            self.store.require_writable()
        self._inspect(self.store.path, ignore_progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        """Close it. Reading trusts the file, so a failure that is no refusal is first looked into as damage."""
        with closing(self):
            if isinstance(error, Exception) and not isinstance(error, TiltyardError) and not self._closed:
                self.check_for_damage()

    def listing(self, system: System, kind: str, *, party: bool | None = None) -> Listing:
        """Return a list for a window. Pass it each Change with `Listing.refresh`."""
        derived = Derived(self._figures, system, kind == CREATURES and not party)  # the Party lists its wounds
        return Listing(self.journal.rows, self.entries, derived, system, kind, party)

    def _figures(self, id: str) -> list[Figure]:
        creature = self.entries.find(id)
        return self.entries.figures(creature, self.house_rules.values(creature.game)) if creature else []

    def prefetch(self, game: str, kind: str) -> None:
        """Start reading the next `listing` on another thread. Not for use inside an `edit`."""
        self.journal.rows.prefetch(game, kind)

    def edit(self, label: str, merge: Hashable = None) -> AbstractContextManager[None]:
        """Make all the writes in a `with` block one transaction, one undo and one notice.

        Consecutive edits with the same `merge` become one undo.
        """
        return self.journal.edit(label, merge)

    def subscribe(self, listener: Callable[[Change], None]) -> Callable[[], None]:
        """Call `listener` after each saved write, undo and redo. Return the function that unsubscribes it."""
        return self.journal.subscribe(listener)

    @property
    def undo_label(self) -> str | None:
        """What undo would take back, such as "Delete Bandit", or None."""
        return self.journal.undo_label

    @property
    def redo_label(self) -> str | None:
        return self.journal.redo_label

    def undo(self) -> Change | None:
        return self.journal.undo()

    def redo(self) -> Change | None:
        return self.journal.redo()

    def end_merge(self) -> None:
        """End a run of edits to one field, so that the next is an undo of its own."""
        self.journal.end_merge()
