"""Telling which kind a table lists and which column holds the names, or that either is in doubt."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.catalog import CREATURES, STUNTS
from tiltyard.rules.core.schema.fields import Flag, Many, Number, Pick, Reference
from tiltyard.rules.registry import System
from tiltyard.services.spreadsheets import columns
from tiltyard.services.spreadsheets.columns import COMMON, GROUP, NAME, heading_key, kind_words, name_level
from tiltyard.services.spreadsheets.described_gear import main_number
from tiltyard.services.spreadsheets.scalars import is_name_of, read_flag, read_number, read_pick
from tiltyard.services.spreadsheets.tables import DataTable, Doubt

# What each sign counts for, beside 1 for every column that is a field of the kind.
HEADED_BY_KIND, ASKED_FOR, HINTED, BORROWED = 1.5, 0.75, 0.5, 0.5
LONGEST_LIKELY_NAME = 60
_SIGNS = 3  # the first parts of a fit, which the table itself gives. The rest only break ties
IN_ANY_GAME = ("size",)  # headings that say nothing of what a table lists, or for which game


class Clues(NamedTuple):
    """What is known of a table apart from its cells."""

    titles: Sequence[str] = ()  # the nearest first, down to the file's name
    wanted: str | None = None  # the kind that the GM says it lists
    alone: bool = False  # it is the file's only table, so what the GM says is about this one
    page: str = ""  # the kind on whose page it was pasted


class _Fit(NamedTuple):
    """How well a table fits a kind. The parts are compared in this order."""

    forced: bool
    evidence: float
    readable_columns: int
    is_basic: bool
    could_be_played: bool  # a stunt is nothing without its results, but a spell's effect may be left to the GM
    has_more_than_a_type: bool  # to name its rows by
    labelled_columns: int  # headed as the editor labels their fields, or by an alias


class _Reading(NamedTuple):
    fit: _Fit
    table: DataTable


def as_header(system: System, table: DataTable, clues: Clues, strict: bool) -> DataTable | None:
    """Return a row as a table's header, if it is one. `strict` is for a row that may be an entry of the table above."""
    readings = _named(_readings(system, table, clues))
    if not readings:
        return None
    fit, best = readings[0]
    if _level(system, best) == columns.TYPE and fit.evidence <= 1:
        return None
    return best if (_is_plainly_a_header(best) if strict else fit.evidence) else None


def with_detected_kind(system: System, table: DataTable, clues: Clues) -> DataTable:
    """Return the table as the kind that fits best, or with no kind and a `doubt` if others fit as well."""
    readings = _readings(system, table, clues)
    fit, best = (_named(readings) or readings)[0]
    rivals = [] if fit.forced else _rivals(system, _Reading(fit, best), readings)
    kinds = tuple(dict.fromkeys(each.kind for each in (best, *rivals)))
    if clues.wanted in kinds:
        return as_kind(system, table, clues.wanted)
    fullest = [each for each in (best, *rivals) if _is_an_export(system, each)]
    if rivals and len(fullest) == 1:
        return as_kind(system, table, fullest[0].kind)
    if rivals and _hinted(system, kinds, clues.titles) != {best.kind}:
        names = [] if best.usable and not _is_weakly_named(system, best) else _likely_names(best)
        return replace(table.read_as(system, ""), doubt=Doubt(kinds, tuple(names)))
    as_good = tuple(each.table.kind for each in _named(readings)[1:] if each.fit[:_SIGNS] == fit[:_SIGNS])
    if clues.page in as_good:
        return as_kind(system, table, clues.page)
    return replace(as_kind(system, table, best.kind), also_fits=as_good)


def with_known_names(table: DataTable, is_known: Callable[[str, str], object]) -> DataTable:
    """Return the table in doubt if it names an entry that is known only as another kind that fits it as well.

    So a Name and a Range make a list of weapons, unless one of the names is that of a spell.
    """
    names = table.sample(table.name_column) if table.also_fits and table.usable else ()
    new = [name for name in names if not is_known(table.kind, name)]
    if not (rivals := [kind for kind in table.also_fits if any(is_known(kind, name) for name in new)]):
        return table
    return replace(table, kind="", targets=(None,) * len(table.headings), doubt=Doubt((*rivals, table.kind)))


def as_kind(system: System, table: DataTable, kind: str) -> DataTable:
    """Return the table as a list of this kind, with a `doubt` if it is not clear which column holds the names."""
    table = table.read_as(system, kind)
    if kind and not table.usable:
        table = replace(table, doubt=Doubt(names=tuple(_likely_names(table))))
    elif kind and (others := _other_names(system, table)):
        table = replace(table, doubt=Doubt(names=(table.name_column, *others)))
        if _level(system, table) == columns.TYPE or _is_numbered(table):
            table = table.matched(table.name_column, None)
    return table.with_figures(system)


def _readings(system: System, table: DataTable, clues: Clues) -> list[_Reading]:
    """Return the table as each kind, the best fit first."""
    tables = {kind: table.read_as(system, kind.key) for kind in system.catalog.kinds}
    widest = max(map(_own_columns, tables.values()), key=len)
    hinted = _hinted(
        system,
        [kind.key for kind, each in tables.items() if each.usable],
        (*clues.titles, "" if widest else clues.page),
    )
    readings = []
    for kind, each in tables.items():
        own, asked = _own_columns(each), kind.key == clues.wanted
        # Armor does not become weapons for sharing a Traits column.
        forced = asked and (2 * len(own) > len(widest) or (clues.alone and bool(own - widest)))
        if forced or len(widest) <= 2 * (len(own) + 1):  # creatures that lack names are not a list of their weapons
            evidence = sum(BORROWED if _is_borrowed(system, each, at) else 1 for at in own) + ASKED_FOR * asked
            evidence += HEADED_BY_KIND * _is_headed_by_kind(system, each) + HINTED * (kind.key in hinted)
            readable = sum(_is_readable(each, at) for at in own)
            readings.append(
                _Reading(
                    _Fit(
                        forced,
                        evidence,
                        readable,
                        not kind.advanced,
                        kind.key != STUNTS or any(_lists_things(each, at) for at in own),
                        each.usable and _level(system, each) > columns.TYPE,
                        sum(_is_labelled(each, at) for at in own),
                    ),
                    each,
                )
            )
    return sorted(readings, key=lambda each: each.fit, reverse=True)


def _named(readings: list[_Reading]) -> list[_Reading]:
    """Return the readings that have a column of names, or that the GM insists on once there are rows to read."""
    return [each for each in readings if each.table.usable or (each.fit.forced and each.table.rows)]


def _rivals(system: System, best: _Reading, readings: list[_Reading]) -> list[DataTable]:
    """Return the other readings that could as well be right."""
    others = [each for each in readings if each.table is not best.table]
    rivals = [each.table for each in others if _is_a_rival(system, best, each)]
    if best.table.usable and best.table.kind != CREATURES:
        creatures = best.table.read_as(system, CREATURES)
        if _names_owners_too(system, best.table) or _has_their_figures(system, creatures, best.table):
            rivals.append(creatures)
    return rivals


def _has_their_figures(system: System, creatures: DataTable, gear: DataTable) -> bool:
    """Return whether creatures have all of some gear's columns and more, as a knight has a horse's Damage and Move."""
    own = _own_columns(gear)
    if all(gear.targets) or not creatures.usable or own <= _own_columns(creatures) or _is_headed_by_kind(system, gear):
        return False
    return own < _own_columns(creatures.with_figures(system))


def _is_a_rival(system: System, best: _Reading, other: _Reading) -> bool:
    table, own, theirs = best.table, _own_columns(best.table), _own_columns(other.table)
    if other.fit == best.fit and other.table.usable == table.usable:
        return True
    if other.table.kind == CREATURES and table.usable and other.table.usable and best.fit.evidence == len(own) == 1:
        target = other.table.targets[min(own)]
        if target and target.area == GROUP and not best.fit.is_basic:  # a stunt has a Skill, and a creature has Skills
            return True
    if not (table.usable and theirs and other.fit.is_basic):
        return False
    if other.table.kind == CREATURES and other.table.usable and _main_columns(other.table) - own:
        return best.fit.evidence - other.fit.evidence <= 1  # monsters with a Reach and a Range still have Health
    if not _is_weakly_named(system, table):
        return False
    if other.table.kind == CREATURES and len(_main_columns(other.table)) > len(own):  # Health and Melee after a Weapon
        return True
    if any(table.headings[: table.name_column]):  # as a last column headed Shield, which says what each suit has
        return len(theirs - {table.name_column}) >= len(own) + (not _likely_names(table))
    return not _is_headed_by_kind(system, table) and len(theirs - own) > 1


def _names_owners_too(system: System, table: DataTable) -> bool:
    """Return whether a table of gear has both a "Name" and a column such as "Weapon", as one of creatures would."""
    levels = {name_level(system, table.kind, text) for at, text in enumerate(table.headings) if at not in table.numeric}
    return (
        table.chosen_names is None and columns.PLAIN in levels and bool(levels & {columns.KIND, columns.KIND_AND_NAME})
    )


def _other_names(system: System, table: DataTable) -> list[int]:
    """Return the columns that could as well hold the names as the one that was picked."""
    level, names = _level(system, table), table.sample(table.name_column)
    if _is_numbered(table):
        return _likely_names(table)
    if not _is_weakly_named(system, table):
        return []
    if level > columns.TYPE and 3 * len(set(names)) <= 2 * len(names):  # what several rows have, and not what they are
        return _likely_names(table)
    is_category = heading_key(table.headings[table.name_column]) == "type" or len(set(names)) < len(names)
    return [at for at in _likely_names(table) if at < table.name_column or (level == columns.TYPE and is_category)]


def _is_numbered(table: DataTable) -> bool:
    """Return whether the names would be mere numbers, though the GM has not asked for that."""
    return table.chosen_names is None and table.name_column in table.numeric


def _likely_names(table: DataTable) -> list[int]:
    """Return the unknown columns in which most rows have a few words of their own."""
    rows = max(len(table.sample(at)) for at in range(len(table.headings)))

    def count(column: int) -> int:
        return len(
            {each for each in table.sample(column) if len(each) <= LONGEST_LIKELY_NAME and not re.search(r"\d", each)}
        )

    return [at for at, target in enumerate(table.targets) if not target and 2 * count(at) > rows]


def _level(system: System, table: DataTable) -> int:
    is_chosen = table.name_column == table.chosen_names
    return columns.PLAIN if is_chosen else name_level(system, table.kind, table.headings[table.name_column])


def _is_weakly_named(system: System, table: DataTable) -> bool:
    """Return whether the heading over the names could head something else, as "Shield" can and "NPC" cannot."""
    return _level(system, table) < (columns.KIND if table.kind == CREATURES else columns.PLAIN)


def _is_headed_by_kind(system: System, table: DataTable) -> bool:
    """Return whether the heading over the names has the kind's word. That tells nothing beside a plain "Name".

    Nor does "Item", which heads lists of any gear.
    """
    if not table.usable or name_level(system, table.kind, table.headings[table.name_column]) == columns.VAGUE:
        return False
    if table.kind != CREATURES and any(
        name_level(system, table.kind, each) == columns.PLAIN for each in table.headings
    ):
        return False
    key = heading_key(table.headings[table.name_column])
    return re.sub("(?:name|type)$", "", key) in kind_words(system.catalog.kind(table.kind))


def _is_plainly_a_header(table: DataTable) -> bool:
    """Return whether a row is surely a header, and not a guard tagged "NPC" with a shield called "Shield"."""
    written = [target for heading, target in zip(table.headings, table.targets, strict=True) if heading]
    filled = [at for at, heading in enumerate(table.headings) if heading]
    if not filled or 3 * len(filled) <= filled[-1] - filled[0]:  # an entry's row is mostly gaps, and a header is not
        return False
    return bool(_own_columns(table)) and (written[0] is NAME or 2 * sum(map(bool, written)) > len(written))


def _own_columns(table: DataTable) -> set[int]:
    """Return the first column for each of the kind's own fields."""
    firsts = {table.targets.index(each) for each in table.targets if each and each not in COMMON and each.area != GROUP}
    telling = (at for at in firsts if heading_key(table.headings[at]) not in IN_ANY_GAME)
    return {at for at in telling if not _is_a_stray_detail(table, at)}


def _is_a_stray_detail(table: DataTable, column: int) -> bool:
    """Return whether a column is a part of something that the table never mentions, as a "Size" with no "Area" is."""
    target = table.targets[column]
    if not (target and target.part) or heading_key(table.headings[column]).startswith(heading_key(target.field.label)):
        return False
    return sum(bool(each and each.field is target.field) for each in table.targets) == 1


def _main_columns(table: DataTable) -> set[int]:
    """Return the columns of the fields that the kind's list shows."""
    return {at for at, each in enumerate(table.targets) if each and each.field.column}


def _lists_things(table: DataTable, column: int) -> bool:
    target = table.targets[column]
    return target is not None and isinstance(target.field, Many)


def _is_labelled(table: DataTable, column: int) -> bool:
    """Return whether a column is headed by more than a field's stored name, as a weapon's "melee" is."""
    target, key = table.targets[column], heading_key(table.headings[column])
    return target is not None and (
        key != heading_key(target.field.name) or key in map(heading_key, (target.label, *target.field.aliases))
    )


def _is_borrowed(system: System, table: DataTable, column: int) -> bool:
    """Return whether a column of gear is headed by the gear's own number, as armor is by "AV"."""
    target, heading = table.targets[column], table.headings[column]
    if not (target and isinstance(target.field, Reference)):
        return False
    gear = system.catalog.kind(target.field.kind)
    number = main_number(gear)
    return bool(number and is_name_of(number, heading) and heading_key(heading) not in kind_words(gear))


def _is_readable(table: DataTable, column: int) -> bool:
    """Return whether most of a column's cells suit its field, so far as can be told without the library."""
    target, cells = table.targets[column], table.sample(column)
    field, good = target and (target.part or target.field), 0
    for text in cells:
        try:
            if isinstance(field, Number):
                read_number(field, text)
            elif isinstance(field, Pick):
                read_pick(field, text)
            elif isinstance(field, Flag):
                read_flag(field, text)
        except FieldError:
            continue
        good += 1
    return 2 * good >= len(cells)


def _is_an_export(system: System, table: DataTable) -> bool:
    """Return whether a header has what every export of its kind has, and a hand-made table seldom does."""
    main = {field for field in system.catalog.kind(table.kind).fields if field.column}
    is_whole = bool(main) and main <= {each.field for each in table.targets if each}
    return is_whole and {"Traits", "Tags", "Notes"} <= set(table.headings)


def _hinted(system: System, kinds: Sequence[str], titles: Sequence[str]) -> set[str]:
    """Return those of the kinds that are named by the nearest title to name any."""
    for title in titles:
        said = {heading_key(word) for word in (title, *re.split(r"[\W_]+", title[:200]))}
        if named := {kind for kind in kinds if said & kind_words(system.catalog.kind(kind))}:
            return named
    return set()
