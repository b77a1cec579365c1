import pytest

from tests.support.clash_styles import does, draw, duellists, exchange, played, scenario, state_of
from tiltyard.errors import TiltyardError
from tiltyard.services.fight.scenarios import play

USE = does("Foe", "shield", "use")


@pytest.mark.parametrize(("ours", "position"), [(4, 0), (5, 1), (7, 1), (8, 2), (40, 2), (1, -1), (0, -2)])
def test_the_margin_shifts_the_shared_track(ours, position):
    end = exchange(ours, 4)
    assert (end["Hero"]["position"], end["Foe"]["position"]) == (position, -position)


@pytest.mark.parametrize(("position", "fatigue", "health"), [(2, 0, 6), (1, 0, 6), (0, 1, 6), (-1, 1, 6), (-2, 2, 4)])
def test_both_read_their_position_even_after_a_tie(position, fatigue, health):
    assert state_of(exchange(4, 4, foe={"now": {"position": -position}})["Hero"]) == (position, fatigue, health, "none")


def test_the_track_stops_at_its_end_and_the_last_blow_leaves_it_there():
    end = exchange(9, 0, foe={"now": {"position": -1, "fatigue": 4, "health": 2}})
    assert (state_of(end["Foe"]), end["Foe"]["conditions"]) == ((-2, 5, 0, "none"), ["out"])


def test_a_shield_shortens_one_shift_once_a_fight_and_is_kept_unless_used():
    cards = [draw("Hero", 5), draw("Foe", 4)]
    assert played(duellists(foe={"shield": True}), cards)["Foe"]["shield"]
    end = played(duellists(foe={"shield": True}), [*cards, USE], cards)["Foe"]
    assert (end["position"], end["shield"]) == (-1, False)
    assert exchange(9, 0, USE, foe={"shield": True})["Foe"]["position"] == -1


def test_favor_draws_two_and_keeps_the_higher_unless_told_otherwise():
    lucky, second = {"favor": True}, draw("Hero", 2, True)
    assert exchange(6, 4, second, hero=lucky)["Hero"]["position"] == 1
    end = exchange(6, 4, second, does("Hero", "keep", "second"), hero=lucky, foe={"armor": "intact"})
    assert state_of(end["Foe"]) == (1, 0, 6, "damaged")


def test_a_card_that_favor_discards_triggers_nothing():
    end = exchange(6, 4, draw("Hero", 2, True), hero={"favor": True}, foe={"armor": "intact"})
    assert end["Foe"]["armor"] == "intact"


def test_favor_on_both_sides_cancels_and_a_grant_is_spent():
    end = exchange(6, 4, hero={"now": {"favor": True}}, foe={"favor": True})
    assert (end["Hero"]["position"], end["Hero"]["conditions"]) == (1, [])


def test_a_redraw_stands_even_if_worse_and_keeps_the_style():
    answers = (does("Hero", "style", "press"), does("Hero", "redraw", "redraw"), draw("Hero", 3))
    assert state_of(exchange(9, 4, *answers)["Hero"])[:2] == (0, 2)


def test_a_fighter_may_concede_before_the_draw_and_nobody_pays():
    end = played(duellists(), [does("Hero", "style", "press"), does("Foe", "style", "concede")])
    assert (end["Foe"]["conditions"], end["Hero"]["fatigue"]) == (["conceded"], 0)


def test_the_unaware_draw_no_card_for_one_exchange_and_neither_side_has_a_style():
    surprised = duellists(foe={"unaware": True})
    end = played(surprised, [draw("Hero", 3)])
    assert (end["Foe"]["position"], end["Foe"]["conditions"]) == (-1, [])
    for who in ("Hero", "Foe"):
        with pytest.raises(TiltyardError, match="unaware"):
            played(surprised, [does(who, "style", "brace"), draw("Hero", 3)])


def test_a_weapons_weight_gives_its_base_from_the_table():
    armed = [{"name": "Hero", "side": "a", "weapon": "heavy"}, {"name": "Foe", "side": "b"}]
    for options, total in (({}, 4), ({"heavy": 6}, 7)):
        log = played(armed, [draw("Hero", 1), draw("Foe", 1)], options=options)["log"]
        assert f"Hero beats Foe: {total} to 1, a margin of {total - 1}." in log


def test_the_table_sets_the_track_and_what_it_costs():
    options = {"track_end": 3, "two_steps": 2, "minus_2_wounds": 2, "wound_cost": 3, "fatigue_held": 1, "health": 9}
    assert state_of(exchange(6, 4, foe={"now": {"position": -1}}, options=options)["Foe"]) == (-3, 1, 2, "none")


def test_traits_change_totals_fatigue_and_wounds():
    fierce = {"name": "Fierce", "effects": [{"amount": 4, "when": "first-round"}, {"amount": 1, "on": "wound"}]}
    hardy = {"name": "Hardy", "effects": [{"amount": -1, "on": "fatigue"}]}
    assert state_of(exchange(4, 4, hero={"traits": [fierce]}, foe={"traits": [hardy]})["Foe"]) == (-2, 1, 3, "none")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"hero": {"now": {"position": 1}}, "foe": {"now": {"position": 1}}}, "mirrors"),
        ({"hero": {"now": {"position": 3}}}, "on the track"),
        ({"hero": {"now": {"fatigue": 6}}}, "fatigue"),
        ({"hero": {"armor": "dented"}}, "dented"),
        ({"options": {"deck": "1 2 x"}}, "not a card"),
        ({"options": {"deck": " "}}, "at least one card"),
    ],
)
def test_an_impossible_set_up_is_refused_with_its_cause(keys, cause):
    with pytest.raises(TiltyardError, match=cause):
        exchange(1, 1, **keys)


def test_a_used_shield_is_not_offered_again():
    loss = [draw("Hero", 5), draw("Foe", 4), USE]
    result = play(scenario(duellists(foe={"shield": True}), loss, loss)).as_json()
    assert (len(result["unused"]), result["combatants"]["Foe"]["position"]) == (1, -1)


def test_health_stops_at_0_and_nothing_more_spills_over():
    end = exchange(9, 0, foe={"health": 1, "now": {"fatigue": 5}})
    assert state_of(end["Foe"]) == (-2, 5, 0, "none")
    assert not any("spills" in line for line in end["log"])
