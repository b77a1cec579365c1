"""The library's house rules, outside a fight."""

from dataclasses import replace

import pytest

from tests.support.clash_styles import duellists, scenario
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.registry import system_named
from tiltyard.services.printing.cards import creature_card

SYSTEM = system_named("clash-styles")
RULES = {"heavy": 5, "health": 8, "fatigue_held": 3}


@pytest.fixture
def dunstan(library):
    return library.entries.named(SYSTEM, "creatures", "Dunstan Pike")


def adopt(library):
    library.house_rules.set_default(SYSTEM, library.entries.create(SYSTEM, "house-rules", "Ours", RULES).id)


def test_the_bestiary_follows_them(library, dunstan):
    adopt(library)
    figures = {each.label: each.value for each in library.creatures.figures(dunstan.id)}
    assert (figures["Clash"], figures["Health"]) == ("Power +5", "8")


def test_an_open_list_follows_a_new_default(library, dunstan):
    listing = library.listing(SYSTEM, "creatures")
    adopt(library)
    library.subscribe(listing.refresh)
    assert listing.derived.text(dunstan.id, "Clash") == "Power +5"
    library.house_rules.set_default(SYSTEM, None)
    assert listing.derived.text(dunstan.id, "Clash") == "Power +3"


def test_a_printed_card_has_their_boxes_and_gives_no_number_twice(library, dunstan):
    adopt(library)
    card = creature_card(library, dunstan)
    assert [(each.label, each.boxes) for each in card.tracks] == [("Health", 8), ("Fatigue", 3), ("Armor", 1)]
    assert [each.label for each in card.figures] == ["Clash"]


@pytest.mark.parametrize("health", [5, 6, 7])
def test_wounds_carried_into_a_fight_are_kept_when_health_is_raised(health):
    lineup = scenario(duellists(), options=RULES).lineup
    lineup.entrants[0] = replace(lineup.entrants[0], now={"health": health})
    assert [each.health for each in start_fight(SYSTEM.combat, lineup).in_order()] == [health, 8]
