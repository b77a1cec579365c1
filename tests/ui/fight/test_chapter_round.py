from tests.support import mouse
from tests.support.fight_window import Key, clearing_road, click_on, combatant, dice, keys, title
from tests.support.widgets import press


def test_the_chapters_round_played_by_keys_and_mouse_reaches_its_closing_table(qtbot, library):
    window = clearing_road(qtbot, library)
    dice(7, 7, 10, 9, 7, 6)
    assert [each.name for each in window.controller.fight.in_order()] == [
        "Tomas",
        "Kest",
        "Viktor",
        "Freyja",
        "Rodek",
        "Brynn",
    ]

    keys("r")
    click_on(window, "Brynn")
    dice(8, 5)

    assert title(window) == "Kest: Opening action"
    mouse.click(window.field, (-2, 3))
    assert window.field.preview.caption == "15′ · Engages Freyja"
    mouse.click(window.field, (-2, 3))

    mouse.drag(window.field, (1, 2), (2, 3), (3, 5))

    assert title(window) == "Brynn: Opening action"
    press(Key.Key_Up)
    press(Key.Key_Right)
    keys("\n")

    assert title(window) == "Targets"
    keys("v")
    click_on(window, "Rodek")
    keys("\n")

    rolled = {
        ("Freyja", "Kest"): 8, ("Kest", "Freyja"): 7, ("Viktor", "Rodek"): 6,
        ("Rodek", "Viktor"): 8, ("Viktor", "Brynn"): 6, ("Brynn", "Viktor"): 7,
    }  # fmt: skip
    dice(*(rolled[row.name, row.against] for row in window.controller.session.sheet.rows))
    dice(9, 8, 9)
    assert title(window) == "Defenses"
    dice(5, 7, 7)
    keys("e")

    fight = window.controller.fight
    assert fight.round == 2
    table = {each.name: (each.health, each.fatigue, fight.name_of(each.momentum)) for each in fight.in_order()}
    assert table == {
        "Freyja": (9, 0, "Kest"), "Viktor": (5, 1, ""), "Tomas": (7, 0, ""),
        "Kest": (4, 1, ""), "Rodek": (7, 0, ""), "Brynn": (4, 1, "Viktor"),
    }  # fmt: skip
    assert combatant(window, "Tomas").loading == 0
    assert "Freyja wounds Kest: 5 Health" in window.log.toPlainText()
