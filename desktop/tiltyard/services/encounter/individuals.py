"""Making individuals of a creature's rows: a name, a look, a loadout, numbers of their own, and pocket loot."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from random import Random

import msgspec

from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.schema.fields import Many, Number, Values, field_of, fields_of
from tiltyard.rules.core.schema.items import ITEMS
from tiltyard.rules.core.schema.random_tables import RANDOM_TABLES, parse_table
from tiltyard.rules.core.schema.silhouettes import SILHOUETTE, silhouette_from
from tiltyard.rules.registry import System
from tiltyard.services.encounter.numbering import next_numbers, numbered
from tiltyard.services.library import Entry, Library
from tiltyard.services.library.checks import LONGEST_NAME
from tiltyard.services.library.documents import Row
from tiltyard.services.library.table_calls import lines_of
from tiltyard.services.library.text import fold
from tiltyard.services.progress import Progress, counted, ignore_progress
from tiltyard.services.random_tables import Rolled, Roller

NAME, LOOK, LOADOUT, NUMBERS, POCKETS = "name", "look", "loadout", "numbers", "pockets"
PARTS = {NAME: "Name", LOOK: "Look", LOADOUT: "Loadout", NUMBERS: "Numbers", POCKETS: "Pockets"}
TABLE_TAGS = {NAME: "names", LOOK: "looks", POCKETS: "pockets"}  # the tag that offers a table for each part
ANYONE = "anyone"  # the tag of a table for creatures that no other suits
WEIGHT = Number("Weight", 0, 99, help="How often this loadout is picked, against the others. 0 is never.")

_SOMEBODY = {"named", "boss"}  # tags
_TRIES = 30  # for a name or a look that nobody else has
_A_CROWD = 40  # in which a first name or a quirk may come twice
_LONGEST_LINE = 200  # of a look, or the name of an item
_NOTHING = ("nothing", "none", "empty", "-", "–", "—")


@dataclass
class Variety:
    """How individuals are made. The default is everything, from the tables that suit each creature."""

    parts: list[str] = field(default_factory=lambda: list(PARTS))
    tables: dict[str, dict[str, str]] = field(default_factory=dict)  # ids, by a creature's id and a part
    weights: dict[str, dict[str, int]] = field(default_factory=dict)  # by the ids of a creature and of its loadout
    is_on: bool = False  # whether the GM last had it switched on

    def weights_of(self, creature: Entry) -> dict[str, int]:
        """Return how often each loadout is picked, by id. Until they are set, the usual one counts twice."""
        given = self.weights.get(creature.id, {})
        return {each.id: given.get(each.id, 2 if each.id == creature.usual else 1) for each in creature.loadouts}


def remembered(library: Library, system: System) -> Variety:
    """Return how the GM last chose to make a game's individuals."""
    return msgspec.convert(library.settings.get(f"individuals.{system.key}", {}), Variety)


def remember(library: Library, system: System, variety: Variety) -> None:
    library.settings.set(f"individuals.{system.key}", variety)


class IndividualMaker:
    """Rolls individuals into rows, and writes nothing to the library. Make a new one after the library changes.

    IndividualMaker(library, system, Variety([NAME, LOOK]), Random(seed)).roll(foes, plan.rows)
    """

    def __init__(self, library: Library, system: System, variety: Variety, rng: Random | None = None) -> None:
        self._entries, self._system, self._variety = library.entries.remembering(), system, variety
        self._rng = rng or Random()
        self._roller = Roller(library, self._rng)
        self._creature = cache(library.entries.get)
        self._party_names = {each.name for each in library.creatures.party(system)}
        self._tables = [
            each for each in library.entries.all(system, RANDOM_TABLES) if parse_table(lines_of(each)).lines
        ]
        self._table_for = cache(lambda creature, part: self.table_for(self._creature(creature), part))

    def roll(
        self,
        rows: Iterable[Row],
        others: Iterable[Row] = (),
        parts: Iterable[str] | None = None,
        progress: Progress = ignore_progress,
    ) -> None:
        """Roll these parts of each row, or else the variety's. Names differ from the `others`' and the Party's.

        Places and Party members are passed over, and so is a part for which there is no table. Unless `parts` are
        given, so is a creature who is somebody already.
        """
        rows, wanted = list(rows), set(self._variety.parts if parts is None else parts)
        everyone = [*rows, *others]
        names, looks = {row.name for row in everyone}, {row.now.get(LOOK, "") for row in everyone}
        names |= self._party_names
        for row in counted(rows, "Rolling", progress, 10):
            if row.is_place or (creature := self._creature(row.creature)).party:
                continue
            if parts is None and (creature.keeps_wounds or _SOMEBODY.intersection(map(fold, creature.tags))):
                continue
            if LOADOUT in wanted:
                self._pick_loadout(creature, row)
            if NAME in wanted and (name := self._fresh(row, NAME, names, LONGEST_NAME - 4)):
                row.name, row.renamed = numbered(name, *next_numbers(name, 1, names)), True
                names.add(row.name)
            if LOOK in wanted and (look := self._fresh(row, LOOK, looks, _LONGEST_LINE)):
                row.now[LOOK] = look
                looks.add(look)
            if NUMBERS in wanted:
                self._vary_numbers(creature, row)
            if POCKETS in wanted and (table := self._table_for(row.creature, POCKETS)):
                self._carry(creature, row, self._loot(self._roller.roll(table.id)))
            if wanted & {NAME, LOADOUT}:
                self._keep_silhouette(creature, row)
            row.rolled = [part for part in PARTS if part in wanted or part in row.rolled]

    def table_for(self, creature: Entry, part: str) -> Entry | None:
        """Return the table that was chosen, or else the one whose tags best suit a creature. The GM's own win a tie."""
        wanted = self._variety.tables.get(creature.id, {}).get(part)
        if chosen := next((each for each in self._tables if each.id == wanted), None):
            return chosen
        tags, words = {*map(fold, creature.tags)}, {fold(creature.name), *fold(creature.name).split()}

        def suitability(table: Entry) -> tuple[int, int, bool]:
            own = {*map(fold, table.tags)}
            return (len(own & words), len(own & tags), ANYONE in own) if TABLE_TAGS[part] in own else (0, 0, False)

        suitable = (table for table in self._tables if any(suitability(table)))
        return max(suitable, key=lambda table: (*suitability(table), not table.origin), default=None)

    def _fresh(self, row: Row, part: str, taken: set[str], longest: int) -> str:
        """Roll a few times for a result that is not taken, and that shares the fewest of its parts with any that is."""
        if (table := self._table_for(row.creature, part)) is None:
            return ""
        between = " " if part == NAME else "; "
        tried: list[tuple[bool, int, int, str]] = []
        used = Counter(between.join(taken).split(between) if len(taken) < _A_CROWD else ())
        for _ in range(_TRIES):
            text = str(self._roller.roll(table.id))[:longest].strip()
            tried.append((text in taken, sum(used[each] for each in text.split(between)), len(tried), text))
            if not any(tried[-1][:2]):
                break
        return min(tried)[-1]

    def _pick_loadout(self, creature: Entry, row: Row) -> None:
        weights = self._variety.weights_of(creature)
        if len(weights) > 1 and any(weights.values()):
            loot = pocket_loot(creature, row)
            (row.loadout,) = self._rng.choices(list(weights), list(weights.values()))
            self._carry(creature, row, loot)

    def _vary_numbers(self, creature: Entry, row: Row) -> None:
        kind, usual, varied = self._system.catalog.kind(CREATURES), creature.values, {}
        for name, spread in self._system.catalog.varied.items():
            number = field_of(kind.record, name)
            assert isinstance(number, Number)
            if usual[name] is not None:
                varied[name] = int(min(number.high, max(number.low, usual[name] + self._rng.randint(-spread, spread))))
        before = usual | row.stats
        varied = kind.follow(before, before | varied) | varied
        row.stats = {
            name: value for name, value in (row.stats | varied).items() if name not in varied or value != usual[name]
        }

    def _loot(self, rolled: Rolled) -> list[Values]:
        """Return carried items for a result. Only the library's items do anything: the rest are names."""
        loot = []
        for thing in rolled.things():
            items = [each for each in thing.found if each.entry.kind == ITEMS]
            loot += [{"item": each.entry.id, "count": min(each.number, 999)} for each in items]
            words = str(Rolled(tuple(piece for piece in thing.pieces if piece not in items))).strip(" ,.")
            if fold(words) not in ("", "a", "an", "and", *_NOTHING):
                loot.append({"name": words.removesuffix(" and")[:_LONGEST_LINE]})
        return list(self._entries.checked(self._system, [self._items], {ITEMS: loot[: self._items.most]})[ITEMS])

    def _carry(self, creature: Entry, row: Row, loot: list[Values]) -> None:
        """Give a row its loadout's items, and these. Uses are counted by name, so two of a kind become one."""
        own = creature.loadout(row.loadout).values.get(ITEMS, [])
        carried = [dict(each) for each in own]
        for new in loot:
            same = next((each for each in carried if all(each[key] == new[key] for key in ("name", "item"))), None)
            if same is None:
                carried.append(new)
            elif same["count"] is not None:
                same["count"] = min(999, same["count"] + (new["count"] or 0))
        row.gear.pop(ITEMS, None)
        if carried != own:
            row.gear[ITEMS] = carried[: self._items.most]

    @property
    def _items(self) -> Many:
        return next(
            each for each in fields_of(self._system.catalog.loadout) if isinstance(each, Many) and each.name == ITEMS
        )

    def _keep_silhouette(self, creature: Entry, row: Row) -> None:
        """Keep a wolf's figure a wolf's, since a figure is guessed from the name."""
        gear = self._entries.copies(self._system.catalog.loadout, creature.loadout(row.loadout).values | row.gear)
        usual = silhouette_from(creature.name, creature.values | row.stats, gear)
        if silhouette_from(row.name, creature.values | row.stats, gear) != usual:
            row.stats[SILHOUETTE] = usual


def pocket_loot(creature: Entry, row: Row) -> list[Values]:
    """Return the items that a row carries besides those of its loadout."""
    own = creature.loadout(row.loadout).values.get(ITEMS, [])
    counts = {(each["name"], each["item"]): each["count"] for each in own}
    loot = []
    for each in row.gear.get(ITEMS, []):
        if (key := (each["name"], each["item"])) not in counts:
            loot.append(each)
        elif (extra := (each["count"] or 0) - (counts[key] or 0)) > 0:
            loot.append(each | {"count": extra})
    return loot
