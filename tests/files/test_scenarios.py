"""Reading scenario files, and refusing bad ones with the file, the place and the cause."""

import json
import tomllib
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest

from tiltyard.cli import main
from tiltyard.errors import TiltyardError
from tiltyard.files.scenarios import scenario_from
from tiltyard.rules.core.schema.fields import fields_of
from tiltyard.rules.registry import DEFAULT_SYSTEM
from tiltyard.services.fight import scenarios

GOOD = """
system = "steel-age"
order = ["Ann", "Bö"]
visibility = "low"
options = { last_push = true }
terrain = { difficult = [[5, 5]] }
map = { width = 9, height = 9 }
sides = { b = { morale = "organized", leader = "Bö" } }

[[combatants]]
name = "Ann"
side = "a"
at = [0, 0]
facing = "e"
health = 9
toughness = 9
weapon = { reach = 0, lethality = 2 }
missile = { range = "short" }
now = { fatigue = 1, conditions = [] }

[[combatants]]
name = "Bö"
side = "b"
at = [3, 0]
health = 8
traits = [{ name = "Hide", effects = [{ on = "resilience", amount = 1 }] }]

[[rounds]]
last_push = ["Ann"]
edits = [{ edit = "change", who = "Bö", values = { fatigue = 2 }, phase = "closing" }]
answers = [
  { who = "Ann", ask = "opening", do = "move", path = [[1, 0], [2, 0]] },
  { who = "Ann", ask = "clash", vs = "Bö", dice = 8 },
  { who = "Bö", ask = "clash", dice = 7 },
  { who = "Ann", ask = "attack", dice = 9 },
  { who = "Bö", ask = "defense", dice = 6 },
]
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "duel.toml"


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_a_scenario_plays_however_an_editor_saved_it(path, encoding, newline):
    path.write_bytes(GOOD.replace("\n", newline).encode(encoding))
    result = scenarios.play_file(path).as_json()["combatants"]["Bö"]
    assert (result["health"], result["fatigue"], result["conditions"], result["at"]) == (4, 3, ["wounded"], [3, 0])


def test_a_number_in_quotation_marks_is_told_so(path):
    path.write_text(GOOD.replace("health = 9", 'health = "9"'), "utf-8")
    with pytest.raises(TiltyardError, match=r"Ann.*health.*not “9”; leave out the quotation marks"):
        scenarios.play_file(path)


def test_an_answer_that_is_never_asked_for_is_listed(path):
    path.write_text(GOOD.replace("dice = 6 },", 'dice = 6 }, { who = "Ann", ask = "trauma", dice = 2 }'), "utf-8")
    assert scenarios.play_file(path).as_json()["unused"] == [{"who": "Ann", "ask": "trauma", "dice": 2}]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("dice = 9", "dice = 13", ["round 1", "answer 4", "Ann's “attack”", "cannot roll 13"]),
        ("dice = 9", "dice = 0", ["answer 4", "cannot roll 0"]),
        ("dice = 9", "dice = [4, 5]", ["answer 4", "Ann's “attack”", "one whole number"]),
        ("dice = 9", "dice = true", ["answer 4", "one whole number"]),
        (", dice = 9", "", ["answer 4", "needs dice"]),
        ("dice = 6", 'do = "decline"', ["answer 5", "cannot be declined"]),
        ("dice = 9", 'do = "declin"', ["answer 4", "“declin”"]),
        ('"defense"', '"trauma"', ["round 1", "Bö's “defense” against Ann has no answer"]),
        ("[[1, 0], [2, 0]]", "[[2, 0]]", ["answer 1", "Ann", "not next to"]),
        ("[[1, 0], [2, 0]]", "[[1, 0], [2, 0], [2, 1]]", ["answer 1", "must stop at [2, 0]"]),
        ('do = "move", ', "", ["answer 1", "given a path"]),
        ('"move"', '"mvoe"', ["answer 1", "did you mean “move”"]),
        ('ask = "attack"', 'ask = "atack"', ["answer 4", "did you mean “attack”"]),
        ('vs = "Bö"', 'vs = "Bob"', ["answer 2", "“Bob”"]),
        ('"steel-age"', '"steel"', ["unknown system “steel”"]),
        ('["Ann", "Bö"]', '["Ann"]', ["order", "Bö must be listed"]),
        ('"low"', '"foggy"', ["visibility", "“foggy”"]),
        ("last_push = true", "last_push = false", ["round 1", "Ann", "last_push", "switched off"]),
        ('last_push = ["Ann"]', 'last_push = ["Anne"]', ["round 1", "last_push", "“Anne”"]),
        ('leader = "Bö"', 'leader = "Ann"', ["b: the leader", "not on that side"]),
        ("sides = { b", "sides = { c", ["sides.c", "unknown side"]),
        ('side = "b"', 'side = "A."', ["“a” and “A.” would be enemies"]),
        ("at = [3, 0]", "at = [0, 0]", ["Bö and Ann are both at [0, 0]"]),
        ("at = [3, 0]", "at = [30, 0]", ["Bö is off the map"]),
        ("at = [3, 0]", "", ["Bö has no square"]),
        ('facing = "e"', 'facing = "east"', ["combatant 1 (Ann)", "“east”"]),
        ("health = 8", "", ["combatant 2 (Bö)", "health is missing"]),
        ("health = 8", "health = 0", ["combatant 2 (Bö)", "from 1 to 999"]),
        ("fatigue = 1", "health = 10", ["(Ann)", "now.health", "more than their full Health"]),
        ("fatigue = 1", 'momentum = "Bob"', ["Ann.now.momentum", "“Bob”"]),
        ("conditions = []", 'conditions = ["pron"]', ["(Ann)", "now.conditions", "did you mean “prone”"]),
        ("{ fatigue = 2 }", "{ fatige = 2 }", ["round 1", "edit 1", "“fatige”"]),
        ('"closing"', '"dusk"', ["edit 1", "“dusk”"]),
        ("[[rounds]]", "[rounds]", ["rounds", "[[rounds]]"]),
        ("[[rounds]]", "[[rounds]", ["not a TOML scenario", "line 28"]),
    ],
)
def test_a_fault_is_refused_in_one_line_that_names_the_file_the_place_and_the_cause(path, capsys, old, new, words):
    assert old in GOOD
    path.write_text(GOOD.replace(old, new), "utf-8")
    with pytest.raises(SystemExit) as stopped:
        main(["play", str(path), "--json"])
    printed = capsys.readouterr()
    assert (stopped.value.code, printed.out, printed.err.count("\n")) == (2, "", 1)
    assert [word for word in ("duel.toml", *words) if word not in printed.err] == []


def places(value, trail=()):
    """Yield the path to every value of a document."""
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, member in members:
        yield (*trail, key)
        yield from places(member, (*trail, key))


DOCUMENT = tomllib.loads(GOOD)
KEYS = [place for place in places(DOCUMENT) if isinstance(place[-1], str)]


def copy_and_holder(place):
    holder = copy = deepcopy(DOCUMENT)
    for key in place[:-1]:
        holder = holder[key]
    return copy, holder


@pytest.mark.parametrize("place", KEYS, ids=lambda place: ".".join(map(str, place)))
def test_a_misspelt_key_at_any_level_is_named(place):
    copy, holder = copy_and_holder(place)
    holder[f"{place[-1]}x"] = holder.pop(place[-1])
    with pytest.raises(TiltyardError, match=f"{place[-1]}x"):
        scenarios.play(scenario_from(copy))


@pytest.mark.parametrize("value", ["", "x", -1, 1.5, True, [], [[]], ["x"], [{}], {}, {"x": 1}], ids=str)
def test_a_value_of_any_wrong_kind_is_refused_or_played_and_never_crashes(value):
    played = 0
    for place in places(DOCUMENT):
        copy, holder = copy_and_holder(place)
        holder[place[-1]] = deepcopy(value)
        with suppress(TiltyardError):
            played += bool(json.dumps(scenarios.play(scenario_from(copy)).as_json()))
    assert played < len(KEYS) / 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b"", "is empty"),
        (b'about = "x"', "no [[combatants]]"),
        (b"\x89PNG\r\n", "not a TOML"),
    ],
)
def test_a_file_that_is_no_scenario_is_refused(path, content, cause):
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(TiltyardError) as refused:
        scenarios.play_file(path)
    assert cause in str(refused.value)


DOCS = Path(__file__).parents[2] / "docs" / "manual"


def test_the_manuals_example_plays_as_it_says():
    example = (DOCS / "scenarios.md").read_text("utf-8").split("```toml")[1].split("```")[0]
    result = scenarios.play(scenario_from(tomllib.loads(example))).as_json()
    assert (result["unused"], result["combatants"]["Bandit"]["health"]) == ([], 3)


def test_the_manual_names_every_key_ask_and_edit():
    system = DEFAULT_SYSTEM
    manual = "".join((DOCS / page).read_text("utf-8") for page in ("scenarios.md", "steel-age.md"))
    records = (
        system.catalog.creature,
        system.catalog.house_rules,
        system.combat.side,
        *system.combat.choices.values(),
        *system.combat.edits,
    )
    fields = (*system.combat.combatant.status_fields(), *(field for record in records for field in fields_of(record)))
    names = {*system.combat.asks, *(edit.key for edit in system.combat.edits), *(field.name for field in fields)}
    assert {name for name in names if f"`{name}`" not in manual} == {"entrants", "mark"}  # only the window gives these


@pytest.mark.parametrize(
    ("change", "limit"),
    [
        ({"map": {"width": 9999, "height": 9999}}, "500 squares each way"),
        ({"map": {"width": 9, "height": 501}}, "500 squares each way"),
        ({"combatants": [{}] * 501}, "501 combatants is more than the limit of 500"),
        ({"rounds": [{}] * 10_001}, "10,001 rounds is more than the limit of 10,000"),
        ({"rounds": [{"answers": [{}] * 10_001}]}, "answers and edits is more than the limit of 10,000"),
        ({"walls": {"wall": [[]] * 20_001}}, "wall segments is more than the limit of 20,000"),
        ({"map": {}, "walls": {"wall": [[0, 0, 0, 3], [9000, 0, 9000, 3]]}}, "limit of 500 squares each way"),
        ({"map": {}, "terrain": {"obstructed": [[5, -300], [5, 300]]}}, "limit of 500 squares each way"),
    ],
    ids=range(8),
)
def test_a_scenario_past_a_limit_is_refused_before_its_parts_are_read(change, limit):
    with pytest.raises(TiltyardError, match=limit):
        scenario_from(tomllib.loads(GOOD) | change)


def test_the_largest_map_is_accepted():
    bounds = scenario_from(tomllib.loads(GOOD) | {"map": {"width": 500, "height": 500}}).lineup.board.bounds
    assert (bounds.width, bounds.height) == (500, 500)
