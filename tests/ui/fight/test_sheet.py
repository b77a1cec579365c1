from PySide6.QtCore import Qt

from tests.support import mouse
from tests.support.fight_window import Key, click_on, combatant, dice, keys, skirmish, title, written
from tests.support.skirmish import BOW, ann, bo, cy, di, fighter, over
from tests.support.widgets import CTRL, click, named, press, words

PLAYER = {"player": True}


def two_players(qtbot, library, **now):
    return skirmish(qtbot, library, [ann(now=PLAYER | now, mind=3), bo(), cy(now=PLAYER)])


def test_a_die_moves_on_by_itself_past_the_npcs_and_a_one_waits_for_its_second_digit(qtbot, empty_library):
    window = two_players(qtbot, empty_library)
    keys("71")
    assert (written(window)[::2], window.sheet.rows.typing) == ([7, None], "1")
    keys("2")
    assert written(window)[::2] == [7, 12]


def test_a_digit_too_many_changes_nobodys_roll(qtbot, empty_library):
    window = two_players(qtbot, empty_library)
    keys("78")
    before = written(window)
    keys("5")
    assert written(window) == before


def test_an_impossible_value_is_refused_with_the_range(qtbot, empty_library):
    window = two_players(qtbot, empty_library)
    keys("13")
    assert (written(window)[0], window.sheet.hint) == (None, "13 is impossible: 2d6 runs from 2 to 12.")
    keys("1\n")
    assert (written(window)[0], title(window)) == (None, "Opening Order")


def test_a_player_may_call_out_totals(qtbot, empty_library):
    window = two_players(qtbot, empty_library, dice="totals")
    keys("15")
    assert written(window)[0] == 12


def test_a_names_first_letters_jump_to_its_row_and_any_roll_can_go_either_way(qtbot, empty_library):
    window = two_players(qtbot, empty_library)
    keys("c9b3 ")
    assert written(window)[1:] == [3, 9]
    assert written(window)[0] in range(2, 13)


def test_backspace_takes_back_the_last_die(qtbot, empty_library):
    window = two_players(qtbot, empty_library)
    keys("7")
    press(Key.Key_Backspace)
    keys("4")
    assert written(window)[::2] == [4, None]


def test_enter_on_an_unfinished_sheet_says_so_and_roll_the_rest_finishes_it(qtbot, empty_library):
    window = two_players(qtbot, empty_library)
    keys("7\n")
    assert "missing dice" in window.sheet.hint
    press(Key.Key_R, CTRL)
    assert written(window)[0] == 7
    keys("\n")
    assert title(window) == "Targets"


def test_a_doubled_enter_does_not_answer_the_next_sheet(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(), bo()])
    window.controller.guard_ms = 60_000
    keys("\n\n")
    assert title(window).endswith("Targets")


def test_plus_adds_a_modifier_to_this_roll_alone(qtbot, empty_library):
    window = two_players(qtbot, empty_library)
    keys("++78\n")
    assert combatant(window, "Ann").opening_score == 7 + 3 + 2
    assert not combatant(window, "Ann").modifiers


def test_zero_declines_a_press(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(now=PLAYER | over("Bo")), bo()])
    keys("7\n\n0\n")
    assert "without Pressing" in window.log.toPlainText()


def test_an_illegal_action_says_why(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(missile=BOW, now={"loading": 1}), bo((9, 0))])
    dice(12, 2)
    keys("r")
    assert (title(window), window.sheet.hint) == ("Ann: Opening action", "Ann's bow is not ready")
    click(named(window, "Brace"))
    assert combatant(window, "Ann").this_round.braced


def test_a_digit_picks_a_target_with_the_details_set_for_it(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(missile=BOW), bo((9, 0)), di((11, 0))])
    dice(12, 2, 2)
    keys("r")
    click(named(window, "Keep shooting"))
    keys("2")
    assert (title(window), combatant(window, "Ann").orders.target) == ("Shot", "Di")


def test_play_on_leaves_a_players_turn_to_the_player(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(now=PLAYER), bo((9, 0))])
    dice(12, 2)
    press(Key.Key_F5)
    assert (title(window), combatant(window, "Ann").at) == ("Ann: Opening action", (0, 0))
    assert "Ann's decision" in window.sheet.hint


def test_the_mover_can_be_faced_before_the_move_is_made(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(), bo((6, 0))])
    dice(12, 2)
    mouse.click(window.field, (1, 0))
    keys("]]\n")
    assert (combatant(window, "Ann").at, combatant(window, "Ann").facing) == ((1, 0), "s")


def test_arrows_change_a_target_and_its_intent(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(now=PLAYER), bo(), di()])
    dice(12, 8, 2)
    press(Key.Key_Right)
    assert written(window)[0] == {"target": "Di", "intent": "strike", "stunt": None}
    press(Key.Key_Right)
    click_on(window, "Di")
    assert written(window)[0] == {"target": "Di", "intent": "disengage", "stunt": None}


def test_a_name_stays_text_everywhere(qtbot, empty_library):
    name = "<b>Al</b> & <img src=x>"
    window = skirmish(qtbot, empty_library, [fighter(name, "a", (0, 0)), bo((9, 0))])
    dice(12, 2)
    assert name in window.log.toPlainText()
    assert f"{name}: Opening action" in words(window)
    assert "&lt;b&gt;Al" in window.roster.model().index(0).data(Qt.ItemDataRole.ToolTipRole)
