from collections import Counter
from random import Random

import pytest

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.schema.random_tables import MOST_LINES, RANDOM_TABLES, parse_table, split_title
from tiltyard.rules.registry import DEFAULT_SYSTEM as GAME
from tiltyard.services.formats import Export, Import, reader_for, writer_for
from tiltyard.services.library.table_calls import DEEPEST
from tiltyard.services.opening import open_library
from tiltyard.services.printing.cards import item_card
from tiltyard.services.progress import ignore_progress
from tiltyard.services.random_tables import Roller


@pytest.fixture
def library(empty_library):
    return empty_library


def table(library, name, lines=""):
    return library.entries.create(GAME, RANDOM_TABLES, name, {"lines": lines}).id


def typed(library, id):
    return library.entries.table_calls(GAME).typed(library.entries.get(id).values["lines"])


def results(library, id, times=1):
    roller = Roller(library, Random(1))
    return Counter(str(roller.roll(id)) for _ in range(times))


@pytest.mark.parametrize(
    ("text", "dice", "lines"),
    [
        ("3x a\n\n# a remark\n- b\n2× c", "", {"a": 3, "b": 1, "c": 2}),
        ("1-4 a\n5 b\n6. c", "d6", {"a": 4, "b": 1, "c": 1}),
        ("01–15\ta\n16–00\tb", "d100", {"a": 15, "b": 85}),
        ("00-09 a\n10-99 b", "d100-1", {"a": 10, "b": 90}),
        ("1. a\n2. b", "d2", {"a": 1, "b": 1}),
        ("2 a\n3-11 b\n12 c", "2d6", {"a": 1, "b": 34, "c": 1}),
        ("3d6\n3-4 a\n5-18 b", "3d6", {"a": 4, "b": 212}),
        ("| d4 | Result |\n|---|---|\n| 1–3 | a |\n| 4 | b |", "d4", {"a": 3, "b": 1}),
        ("2 eggs\n10 nails", "", {"2 eggs": 1, "10 nails": 1}),
        ("2d6 coins\na key", "", {"2d6 coins": 1, "a key": 1}),
    ],
)
def test_lines_are_weighed_as_they_are_written(text, dice, lines):
    parsed = parse_table(text)
    assert (parsed.dice, {line.text: line.weight for line in parsed.lines}) == (dice, lines)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-2 a\n\n4 b", "line 3: it begins at 4, but the next number is 3"),
        ("1-3 a\n3-4 b", "line 2: it begins at 3"),
        ("1-2 a\nb", "line 2: it needs a number or a range"),
        ("4-1 a", "line 1: 4–1 runs backward"),
        ("d6\n1-5 a", "line 2: it ends at 5, but 1d6 goes to 6"),
        ("a\n0x b", "line 2: a weight runs"),
        ("a\n3x", "line 2: there is no result"),
        ("a\n[b", "line 2: a “.” is not closed"),
        ("a\n999d6", "line 2: “999d6” must have"),
        ("a\n[Nowhere]", "line 2: no table, gear or creature is called “Nowhere”"),
        ("a\n" * (MOST_LINES + 1), "1,000 lines at most"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_line_is_named_and_nothing_is_written(library, text, cause):
    with pytest.raises(TiltyardError, match=cause):
        table(library, "Bad", text)
    assert not library.entries.named(GAME, RANDOM_TABLES, "Bad")


def test_weights_and_dice_are_rolled(library):
    assert 700 < results(library, table(library, "Weighted", "3x a\nb"), 1000)["a"] < 800
    assert set(results(library, table(library, "Dice", r"1d2x10 of [d2+2], \1d6 \[x]"), 99)) == {
        f"{coins} of {kind}, 1d6 [x]" for coins in (10, 20) for kind in (3, 4)
    }


def test_calls_follow_a_rename_and_outlast_a_deletion(library):
    spear, inner = library.entries.create(GAME, "weapons", "Spear").id, table(library, "Inner", "[2 spear]")
    outer = table(library, "Outer", "[2x Inner]!")
    library.entries.rename(spear, "10 Foot [Pike]")
    library.entries.rename(inner, "Deep")
    assert list(results(library, outer)) == ["10 Foot [Pike] ×2; 10 Foot [Pike] ×2!"]
    assert typed(library, outer) == "[2 Deep]!"
    assert [each.id for each in library.entries.used_by(spear)] == [inner]
    library.entries.delete(spear)
    library.entries.update(inner, {"lines": typed(library, inner) + "."})
    library.entries.restore(spear)
    assert Roller(library).roll(inner).found[0].entry.id == spear
    library.entries.delete(spear)
    library.entries.purge(spear)
    assert list(results(library, inner)) == ["10 Foot [Pike] ×2."]


def test_a_call_keeps_its_entry_when_another_takes_the_name(library):
    wolf = library.entries.create(GAME, "creatures", "Wolf").id
    caller = table(library, "Caller", "[Wolf]")
    table(library, "Wolf", "howls")
    assert typed(library, caller) == "[creature: Wolf]"
    library.entries.update(caller, {"lines": typed(library, caller)})
    assert Roller(library).roll(caller).found[0].entry.id == wolf


def test_a_cycle_is_refused_by_name(library):
    first = table(library, "A", "a")
    table(library, "B", "[A]")
    table(library, "C", "[B]")
    with pytest.raises(TiltyardError, match="A → C → B → A"):
        library.entries.update(first, {"lines": "[C]"})
    assert typed(library, first) == "a"


def test_depth_and_the_size_of_a_result_are_limited(library):
    table(library, "T1", "x")
    for depth in range(2, DEEPEST + 1):
        last = table(library, f"T{depth}", f"[9 T{depth - 1}]")
    with pytest.raises(TiltyardError, match="10 deep at most"):
        table(library, "Deeper", f"[T{DEEPEST}]")
    with pytest.raises(TiltyardError, match="T10 asks for too much"):
        results(library, last)


@pytest.mark.parametrize(
    ("text", "title", "lines"),
    [
        ("## Omens\n\n- a\n- b", "Omens", "- a\n- b"),
        ("Omens\n1-2 a\n3 b", "Omens", "1-2 a\n3 b"),
        ("| 2d4 | Omen |\n| 2-8 | a |", "Omen", "2d4\n| 2-8 | a |"),
        ("Omens\na\nb", "", "Omens\na\nb"),
        ("1 a\n2-3 b", "", "1 a\n2-3 b"),
    ],
)
def test_a_pasted_title_is_told_from_a_line(text, title, lines):
    assert split_title(text) == (title, lines)


def bring_in(library, path):
    return reader_for(path).run(Import(library, path, GAME, None, ignore_progress))


@pytest.mark.parametrize("ending", ["tiltyard", "xlsx", "md"])
def test_a_table_travels_with_what_it_calls_on(library, tmp_path, ending):
    spear = library.entries.create(GAME, "weapons", "Spear").id
    table(library, "Rack", "1-2 [2 Spear]\n3 [2 Spear]")
    outer, path = table(library, "Armory", "[Rack]"), tmp_path / f"out.{ending}"
    library.entries.rename(spear, "Pike")
    writer_for(path).export(Export(library, path, GAME, {RANDOM_TABLES: [outer]}, True, False, ignore_progress, None))
    with open_library(tmp_path / "other", starter=False) as other:
        assert bring_in(other, path).added == 3
        assert list(results(other, other.entries.named(GAME, RANDOM_TABLES, "Armory").id)) == ["Pike ×2"]
        assert bring_in(other, path).unchanged == 3


def test_a_spreadsheets_cycle_is_rejected_and_its_other_rows_are_kept(library, tmp_path):
    (path := tmp_path / "in.csv").write_text("Name,Lines\nA,[B]\nB,[A]\nC,[D]\nD,d\n")
    report = bring_in(library, path)
    assert report.added == 2
    assert all("cannot lead back to itself" in str(each) for each in report.rejected)
    assert len(report.rejected) == 2


def test_a_printed_table_has_ranges_for_its_weights(library):
    card = item_card(library, library.entries.get(table(library, "Omens", "3x a crow\nan owl")))
    assert (card.caption, [(each.name, each.text) for each in card.facts]) == (
        "Roll d4",
        [("1–3", "a crow"), ("4", "an owl")],
    )


@pytest.mark.parametrize("name", ["1-2 Punch", "3x Bolt", "Wand of 999d6", "# One", r"A \ [b]", "x Ray", "d20"])
def test_any_name_can_be_called_on_and_is_left_as_plain_words(library, name):
    gear = library.entries.create(GAME, "weapons", "Spear").id
    caller = table(library, "Caller", "[Spear]\n[1 Spear]")
    library.entries.rename(gear, name)
    library.entries.update(caller, {"lines": typed(library, caller)})
    assert list(results(library, caller, 20)) == [name]
    library.entries.delete(gear)
    library.entries.purge(gear)
    assert set(results(library, caller, 20)) == {name, f"{name} ×1"}
