"""A creature's loadouts as groups of columns: "Loadout", "Weapons"…, then "Loadout 2", "Loadout 2: Weapons"…"""

from dataclasses import replace
from uuid import uuid4

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.fields import Values
from tiltyard.services.library import Entry, Loadout
from tiltyard.services.library.checks import checked_name, defaults
from tiltyard.services.library.variants import whole
from tiltyard.services.spreadsheets.columns import LOADOUT, USUAL
from tiltyard.services.spreadsheets.outcomes import RowOutcome
from tiltyard.services.spreadsheets.rows import RowReader, cell
from tiltyard.services.spreadsheets.words import is_nothing, name_key


def shown_gear(stored: Entry, base: Entry | None, loadout: Loadout) -> Values:
    """Return what an export writes of a loadout: only the differences, if the base has it under the same name."""
    if base and any((each.id, each.name) == (loadout.id, loadout.name) for each in base.loadouts):
        return next((each.values for each in stored.loadouts if each.id == loadout.id), {})
    return loadout.values


class LoadoutReader:
    """Applies one row's loadout columns to a stored creature. `base` is whole."""

    def __init__(self, reader: RowReader, outcome: RowOutcome, stored: Entry, base: Entry | None, is_new: bool) -> None:
        self._reader, self._outcome, self._stored, self._base, self._is_new = reader, outcome, stored, base, is_new
        self._own = {each.id: each for each in stored.loadouts}
        self._inherited = {each.id: each for each in base.loadouts} if base else {}
        self._before = stored if is_new and not base else whole(stored, base)
        self._names = {slot: name for slot, at in sorted(reader.loadout_names.items()) if (name := cell(outcome, at))}

    def changes(self) -> Values:
        """Return the entry's `loadouts` and `usual` as the row leaves them."""
        chosen = self._chosen()
        for slot, loadout in chosen.items():
            self._fill(slot, loadout)
        if self._names and len(self._reader.loadout_names) > 1:
            self._drop_unlisted({each.id for each in chosen.values()})
        kept = tuple(own for own in self._own.values() if own != Loadout(own.id, "") or own in self._stored.loadouts)
        usual = self._usual(kept) if self._reader.has(USUAL) else self._stored.usual
        return {"loadouts": kept, "usual": usual}

    def _chosen(self) -> dict[int, Loadout]:
        """Return the loadout that each group of columns means: by name, else by place, else a new one."""
        free = list(self._before.loadouts)
        chosen: dict[int, Loadout] = {}
        for key in (str, name_key):
            for slot, name in self._names.items():
                same = [each for each in free if key(each.name) == key(name) and slot not in chosen]
                if same:
                    chosen[slot] = free.pop(free.index(same[0]))
        for slot in sorted({*self._reader.slots, *self._names} - set(chosen)):
            if loadout := self._unnamed(slot) if slot not in self._names else self._renamed(slot, free):
                chosen[slot] = loadout
        return dict(sorted(chosen.items()))

    def _unnamed(self, slot: int) -> Loadout | None:
        if slot == 0:
            return self._before.loadouts[0] if self._names else self._before.loadout()
        for column in self._reader.slots[slot]:
            if not is_nothing(cell(self._outcome, column)):
                self._outcome.reject(column, f"this gear needs a name under “Loadout {slot + 1}”")
        return None

    def _renamed(self, slot: int, free: list[Loadout]) -> Loadout | None:
        column, name = self._reader.loadout_names[slot], self._names[slot]
        try:
            name = checked_name(name)
        except FieldError as error:
            self._outcome.reject(column, error.cause)
            return None
        if list(self._names.values()).count(name) > 1:
            self._outcome.reject(column, f"two loadouts are called “{name}”")
        lists_all = self._is_new or len(self._reader.loadout_names) > 1
        there = self._before.loadouts[slot : slot + 1]
        id = there[0].id if lists_all and there and there[0] in free else uuid4().hex[:8]
        fresh = Loadout(id, name, {} if id in self._inherited else defaults(self._stored.game.catalog.loadout))
        self._own[id] = replace(self._own.get(id, fresh), name=name)
        return Loadout(id, name)

    def _fill(self, slot: int, loadout: Loadout) -> None:
        own = self._own.get(loadout.id, Loadout(loadout.id, ""))
        shown = {} if self._is_new else shown_gear(self._stored, self._base, loadout)
        given, emptied = self._reader.values(self._outcome, LOADOUT, slot, shown)
        if loadout.id in self._inherited:
            values = {name: value for name, value in own.values.items() if name not in emptied}
        else:
            blank = defaults(self._stored.game.catalog.loadout) if emptied else {}
            values = own.values | {name: blank[name] for name in emptied if name in own.values}
        self._own[own.id] = Loadout(own.id, own.name, values | given, own.dropped)

    def _drop_unlisted(self, listed: set[str]) -> None:
        """Drop the loadouts that the row does not list. Those past the table's last group are left alone."""
        for loadout in self._before.loadouts[: max(self._reader.loadout_names) + 1]:
            if loadout.id in self._inherited and loadout.id not in listed:
                self._own[loadout.id] = Loadout(loadout.id, "", dropped=True)
            elif loadout.id not in listed:
                del self._own[loadout.id]

    def _usual(self, loadouts: tuple[Loadout, ...]) -> str:
        """Return the usual loadout's id. What is stored stays, if it already means the loadout that the cell does."""
        name = self._reader.text(self._outcome, USUAL)
        if not name and not self._stored.usual:
            return ""
        now = whole(replace(self._stored, loadouts=loadouts), self._base)
        if not name:
            unchosen = replace(now, usual=self._base.usual if self._base else "").loadout()
            return self._stored.usual if unchosen.id == now.loadout().id else ""
        named = [each for each in now.loadouts if name_key(each.name) == name_key(name)]
        if not named:
            self._outcome.reject(self._reader.column(USUAL), f"it has no loadout called “{name}”")
        usual = min(named, key=lambda each: each.name != name, default=now.loadout())
        return self._stored.usual if usual.id == now.loadout().id else usual.id
