"""Trying one blow with the library's own entries."""

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.capabilities import HasBlowTester
from tiltyard.rules.core.display.diagrams import BlowResult
from tiltyard.rules.core.schema.fields import Field, Reference, Values, fields_of
from tiltyard.rules.registry import System
from tiltyard.services.library import Entry, Library
from tiltyard.services.library.checks import defaults


def referenced_kind(field: Field) -> str:
    """Return the kind of entry that a field refers to, if any."""
    return field.kind if isinstance(field, Reference) else ""


def fields_for(system: System, kind: str) -> list[Field]:
    """Return the fields of the game's blow tester that can take an entry of this kind."""
    fields = fields_of(system.combat.blow_setup) if isinstance(system.combat, HasBlowTester) else ()
    return [field for field in fields if referenced_kind(field) == kind]


class BlowTester:
    def __init__(self, library: Library, system: System) -> None:
        if not isinstance(system.combat, HasBlowTester):
            raise TiltyardError(f"{system.name} has no test bench")
        self._library, self._system, self._record = library, system, system.combat.blow_setup
        self._test_blow = system.combat.test_blow
        self._key = f"bench.{system.key}"
        self.fields = fields_of(self._record)
        firsts = {field.group: field for field in reversed(self.fields)}
        self.subjects = [
            field for field in firsts.values() if referenced_kind(field)
        ]  # what strikes, and what is struck

    def values(self) -> Values:
        """Return the last chosen values that are still valid. Each subject defaults to the first entry of its kind."""
        values, kept = defaults(self._record), self._library.settings.get(self._key, {})
        for field in self.fields:
            if (chosen := self._if_still_valid(field, kept)) is not None:
                values |= chosen
            elif field in self.subjects:
                values[field.name] = next(iter(self._library.entries.names(self._system, referenced_kind(field))), None)
        return values

    def choose(self, changes: Values) -> None:
        clean = self._library.entries.checked(self._system, self.fields, changes)
        self._library.settings.set(self._key, self._library.settings.get(self._key, {}) | clean)

    def with_entry(self, values: Values, entry: Entry) -> Values:
        """Return the values with `entry` under test: through subjects that use it, else in a field of its kind."""
        users, using_it = self._library.entries.used_by(entry.id), {}
        for field in self.subjects:
            if ids := [user.id for user in users if user.kind == referenced_kind(field)]:
                using_it[field.name] = values[field.name] if values[field.name] in ids else ids[0]
        place = fields_for(self._system, entry.kind)[0].name
        return values | {place: None if using_it else entry.id} | using_it

    def test_blow(self, values: Values) -> BlowResult:
        copies = self._library.entries.copies(self._record, values)
        return self._test_blow(copies, self._library.house_rules.values(self._system))

    def _if_still_valid(self, field: Field, kept: Values) -> Values | None:
        if field.name not in kept:
            return None
        try:
            return self._library.entries.checked(self._system, [field], {field.name: kept[field.name]})
        except TiltyardError:  # what it named has left the library
            return None
