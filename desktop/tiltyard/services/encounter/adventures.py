"""Adventures: encounters in playing order."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from tiltyard.errors import TiltyardError
from tiltyard.rules.registry import System
from tiltyard.services.library import ADVENTURES, ENCOUNTERS, Entry, Library
from tiltyard.services.library.checks import checked_text
from tiltyard.services.library.documents import Adventure, adventure_of, as_values


class Adventures:
    """The editing of adventures. Name, tags, private notes, duplicate, delete and restore are in `library.entries`."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._entries = library.entries

    def create(self, system: System, name: str | None = None) -> Entry:
        return self._entries.create(system, ADVENTURES, name)

    def get(self, id: str) -> Adventure:
        return adventure_of(self._entries.stored(id, ADVENTURES))

    def encounters(self, id: str) -> list[Entry]:
        """Return the encounters in order. A deleted one is left out, and regains its place when it is restored."""
        return [entry for entry in map(self._entries.get, self.get(id).encounters) if entry.deleted is None]

    def set_read_aloud(self, id: str, text: str) -> None:
        adventure = replace(self.get(id), read_aloud=checked_text(text, "read_aloud"))
        self._save(id, adventure, "Change read-aloud text", ("read aloud", id))

    def set_encounters(self, id: str, encounters: Iterable[str], label: str = "Change encounters") -> None:
        """Replace the list of encounters, dropping repeats."""
        ids, system = list(dict.fromkeys(encounters)), self._entries.stored(id).system
        for each in ids:
            if (entry := self._entries.stored(each, ENCOUNTERS)).system != system:
                raise TiltyardError(f"{entry.name} belongs to another game")
        self._save(id, replace(self.get(id), encounters=ids), label)

    def add(self, id: str, encounter: str) -> None:
        self.set_encounters(id, [*self.get(id).encounters, encounter], f"Add {self._entries.name_of(encounter)}")

    def remove(self, id: str, encounter: str) -> None:
        kept = [each for each in self.get(id).encounters if each != encounter]
        self.set_encounters(id, kept, f"Remove {self._entries.name_of(encounter)}")

    def move(self, id: str, encounter: str, index: int) -> None:
        """Put an encounter at `index` among those that `encounters` gives."""
        ids = [each for each in self.get(id).encounters if each != encounter]
        later = [entry.id for entry in self.encounters(id) if entry.id != encounter][max(index, 0) :]
        ids.insert(ids.index(later[0]) if later else len(ids), encounter)
        self.set_encounters(id, ids, f"Move {self._entries.name_of(encounter)}")

    def _save(self, id: str, adventure: Adventure, label: str, merge: Hashable = None) -> None:
        self._library.journal.put(label, [replace(self._entries.stored(id), values=as_values(adventure))], merge)
