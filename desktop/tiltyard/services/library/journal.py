"""The one path for every write: a transaction, an undo label and a change notice."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from tiltyard.services.library.entry import FIGHTS, Entry, from_row, to_row
from tiltyard.services.library.links import targets
from tiltyard.services.progress import Progress, ignore_progress
from tiltyard.store.database import Store
from tiltyard.store.parts import PART
from tiltyard.store.records import EntryRow, StoredFight
from tiltyard.store.rows import Rows

MOST_UNDOS = 500
T = TypeVar("T")

Snapshot = Any  # an entry's row, a setting's JSON or a whole fight; None where there is none
Key = tuple[str, str]  # a table, and the id or key of a row in it
_ENTRY, _SETTING, _FIGHT = "entry", "setting", "fight"


@dataclass(frozen=True)
class Change:
    """What a write, an undo or a redo touched. Variants and users of these entries may now read differently too."""

    label: str
    ids: frozenset[str] = frozenset()  # entries and fights made, changed, deleted or gone
    kinds: frozenset[str] = frozenset()  # their kinds
    settings: frozenset[str] = frozenset()
    rows: dict[str, EntryRow | None] = field(default_factory=dict, compare=False)  # of those entries, as they now are


@dataclass
class _UndoStep:
    label: str
    merge: Hashable
    before: dict[Key, Snapshot] = field(default_factory=dict)
    after: dict[Key, Snapshot] = field(default_factory=dict)

    def merge_writes(self, writes: Iterable[tuple[Key, Snapshot, Snapshot]]) -> None:
        for key, before, after in writes:
            self.after[key] = after
            if self.before.setdefault(key, before) == after:
                del self.before[key], self.after[key]

    def change(self, backward: bool = False, spared: Iterable[str] = ()) -> Change:
        rows = _in_table(_ENTRY, self.before if backward else self.after)
        fights, settings = _in_table(_FIGHT, self.after).keys() - spared, _in_table(_SETTING, self.after)
        other = self.after if backward else self.before
        kinds = {(row or other[_ENTRY, id]).kind for id, row in rows.items()} | ({FIGHTS} if fights else set())
        return Change(self.label, frozenset([*rows, *fights]), frozenset(kinds), frozenset(settings), rows)


def _in_table(table: str, snapshots: dict[Key, Snapshot]) -> dict[str, Snapshot]:
    return {key: snapshot for (held_in, key), snapshot in snapshots.items() if held_in == table}


class Journal:
    """The library's writes and their undo. It keeps each row as it was and as it became, so one undo serves all."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.rows = Rows(store)
        self._undo_stack: list[_UndoStep] = []
        self._redo_stack: list[_UndoStep] = []
        self._writes: list[tuple[Key, Snapshot, Snapshot]] = []
        self._depth = 0
        self._progress: Progress = ignore_progress
        self._listeners: list[Callable[[Change], None]] = []
        self._announcing: list[Change] = []

    @contextmanager
    def edit(self, label: str, merge: Hashable = None) -> Iterator[None]:
        mark, step = len(self._writes), _UndoStep(label, merge)
        self._depth += 1
        try:
            with self.store.transaction():
                yield
                if self._depth == 1:
                    step.merge_writes(self.counted(self._writes, "Saving"))
        except BaseException:
            del self._writes[mark:]
            raise
        finally:
            self._depth -= 1
        if not self._depth:
            self._finish(step)

    @contextmanager
    def reporting_to(self, progress: Progress) -> Iterator[None]:
        """Report the progress of any edit, undo or redo of many entries in the block. Cancelling rolls it back."""
        before, self._progress = self._progress, progress
        try:
            yield
        finally:
            self._progress = before

    def report(self, doing: str, done: int = 0, total: int = 0) -> None:
        """Report the progress of an edit that is being prepared."""
        self._progress(doing, done, total)

    def counted(self, items: Collection[T], doing: str) -> Iterator[T]:
        """Yield the items, with reports of progress if they are many."""
        for done, item in enumerate(items):
            if done and done % PART == 0:
                self._progress(doing, done, len(items))
            yield item

    def put(self, label: str, entries: Iterable[Entry], merge: Hashable = None) -> None:
        """Write entries, in their stored form and already checked."""
        with self.edit(label, merge):
            latest = {entry.id: entry for entry in entries}
            links = [(each.id, target) for each in self.counted(latest.values(), "Linking") for target in targets(each)]
            self._write({each.id: to_row(each) for each in self.counted(latest.values(), "Preparing")}, links)

    def remove(self, label: str, ids: Iterable[str]) -> None:
        with self.edit(label):
            self._write(dict.fromkeys(ids), [])

    def put_settings(self, label: str, values: Mapping[str, str | None]) -> None:
        with self.edit(label):
            written = self.counted(values.items(), "Preparing")
            self._writes += [((_SETTING, key), self.rows.setting(key), value) for key, value in written]
            self.rows.write_settings(values)

    def put_fight(self, label: str, fight: StoredFight, progress: Progress = ignore_progress) -> None:
        """Write a whole fight, as an import brings it. Playing one has an undo of its own."""
        with self.edit(label):
            id, rows = fight.heading.id, self.store.fights
            self._writes.append(((_FIGHT, id), rows.read(id), fight))
            rows.replace(id, fight, partial(progress, "Saving the fight"))

    @property
    def undo_label(self) -> str | None:
        return self._undo_stack[-1].label if self._undo_stack else None

    @property
    def next_undo(self) -> Change | None:
        """What an undo would touch."""
        return self._undo_stack[-1].change(backward=True) if self._undo_stack else None

    @property
    def redo_label(self) -> str | None:
        return self._redo_stack[-1].label if self._redo_stack else None

    def undo(self) -> Change | None:
        return self._apply_step(self._undo_stack, self._redo_stack, backward=True) if self._undo_stack else None

    def redo(self) -> Change | None:
        return self._apply_step(self._redo_stack, self._undo_stack, backward=False) if self._redo_stack else None

    def end_merge(self) -> None:
        if self._undo_stack:
            self._undo_stack[-1].merge = None

    def forget(self) -> None:
        self._undo_stack.clear()
        self._redo_stack.clear()

    def subscribe(self, listener: Callable[[Change], None]) -> Callable[[], None]:
        def unsubscribe() -> None:
            if listener in self._listeners:
                self._listeners.remove(listener)

        self._listeners.append(listener)
        return unsubscribe

    def announce(self, change: Change) -> None:
        for earlier in self._announcing:  # one of its listeners has written, and the rest must not take stale rows
            earlier.rows.update({id: row for id, row in change.rows.items() if id in earlier.rows})
        self._announcing.append(change)
        try:
            for listener in list(self._listeners):
                if listener in self._listeners:  # an earlier one may have closed its window
                    listener(change)
        finally:
            self._announcing.pop()

    def _write(self, rows: dict[str, EntryRow | None], links: list[tuple[str, str]]) -> None:
        writes = [((_ENTRY, id), self.rows.entry(id), row) for id, row in self.counted(rows.items(), "Preparing")]
        self._writes += writes
        if any(before for _, before, _ in writes):
            self.rows.write(rows, links, partial(self._progress, "Saving"))
        else:
            self.rows.add(filter(None, rows.values()), links)

    def _finish(self, step: _UndoStep) -> None:
        writes, self._writes = self._writes, []
        if not step.after:
            return
        self._redo_stack.clear()
        if step.merge is not None and self._undo_stack and self._undo_stack[-1].merge == step.merge:
            self._undo_stack[-1].merge_writes(writes)
            if not self._undo_stack[-1].after:
                self._undo_stack.pop()
        else:
            self.end_merge()
            self._undo_stack = [*self._undo_stack[1 - MOST_UNDOS :], step]
        self.announce(step.change())

    def _apply_step(self, source: list[_UndoStep], destination: list[_UndoStep], backward: bool) -> Change:
        step = source[-1]
        leaving, snapshots = (step.after, step.before) if backward else (step.before, step.after)
        rows, fights = _in_table(_ENTRY, snapshots), _in_table(_FIGHT, snapshots)
        restored = self.counted(rows.items(), "Linking")
        links = [(id, target) for id, row in restored if row for target in targets(from_row(row))]
        with self.store.transaction():
            self.rows.write(rows, links, partial(self._progress, "Saving"))
            self.rows.write_settings(_in_table(_SETTING, snapshots))
            unplayed = self._unplayed(_in_table(_FIGHT, leaving))
            for id in unplayed:
                self.store.fights.replace(id, fights[id])
        leaving.update({(_FIGHT, id): fight for id, fight in unplayed.items()})  # with any dice typed since
        self.end_merge()
        destination.append(source.pop())
        change = step.change(backward, spared=fights.keys() - unplayed.keys())
        self.announce(change)
        return change

    def _unplayed(self, left: dict[str, Snapshot]) -> dict[str, Snapshot]:
        """Return these fights as they now are, without any played on since: that is the GM's own work."""
        present = {id: self.store.fights.read(id) for id in left}
        played = {id: fight and fight.heading.played for id, fight in left.items()}
        return {id: fight for id, fight in present.items() if (fight and fight.heading.played) == played[id]}
