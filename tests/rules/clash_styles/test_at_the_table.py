"""Drawn and typed cards, and the GM's hand, in a saved fight."""

from collections import Counter
from random import Random

import pytest

from tests.support.clash_styles import duellists, fighter, scenario
from tests.support.sessions import accept, go_to, log, reopened, roll
from tiltyard.rules.clash_styles.catalog.deck import card, card_text, parse_deck
from tiltyard.rules.clash_styles.catalog.house_rules import HouseRules
from tiltyard.rules.clash_styles.play.edits import Concede, GrantFavor, GrantRedraw, PairUp, Reshuffle, SetPosition
from tiltyard.rules.core.engine.questions import Decision
from tiltyard.services.fight.fights import Fights
from tiltyard.ui.fight.sheet.dice_entry import DiceEntry

DECK = Counter(parse_deck(HouseRules().deck))
PLAYER = {"now": {"player": True}}


@pytest.fixture
def start(empty_library):
    def start(combatants, **top):
        made = scenario(combatants, **top)
        return Fights(empty_library, Random(1)).start(made.system, "Test", made.lineup)

    return start


def ranks(count):
    return [fighter(f"{side}{number}", side, health=99) for side in "ab" for number in range(count)]


def dealt(session, side="a"):
    go_to(session, "Draws")
    return [row.answer.value for row in session.sheet.rows if row.name.startswith(side)]


def test_a_side_draws_its_whole_deck_before_any_card_comes_again(start, empty_library):
    session, seen = start(ranks(3)), []
    for _ in range(7):
        seen += dealt(session)
        session.resolve()
        session = reopened(empty_library, session)
    assert Counter(seen[:20]) == DECK
    assert sorted(map(card_text, DECK - Counter(card(power) for power in range(10) for _ in "12"))) == ["2!", "7M"]
    assert "a: the deck runs out, and is reshuffled." in log(session)
    assert len(session.fight.pile("a")) == 17


def test_no_card_is_dealt_twice_on_a_sheet_even_when_a_row_is_drawn_again(start):
    session = start(ranks(20))
    assert Counter(dealt(session)) == DECK
    for row in session.sheet.rows[:8]:
        session.roll(row.key)
    assert Counter(dealt(session)) == Counter(dealt(session, "b")) == DECK


def test_more_fighters_than_cards_still_all_draw(start):
    assert dealt(start(ranks(3), options={"deck": "4"})) == [card(4)] * 3


def test_the_gm_can_reshuffle(start):
    session = start(ranks(2))
    dealt(session)
    session.resolve()
    session.edit(Reshuffle(side="a"))
    assert [len(session.fight.pile(side)) for side in "ab"] == [20, 18]


def test_a_typed_card_is_one_key_and_need_not_be_in_the_deck(start):
    session = start(duellists(PLAYER, {"armor": "intact"}))
    go_to(session, "Draws")
    entry = DiceEntry(session.sheet.rows[0].question, as_total=False)
    assert [entry.press(key) for key in "057"] == [card(0), card(5), card(7)]
    roll(session, card(5, "!"), card(5))
    assert session.fight.combatants["Foe"].armor == "damaged"


def test_favor_and_a_redraw_can_be_granted_while_the_cards_are_up(start):
    session = start(duellists(PLAYER, {"tactic": "ordinary"}))
    go_to(session, "Draws")
    session.edit(GrantFavor(who="Hero"), GrantRedraw(who="Hero"))
    roll(session, card(2, "!"), card(3), card(5))
    assert session.sheet.title == "Favor"
    accept(session)
    session.give(session.sheet.rows[0].key, Decision("redraw"))
    session.resolve()
    roll(session, card(9))
    assert "Hero beats Foe: 11 to 7, a margin of 4." in log(session)


def test_a_shield_that_would_save_nothing_is_not_asked_for(start):
    session = start(duellists(PLAYER | {"shield": True}))
    session.edit(SetPosition(who="Foe", position=2))
    go_to(session, "Draws")
    roll(session, card(0), card(9))
    assert (session.fight.round, session.fight.combatants["Hero"].has_shield) == (2, True)


def test_with_styles_off_there_is_no_sheet_for_them_but_one_can_still_concede(start):
    session = start(duellists(PLAYER), options={"styles": False})
    assert session.sheet.title == "Draws"
    session.edit(Concede(who="Foe"))
    assert session.ending == "Left standing: a."


def test_someone_paired_after_the_declarations_declares_before_drawing(start):
    session = start([*duellists(), fighter("Late", "b")])
    go_to(session, "Draws")
    session.edit(PairUp(who="Hero", target="Late"))
    assert (session.sheet.title, [row.name for row in session.sheet.rows]) == ("Styles", ["Late"])


def test_no_style_is_put_down_for_a_player(start):
    session = start(duellists(PLAYER | {"base": 3}, {"armor": "intact"}))
    session.edit(SetPosition(who="Hero", position=1))
    assert session.sheet.rows[0].chosen.do == "ordinary"


def test_the_forecast_counts_the_cards(start):
    session = start(duellists())
    forecast = session.combat.forecast(session.fight, session.sheet.rows[0].question, Decision("press"))
    assert forecast.startswith("Wins 55%, ties 9%, loses 36%")
