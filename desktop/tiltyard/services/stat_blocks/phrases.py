"""What a few words of a stat block can mean: a field with its value, some gear, or the heading over a list."""

import re
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.schema.fields import (
    Field,
    Flag,
    Many,
    Number,
    Pick,
    Record,
    Reference,
    Text,
    fields_of,
    naming_reference,
)
from tiltyard.services.spreadsheets import cells, words
from tiltyard.services.spreadsheets.columns import ENTRY, LOADOUT, VALUES, Target, groups_of, target_called, targets_of
from tiltyard.services.spreadsheets.described_gear import main_number
from tiltyard.services.spreadsheets.entry_index import EntryIndex
from tiltyard.services.spreadsheets.figures import figure_called
from tiltyard.services.spreadsheets.scalars import named_field

_HEADINGS = (
    "gear",
    "equipment",
    "attacks",
    "attack",
    "carries",
    "possessions",
    "stats",
    "abilities",
    "combat",
    "armedwith",
    "wields",
    "wears",
)
_NUMBER = re.compile(r"[-+−]?\d+")
_FIGURE = re.compile(r"(\D+?):? ([-+−]?\d\S*)")
_ARTICLE = re.compile(r"(?:an?|one) ", re.IGNORECASE)
_NEW_NAME = re.compile(r"[^\W\d][^\d:]{0,40}")  # of gear that the library lacks
_MOST_WORDS_IN_A_NEW_NAME = 4


class Meaning(NamedTuple):
    target: Target
    cell: str  # as a spreadsheet would have it under that column


class Phrases:
    """Reads phrases about entries of one kind. Gear that they describe is proposed to `index`."""

    def __init__(self, index: EntryIndex, kind: str) -> None:
        self._index, self.kind = index, kind
        own = (each for each in targets_of(index.system, kind) if each.area in (VALUES, LOADOUT) and not each.part)
        self._targets = {each.field: each for each in own if not isinstance(each.field, Text)}
        self._gear = {target: link for field, target in self._targets.items() if (link := _link(field))}
        self._headings = {*_HEADINGS, *(words.word_key(each.label) for each in groups_of(index.system, kind))}
        self.field, self.gear = cache(self._field), cache(self._piece_of_gear)

    def target(self, label: str) -> Target | None:
        """Return the field that a label names, with or without its colon."""
        return target_called(self._index.system, self.kind, label) if len(label) < 80 else None

    def names_a_number(self, label: str) -> bool:
        return bool((target := self.target(label)) and isinstance(target.field, Number))

    def is_heading(self, text: str) -> bool:
        """Return whether some words only introduce a list, as "Skills" and "Gear" do."""
        target = self.target(text)
        return words.word_key(text) in self._headings or (target in self._gear and text.endswith((":", "s")))

    def takes_any_words(self, target: Target) -> bool:
        return target.area == ENTRY or isinstance(target.field, Text)

    def can_read(self, field: Field, text: str) -> bool:
        with suppress(FieldError):
            return bool(cells.read_pair(field, text, self._index) or [cells.read(field, text, self._index)])
        return False

    def skill_with(self, target: Target) -> Target | None:
        """Return the number that is written after such gear, as a Weapon skill is in "Sword 15"."""
        start = f"{self._index.system.catalog.kind(self._gear[target].kind).singular} ".lower()
        numbers = (each for field, each in self._targets.items() if isinstance(field, Number))
        return next((each for each in numbers if each.label.lower().startswith(start)), None)

    def _field(self, text: str) -> Meaning | None:
        """Return the meaning of a label with its value, of a flag or choice alone, or of a derived number."""
        first, _, rest = text.partition(" ")
        if first.lower() == "no" and (lacking := self.target(rest)) and lacking.field in self._targets:
            return Meaning(lacking, "no" if isinstance(lacking.field, Flag) else words.NONE)
        field, value = named_field(list(self._targets), text) or (None, "")
        is_a_list = isinstance(field, Many) and self._targets[field] in self._gear  # its members are read one by one
        if field and not is_a_list:
            # A number that is out of range is still meant for the field, and the import says what is wrong with it.
            if self.can_read(field, value) or (isinstance(field, Number) and _NUMBER.fullmatch(value)):
                return Meaning(self._targets[field], value)
            return None
        for field, target in self._targets.items():
            if isinstance(field, Pick) and any(key and text == label for key, label in field.options.items()):
                return Meaning(target, text)
        found = _FIGURE.fullmatch(text) if self.kind == CREATURES else None
        figure = figure_called(self._index.system, found[1]) if found else None
        return Meaning(figure, found[2]) if found and figure else None

    def _piece_of_gear(self, text: str, under: Target | None, may_be_new: bool) -> Meaning | None:
        """Return the meaning of a name from the library, or of a new name with its numbers in brackets."""
        text = text[article.end() :] if (article := _ARTICLE.match(text)) else text
        name, details = words.bracketed(text)
        counted = words.TIMES.fullmatch(name)
        name = (counted["what"] or counted["rest"]) if counted else name
        targets = sorted(self._gear, key=lambda each: each is not under)
        for target in targets:
            for known in dict.fromkeys((text, name, name.removesuffix("s"))):
                cell = text if known == text else text.replace(name, known, 1)
                if self._index.candidates(self._gear[target].kind, known) and self.can_read(target.field, cell):
                    return Meaning(target, cell)
        if not may_be_new or not _NEW_NAME.fullmatch(name) or len(name.split()) > _MOST_WORDS_IN_A_NEW_NAME:
            return None
        fitting = (each for each in targets if each is under or self._is_described_by(each, details))
        return next((Meaning(each, text) for each in fitting if self.can_read(each.field, text)), None)

    def _is_described_by(self, target: Target, details: str) -> bool:
        """Return whether details in brackets can be those of such gear. "+1" alone is a bonus, and "1" is not."""
        if naming_reference_of(target.field) or target.area != LOADOUT or not re.search(r"\d", details):
            return False
        number = main_number(self._index.system.catalog.kind(self._gear[target].kind))
        return not _NUMBER.fullmatch(details) or bool(number and number.sign != details.isdecimal())


def naming_reference_of(field: Field) -> Reference | None:
    """Return the link of a list whose members need only a name, as carried items do."""
    member = field.item if isinstance(field, Many) else field
    return naming_reference(member.record) if type(member) is Record else None


def _link(field: Field) -> Reference | None:
    """Return the reference by which a field holds entries of the library, if it does."""
    member = field.item if isinstance(field, Many) else field
    if isinstance(member, Record) and not isinstance(member, Reference):
        member = naming_reference_of(field) or fields_of(member.record)[0]
    return member if isinstance(member, Reference) else None
