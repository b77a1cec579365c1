import pytest

from tests.support.skirmish import SYSTEM
from tiltyard.rules.core.display.log import Phrase
from tiltyard.rules.core.display.narration import EventText
from tiltyard.rules.core.engine.lineup import Entrant, Faction, Lineup
from tiltyard.rules.core.engine.questions import Sum
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.engine.table import Event


@pytest.fixture
def fight():
    entrants = [
        Entrant("ann", "Ann", "a", now={"player": True}),
        Entrant("wolf", "Wolf 12", "b"),
        Entrant("lurker", "Wolf 1", "b", now={"hidden": True}),
        Entrant("spy", "Spy", "c", now={"hidden": True}),
        Entrant("late", "Latecomer", "b", reserve=True),
    ]
    return start_fight(SYSTEM.combat, Lineup([Faction(side, side.upper()) for side in "abc"], entrants))


def worded(fight, phrase, who="", vs="", *sums, **facts):
    event = Event("", fight.combatants.get(who) or fight.sides.get(who), fight.combatants.get(vs), sums, facts)
    return EventText(fight, Phrase(phrase) if isinstance(phrase, str) else phrase, event)


def aloud(*arguments, **facts):
    said = worded(*arguments, **facts).aloud()
    return said and said.text


def test_a_line_is_about_everyone_in_its_facts_and_the_players_copy_leaves_out_the_unseen(fight):
    words = worded(fight, "{who} meets {names}.", "ann", names=[fight.find("wolf"), fight.find("spy")])
    assert (words.whole()[0], words.about) == ("Ann meets Wolf 12 and Spy.", ("ann", "wolf", "spy"))
    assert words.aloud().text == "Ann meets Wolf 12."
    assert aloud(fight, "{who} meets {names}.", "ann", names=[fight.find("spy")]) is None


@pytest.mark.parametrize(("name", "told"), [("Wolf 12", True), ("Wolf 1", False), ("Latecomer", False)])
def test_a_name_that_is_already_spelled_out_is_found(fight, name, told):
    assert aloud(fight, "{who} eyes {name}.", "ann", name=name) == (f"Ann eyes {name}." if told else None)


@pytest.mark.parametrize(
    ("phrase", "whole", "heard"),
    [
        ("{who} hits {vs}[: {n} lost].", "Ann hits Wolf 12: 4 lost.", "Ann hits Wolf 12."),
        ("{who} hits[ ({0})] {vs}.[ {words}]", "Ann hits (3) Wolf 12. [four]", "Ann hits Wolf 12."),
        ("[{who} takes {words} from {vs}.]", "Ann takes [four] from Wolf 12.", None),
        ("{who} casts Bolt {n} at {vs}.", "Ann casts Bolt 4 at Wolf 12.", "Ann casts Bolt 4 at Wolf 12."),
    ],
)
def test_the_marked_parts_of_a_line_about_an_enemy_are_kept_from_the_players(fight, phrase, whole, heard):
    event = (fight, phrase, "ann", "wolf", Sum("Damage", {"Axe": 3}))
    assert (worded(*event, n=4, words="[four]").whole()[0], aloud(*event, n=4, words="[four]")) == (whole, heard)


def test_numbers_are_read_only_when_they_are_known_to_be_a_friends(fight):
    text = "{who} hits {vs}[: {n} left]."
    assert aloud(fight, text, "wolf", "ann", n=4) == "Wolf 12 hits Ann."
    assert aloud(fight, Phrase(text, numbers_of="vs"), "wolf", "ann", n=4) == "Wolf 12 hits Ann: 4 left."
    assert aloud(fight, Phrase(text, numbers_of="vs"), "ann", "wolf", n=4) == "Ann hits Wolf 12."


def test_a_blow_from_the_unseen_is_felt_but_their_aim_is_not(fight):
    assert aloud(fight, Phrase("{who} hits {vs}.", felt=True), "spy", "ann") == "Someone unseen hits Ann."
    assert aloud(fight, Phrase("{who} hits {vs}.", felt=True), "spy", "wolf") is None
    assert aloud(fight, "{who} aims at {vs}.", "spy", "ann") is None


def test_a_side_with_nobody_in_view_is_not_mentioned(fight):
    assert [aloud(fight, "{who} waver.", side) for side in "bc"] == ["B waver.", None]
