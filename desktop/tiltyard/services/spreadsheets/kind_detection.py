"""Telling from a header which kind its table lists."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiltyard.rules.core.schema.catalog import Kind
from tiltyard.rules.registry import System
from tiltyard.services.spreadsheets import columns
from tiltyard.services.spreadsheets.columns import COMMON, NAME, Target, heading_key, kind_words, name_headings
from tiltyard.services.spreadsheets.tables import DataTable

# What each sign counts for, beside 1 for every column that is a field of the kind.
HEADED_BY_KIND, ASKED_FOR, HINTED = 1.5, 0.75, 0.5


class _Fit(NamedTuple):
    """How well a header fits a kind. The parts are compared in this order."""

    forced: bool
    evidence: float
    is_basic: bool
    share_of_main_fields: float


def with_detected_kind(
    system: System, table: DataTable, hints: Sequence[str], wanted: str | None, strict: bool
) -> DataTable | None:
    """Return the table as the kind that fits best, if any. `strict` is for a row that may be an entry, not a header."""
    fits = sorted(_fits(system, table, hints, wanted), key=lambda each: each[0], reverse=True)
    if not fits or (len(fits) > 1 and fits[0][0] == fits[1][0]):
        return None
    fit, best = fits[0]
    return best if (_is_plainly_a_header(best) if strict else fit.evidence) else None


def _is_plainly_a_header(table: DataTable) -> bool:
    """Return whether a row is surely a header, and not a guard tagged "NPC" with a shield called "Shield"."""
    written = [target for heading, target in zip(table.headings, table.targets, strict=True) if heading]
    return bool(_own_fields(table)) and (written[0] is NAME or 2 * sum(map(bool, written)) > len(written))


def _fits(
    system: System, table: DataTable, hints: Sequence[str], wanted: str | None
) -> Iterator[tuple[_Fit, DataTable]]:
    readings = [(kind, table.as_kind(system, kind.key)) for kind in system.catalog.kinds]
    most = max(len(_own_fields(reading)) for _, reading in readings)
    for kind, reading in readings:
        own = _own_fields(reading)
        if not reading.usable or most > 2 * (len(own) + 1):
            continue  # creatures that lack names are not a list of their weapons
        asked = kind.key == wanted
        evidence = HEADED_BY_KIND * _is_headed_by_kind(system, reading) + HINTED * _is_hinted(kind, hints)
        main = [field for field in kind.fields if field.column]
        share = sum(each.field in main for each in own) / max(len(main), 1)
        forced = asked and 2 * len(own) > most  # armor does not become weapons for sharing a Traits column
        yield _Fit(forced, len(own) + evidence + ASKED_FOR * asked, not kind.advanced, share), reading


def _own_fields(table: DataTable) -> set[Target]:
    return {each for each in table.targets if each and each not in COMMON}


def _is_headed_by_kind(system: System, table: DataTable) -> bool:
    heading = heading_key(table.headings[table.name_column])
    return name_headings(system, table.kind).get(heading) in (columns.KIND, columns.KIND_AND_NAME)


def _is_hinted(kind: Kind, hints: Sequence[str]) -> bool:
    said = {heading_key(word) for hint in hints for word in (hint, *re.split(r"[\W_]+", hint[:200]))}
    return not said.isdisjoint(kind_words(kind))
