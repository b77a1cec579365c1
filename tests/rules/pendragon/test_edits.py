import pytest

from tests.support.pendragon import RIDER, being, does, play_rounds, rolls
from tiltyard.errors import TiltyardError

MISS = rolls(19, 19)
BOTH_WAIT = [does("Aled", "wait"), does("Bran", "wait")]


def edit(key, who="Aled", **keys):
    return {"edit": key, "who": who, **keys}


def engage(how, target="Bran"):
    return edit("engage", target=target, how=how)


@pytest.mark.parametrize(("gain", "health", "wounds"), [(1, 21, (6, 1)), (2, 22, (6,)), (7, 27, (1,)), (50, 28, ())])
def test_treatment_takes_the_latest_wound_first_and_stops_at_full_health(gain, health, wounds):
    aled = play_rounds([edit("harm", loss=6), edit("harm", loss=2), edit("heal", gain=gain), *MISS]).aled
    assert (aled.health, aled.wounds) == (health, wounds)


def test_hit_points_lost_with_no_wound_on_record_can_be_restored():
    assert play_rounds([edit("heal", gain=3), *MISS], aled=being(health=20)).aled.health == 23


@pytest.mark.parametrize(
    ("made", "knights", "why"),
    [
        (edit("heal"), {}, "unhurt"),
        (edit("heal"), {"aled": being("dead", health=5)}, "dead"),
        (edit("check", name=" "), {}, "name the skill"),
        (edit("race", target="Aled"), {}, "takes two"),
        (edit("race", target="Bran"), {"aled": being("dead")}, "takes two"),
        (edit("race", target="Bran"), {"bran": being("dead")}, "takes two"),
        (engage("armed", "Cai"), {"cai": {}}, "not enemies"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(made, knights, why):
    with pytest.raises(TiltyardError, match=why):
        play_rounds([made], **knights)


def test_a_check_is_awarded_once():
    assert play_rounds([edit("check", name="Valorous"), edit("check", name="Valorous"), *MISS]).aled.checks == (
        "Valorous",
    )


def test_two_who_are_set_to_brawl_use_brawling_until_they_are_set_to_fight():
    fight = play_rounds(
        [engage("brawling"), *MISS], [engage("armed"), *MISS], aled={"brawling": 7}, bran={"brawling": 6}
    )
    assert (fight.needs("Aled"), fight.needs("Bran")) == ([7, 15], [6, 15])


def test_a_rider_who_is_brawling_cannot_charge():
    with pytest.raises(TiltyardError, match="is brawling"):
        play_rounds([engage("brawling"), does("Aled", "charge")], aled=RIDER)


def test_two_who_are_parted_are_no_longer_engaged_so_either_may_flee():
    assert play_rounds(MISS, [engage("apart"), does("Aled", "flee"), does("Bran", "wait")]).aled.fate == "escaped"


def test_setting_the_disengaged_against_each_other_brings_them_within_reach():
    fight = play_rounds([engage("armed"), *BOTH_WAIT], aled=being("disengaged"), bran=being("disengaged"))
    assert (fight.aled.away, fight.bran.away) == (False, False)


def test_level_dex_rolls_put_neither_first():
    fight = play_rounds([edit("race", target="Bran"), "Aled dex 5", "Bran dex 5", *MISS])
    assert "race-level" in [line.kind for line in fight.log]


@pytest.mark.parametrize(
    ("health", "loss", "told"),
    [(10, 3, []), (10, 4, ["unconscious"]), (6, 5, []), (10, 10, ["dying"]), (1, 1, ["dying"]), (0, 1, [])],
)
def test_passing_out_and_dying_are_each_told_as_they_happen(health, loss, told):
    waits = BOTH_WAIT * (health - loss >= 7)
    log = play_rounds([edit("harm", loss=loss), *waits], aled=being(health=health)).log
    assert [line.kind for line in log if line.kind in ("unconscious", "dying")] == told


def test_parting_a_holder_and_a_captive_frees_the_captive():
    fight = play_rounds([engage("apart"), *BOTH_WAIT], aled=being(held_by="Bran"))
    assert fight.aled.held_by == ""
