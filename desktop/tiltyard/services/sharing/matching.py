"""Matching each thing in a file with the library's own."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.schema.fields import Counts, Values
from tiltyard.services.encounter.numbering import numbered
from tiltyard.services.library import ENCOUNTERS, FIGHTS, Entry, Library
from tiltyard.services.library.documents import as_values, plan_of
from tiltyard.services.library.entry import from_row
from tiltyard.services.library.links import relinked
from tiltyard.services.library.text import fold
from tiltyard.services.sharing.exporting import active_checker, portable
from tiltyard.services.sharing.fight_links import relinked_fight
from tiltyard.services.sharing.identity import comparable, comparable_fight, copy_ids, copy_name, is_copy_name
from tiltyard.services.sharing.pack import Pack
from tiltyard.store.records import StoredFight

NEW, IDENTICAL, DIFFERENT = "new", "identical", "different"
MINE, THEIRS, BOTH = "mine", "theirs", "both"
CHOICES = {MINE: "Keep mine", THEIRS: "Take theirs", BOTH: "Keep both"}


@dataclass
class Item:
    """One thing in the file, and what is to become of it."""

    id: str  # in the file
    kind: str
    name: str  # in the file
    status: str
    target: str  # the id that stands for it in the library afterwards
    new_name: str  # what that is called
    theirs: Any  # the Entry or StoredFight, as it would be written
    mine: Any = None  # the one that it was matched with
    choice: str = ""  # where it is DIFFERENT
    by_name: bool = False  # `mine` shares only its name
    is_default: bool = False  # `mine` is the library's default house rules, which no import changes

    @property
    def choices(self) -> list[str]:
        return [each for each in CHOICES if self.status == DIFFERENT and not (each == THEIRS and self.is_default)]

    @property
    def adds(self) -> bool:
        return self.status == NEW or self.choice == BOTH

    @property
    def replaces(self) -> bool:
        return self.choice == THEIRS


class Comparison(NamedTuple):
    theirs: Entry  # with its references led to where their targets land
    mine: Entry | None
    alike: bool


class Matcher:
    """Matches a pack's entries in its order, so that what each one uses has already been matched."""

    def __init__(
        self, library: Library, pack: Pack, choice: Callable[[Item], str], found: dict[Hashable, Comparison]
    ) -> None:
        """Take `found`, a cache that outlives the matcher, so that only what a choice touches is compared again."""
        self._library, self._pack, self._choice, self._found = library, pack, choice, found
        self.items: dict[str, Item] = {}
        self._is_active = active_checker(library, pack.entries)  # the import restores what it holds
        self._default = library.house_rules.default(pack.system)
        self._names: dict[str, dict[str, list[str]]] = {}
        self._claimed = set(pack.entries)
        self._renamed: dict[str, str] = {}  # gear, traits and spells, by their names in the file

    def match_entry(self, entry: Entry) -> None:
        theirs, mine, alike = self._compared(entry)
        item = self.items[entry.id] = Item(entry.id, entry.kind, entry.name, NEW, entry.id, entry.name, theirs)
        if mine and alike:
            item.status, item.mine, item.target, item.new_name = IDENTICAL, mine, mine.id, mine.name
        elif mine:
            self._resolve_conflict(item, mine)
        self._claimed.update((item.target, (mine or entry).id))
        notes = item.mine.notes if item.replaces and entry.id in self._pack.without_notes else theirs.notes
        item.theirs = replace(theirs, id=item.target, name=item.new_name, notes=notes)
        if is_copy_name(item.new_name, item.name) and entry.kind not in (CREATURES, ENCOUNTERS):
            self._renamed[item.name] = item.new_name

    def match_fight(self, fight: StoredFight) -> None:
        id, name, rows = fight.heading.id, fight.heading.name, self._library.store.fights
        item = self.items[id] = Item(id, FIGHTS, name, NEW, id, name, fight)
        for place, candidate in enumerate(copy_ids(id)):
            if (mine := rows.read(candidate)) is None:
                break
            if comparable_fight(mine) == comparable_fight(fight):
                item.status, item.mine, item.target, item.choice = IDENTICAL, mine, candidate, ""
                return
            if place == 0:
                item.status, item.mine = DIFFERENT, mine
                item.choice = self._choice(item)
        if item.choice == BOTH:
            item.target, item.new_name = candidate, copy_name(name, place)
        relinked_copy = relinked_fight(fight, self._target)
        item.theirs = replace(relinked_copy, heading=relinked_copy.heading._replace(id=item.target, name=item.new_name))

    def _compared(self, entry: Entry) -> Comparison:
        used = [self.items[id] for id in self._pack.uses[entry.id] if id in self.items]
        counts = tuple(self._renamed.items()) if entry.now or entry.kind == ENCOUNTERS else ()
        key = (entry.id, counts, *((each.target, each.new_name) for each in used))
        if key not in self._found:
            self._found[key] = self._find(self._adapted(entry))
        return self._found[key]

    def _find(self, theirs: Entry) -> Comparison:
        same_id = self._mine(theirs.id, theirs)
        candidates = [same_id, *self._copies(theirs)] if same_id else self._same_named(theirs)
        identical = next((each for each in candidates if self._alike(each, theirs)), None)
        return Comparison(theirs, identical or next(iter(candidates), None), identical is not None)

    def _resolve_conflict(self, item: Item, mine: Entry) -> None:
        item.status, item.mine, item.by_name = DIFFERENT, mine, mine.id != item.id
        item.is_default = self._default is not None and self._default.id == mine.id
        item.choice = self._choice(item)
        if item.choice == BOTH:
            item.target = next(id for id in copy_ids(item.id) if self._is_free(id, item))
            item.new_name = self._free_name(item)
        elif item.choice == MINE or is_copy_name(mine.name, item.name):
            item.target, item.new_name = mine.id, mine.name
        else:
            item.target = mine.id
            item.new_name = item.name if fold(item.name) == fold(mine.name) else self._free_name(item)

    def _is_free(self, id: str, item: Item) -> bool:
        return item.by_name if id == item.id else not (id in self._claimed or self._library.journal.rows.entry(id))

    def _mine(self, id: str, like: Entry) -> Entry | None:
        row = self._library.journal.rows.entry(id)
        if row and (row.system, row.kind) != (like.system, like.kind):
            raise TiltyardError(f"{self._pack.name}: “{like.name}” has the id of “{row.name}”, another kind of thing")
        return portable(self._library, from_row(row), self._is_active) if row and row.deleted is None else None

    def _same_named(self, entry: Entry) -> list[Entry]:
        ids = [id for id in self._named(entry.kind).get(fold(entry.name), ()) if id not in self._claimed]
        return [mine for id in ids if (mine := self._mine(id, entry))]

    def _copies(self, entry: Entry) -> list[Entry]:
        """Return the copies of an entry that earlier imports have left."""
        ids, found = copy_ids(entry.id), []
        next(ids)
        while self._library.journal.rows.entry(id := next(ids)):
            found += [mine] if id not in self._claimed and (mine := self._mine(id, entry)) else []
        return found

    def _named(self, kind: str) -> dict[str, list[str]]:
        if kind not in self._names:
            named = self._names[kind] = {}
            for id, name in self._library.entries.names(self._pack.system, kind).items():
                named.setdefault(fold(name), []).append(id)
        return self._names[kind]

    def _free_name(self, item: Item) -> str:
        taken = self._named(item.kind)
        name = next(name for n in count() if fold(name := copy_name(item.name, n)) not in taken)
        taken[fold(name)] = []
        return name

    def _alike(self, mine: Entry, theirs: Entry) -> bool:
        by_name = mine.id != theirs.id and fold(mine.name) == fold(theirs.name)
        same_name = by_name or mine.name == theirs.name or is_copy_name(mine.name, theirs.name)
        same_notes = theirs.id in self._pack.without_notes or mine.notes == theirs.notes
        return same_name and same_notes and comparable(mine) == comparable(theirs)

    def _target(self, id: str) -> str:
        return self.items[id].target if id in self.items else id

    def _adapted(self, entry: Entry) -> Entry:
        """Return the entry with its references changed to the ids that their targets will have."""
        if entry.kind == ENCOUNTERS:
            entry = self._keeping_names(entry)
        base = entry.base and self._target(entry.base)
        return replace(relinked(entry, self._target), base=base, now=self._recounted(entry.now))

    def _keeping_names(self, encounter: Entry) -> Entry:
        """Return the encounter with “Bandit 1” still so named, though its creature becomes “Bandit (imported)”."""
        plan = plan_of(encounter)
        for row in plan.rows:
            creature = self.items.get(row.creature)
            if creature and not row.renamed and is_copy_name(creature.new_name, creature.name):
                row.name, row.renamed = numbered(creature.name, row.number), True
            row.now = self._recounted(row.now)
        return replace(encounter, values=as_values(plan))

    def _recounted(self, now: Values) -> Values:
        """Return the state with its counts of arrows and uses, which go by name, following any renamed gear."""
        if not (now and self._renamed):
            return now
        counts = [each.name for each in self._pack.system.combat.combatant.status_fields() if isinstance(each, Counts)]
        return now | {
            key: {self._renamed.get(name, name): left for name, left in now[key].items()}
            for key in counts
            if key in now
        }
