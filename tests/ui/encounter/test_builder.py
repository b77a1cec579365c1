import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSplitter

from tests.support import mouse
from tests.support.builder import add, library_window, new_encounter, open_tab, pick, row_named, saved
from tests.support.widgets import CTRL, choose, click, named, press, retype, words
from tiltyard.rules.registry import DEFAULT_SYSTEM as SYSTEM
from tiltyard.services.encounter import Lineups

Key = Qt.Key


@pytest.fixture
def window(qtbot, empty_library):
    entries = empty_library.entries
    entries.create(SYSTEM, "weapons", "Club")
    entries.create(SYSTEM, "armor", "Hide")
    entries.create(SYSTEM, "creatures", "Bandit")
    entries.create(SYSTEM, "creatures", "Ada", party=True)
    return library_window(qtbot, empty_library)


@pytest.fixture
def page(window):
    page = new_encounter(window, "Ambush")
    add(page, "band", 3)
    return page


def select(page, *names):
    for place, name in enumerate(names):
        mouse.click(named(page, "Map"), row_named(page, name).at, keys=mouse.CTRL if place else mouse.PLAIN)
    named(page, "Map").setFocus()


def test_a_weapon_and_a_creature_are_made_and_go_into_an_encounter(qtbot, empty_library):
    window = library_window(qtbot, empty_library)
    for key, name in (("weapons", "Boar Spear"), ("creatures", "Poacher")):
        window.show_page(key).setFocus()
        press(Key.Key_N, CTRL)
        QTest.keyClicks(window.focusWidget(), name)
        retype(named(window.page, "Reach" if key == "weapons" else "Toughness"), "4")
    choose(named(window.page, "Add weapon"), "boar")
    page = new_encounter(window, "In the woods")
    add(page, "poa", 2)
    with qtbot.waitSignal(window.play_requested) as asked:
        click(named(page, "Play"))
    entrants = Lineups(empty_library).lineup(*asked.args).entrants
    assert [(each.name, each.stats["toughness"]) for each in entrants] == [("Poacher 1", 4), ("Poacher 2", 4)]
    weapon = entrants[0].loadout["weapons"][0]["weapon"]
    assert (weapon["name"], weapon["reach"]) == ("Boar Spear", 4)


def test_play_says_why_it_cannot_start(window):
    page = new_encounter(window, "Empty")
    assert not named(page, "Play").isEnabled()
    assert "There is nobody to fight" in words(page)
    add(page, "band")
    assert named(page, "Play").isEnabled()


def test_creatures_join_the_foes_and_the_party_takes_its_places(page):
    click(named(page, "Add the Party"))
    assert [(row.name, row.side) for row in saved(page).rows[2:]] == [("Bandit 3", "foes"), ("Party member", "party")]
    assert "Ada" in [token.name for token in named(page, "Map").tokens.values()]


def test_a_token_is_moved_and_turned_by_mouse_and_keys(page):
    mouse.drag(named(page, "Map"), row_named(page, "Bandit 2").at, (3, 3))
    named(page, "Map").setFocus()
    for key in (Key.Key_Right, Key.Key_Down, Key.Key_E, Key.Key_E):
        press(key)
    row = row_named(page, "Bandit 2")
    assert (row.at, row.facing) == ((4, 4), "n")
    press(Key.Key_Z, CTRL)
    assert named(page, "Map").tokens[row.id].facing == "w"


def test_a_step_off_the_map_is_refused_with_the_reason(page):
    mouse.drag(named(page, "Map"), row_named(page, "Bandit 1").at, (0, 0))
    named(page, "Map").setFocus()
    press(Key.Key_Up)
    assert "off the map" in page.workspace.notices.text()
    assert row_named(page, "Bandit 1").at == (0, 0)


def test_delete_removes_the_selected_and_never_the_encounter(page):
    select(page, "Bandit 2")
    press(Key.Key_Delete)
    press(Key.Key_Delete)
    assert [row.name for row in saved(page).rows] == ["Bandit 1", "Bandit 3"]
    assert page.entry.deleted is None


def test_a_stroke_of_terrain_is_one_undo_and_can_be_erased(page):
    view = named(page, "Map")
    view.setFocus()
    press(Key.Key_1)
    mouse.drag(view, (1, 1), (3, 1))
    press(Key.Key_X)
    mouse.click(view, (2, 1))
    assert saved(page).board.terrain == {"difficult": [(1, 1), (3, 1)]}
    press(Key.Key_Z, CTRL)
    press(Key.Key_Z, CTRL)
    assert view.board.terrain == {}


def test_letters_typed_in_a_form_are_not_taken_as_commands(page):
    select(page, "Bandit 1")
    retype(named(page, "Name", 1), "Queen Lex 1")
    select(page, "Bandit 2")
    assert [(row.name, row.facing) for row in saved(page).rows[:2]] == [("Queen Lex 1", "w"), ("Bandit 2", "w")]


def test_a_name_that_is_taken_is_refused_at_its_field(page):
    select(page, "Bandit 1")
    retype(named(page, "Name", 1), "Bandit 2")
    press(Key.Key_Return)
    assert "already a “Bandit 2”" in words(page)
    assert saved(page).rows[0].name == "Bandit 1"


def test_an_override_is_marked_leaves_the_bestiary_alone_and_resets(page):
    select(page, "Bandit 1")
    assert named(page, "Health") is None
    click(named(page, "Numbers"))
    retype(named(page, "Health"), "12")
    assert row_named(page, "Bandit 1").stats == {"health": 12}
    assert page.library.entries.named(SYSTEM, "creatures", "Bandit").values["health"] == 8
    click(named(page, "Reset Health"))
    assert row_named(page, "Bandit 1").stats == {}
    assert named(page, "Health").text() == "8"


def test_a_closed_fold_opens_only_for_those_who_use_it(page):
    select(page, "Bandit 1")
    click(named(page, "Gear"))
    choose(named(page, "Armor"), "hide")
    click(named(page, "Gear"))
    select(page, "Bandit 2")
    assert named(page, "Armor") is None
    select(page, "Bandit 1")
    assert named(page, "Armor").currentText() == "Hide"


def test_a_condition_applies_to_the_whole_selection_and_unticking_forgets_it(page):
    select(page, "Bandit 1", "Bandit 3")
    click(named(page, "Starting condition"))
    assert named(page, "Health now").text() == "8"
    click(named(page, "Unaware"))
    assert [row.now for row in saved(page).rows] == [{"unaware": True}, {}, {"unaware": True}]
    click(named(page, "Unaware"))
    assert [row.now for row in saved(page).rows] == [{}, {}, {}]


def test_reserves_enter_on_a_round_and_cannot_be_everyone(page):
    select(page, "Bandit 3")
    click(named(page, "Entrance"))
    click(named(page, "In reserve"))
    retype(named(page, "Enters in round"), "3")
    assert [(row.reserve, row.arrives) for row in saved(page).rows[1:]] == [(False, None), (True, 3)]
    select(page, "Bandit 1", "Bandit 2")
    click(named(page, "In reserve"))
    assert not named(page, "Play").isEnabled()


def test_a_row_takes_another_of_its_loadouts(page):
    bandit = page.library.entries.named(SYSTEM, "creatures", "Bandit")
    heavy = page.library.creatures.add_loadout(bandit.id, "Heavy")
    select(page, "Bandit 2")
    choose(named(page, "Loadout"), "heavy")
    assert [row.loadout for row in saved(page).rows] == ["", heavy.id, ""]


def test_sides_get_a_leader_morale_and_stances(page):
    open_tab(page, "Sides")
    choose(named(page, "Leader", 1), "bandit 2")
    pick(named(page, "Morale", 1), "Org")
    click(named(page, "Add a side"))
    retype(named(page, "Side name", 2), "Watch")
    pick(named(page, "Toward Party", 1), "All")
    plan = saved(page)
    _, foes, watch = plan.sides
    assert (plan.row(foes.leader).name, foes.values) == ("Bandit 2", {"morale": "organized"})
    assert (watch.name, plan.stance(watch.id, "party"), plan.stance(watch.id, "foes")) == ("Watch", "allied", "hostile")


def test_removing_a_side_with_members_offers_to_undo(page):
    open_tab(page, "Sides")
    click(named(page, "Remove this side and its members", 1))
    assert saved(page).rows == []
    click(named(page.workspace.notices, "Undo"))
    assert len(saved(page).rows) == 3


def test_a_size_is_taken_only_once_it_is_typed_whole(page):
    before = [row.at for row in saved(page).rows]
    open_tab(page, "Setting")
    retype(named(page, "Width"), "30")
    press(Key.Key_Return)
    assert named(page, "Map").board.bounds.width == 30
    assert [row.at for row in saved(page).rows] == before


def test_an_encounter_can_go_without_a_map_and_get_one_back(page):
    open_tab(page, "Setting")
    click(named(page, "Use a map"))
    assert saved(page).board is None
    assert named(page, "Play").isEnabled()
    click(named(page, "Add a map"))
    assert len(named(page, "Map").tokens) == 3


def test_an_encounter_can_be_set_to_start_under_fog(page):
    open_tab(page, "Setting")
    click(named(page, "Start under fog"))
    assert (saved(page).board.fogged, saved(page).board.fog_by_sight) == (True, True)
    click(named(page, "Fog by sight"))
    assert (saved(page).board.fogged, saved(page).board.fog_by_sight) == (True, False)


def test_the_scene_and_house_rules_reach_the_line_up(page):
    page.library.entries.create(SYSTEM, "house-rules", "Gritty", {"fatigue_slows": True})
    open_tab(page, "Setting")
    pick(named(page, "Visibility"), "Poor")
    choose(named(page, "Play by"), "gritty")
    click(named(page, "For this encounter only"))
    click(named(page, "Knockdown"))
    lineup = Lineups(page.library).lineup(page.entry.id)
    assert lineup.scene == {"visibility": "poor"}
    assert lineup.rules["fatigue_slows"] and lineup.rules["knockdown"]
    click(named(page, "Reset Knockdown"))
    assert saved(page).options == {}


def test_notes_are_saved_and_found_by_search(page):
    open_tab(page, "Notes")
    retype(named(page, "Read aloud"), "Smoke rises.")
    retype(named(page, "Private notes"), "The miller lied.")
    assert saved(page).read_aloud == "Smoke rises."
    press(Key.Key_F, CTRL)
    QTest.keyClicks(QApplication.focusWidget(), "miller")
    assert page.entry.name == "Ambush"
    assert "Bandit ×3" in words(page)
    QTest.keyClicks(QApplication.focusWidget(), "s")
    assert "Nothing matches" in words(page)


def test_an_encounter_is_duplicated_deleted_and_brought_back(page):
    click(named(page, "Encounters"))
    press(Key.Key_D, CTRL)
    assert (page.entry.name, len(saved(page).rows)) == ("Ambush copy", 3)
    press(Key.Key_Left, Qt.AltModifier)
    press(Key.Key_Delete)
    assert page.entry.name == "Ambush"
    click(named(page.workspace.notices, "Undo"))
    assert list(page.library.entries.names(SYSTEM, "encounters").values()) == ["Ambush", "Ambush copy"]


def test_undoing_everything_leaves_the_builder_for_the_empty_list(page):
    select(page, "Bandit 1")
    for _ in range(3):
        press(Key.Key_Z, CTRL)
    assert "No encounters yet" in words(page)


def test_a_creature_deleted_elsewhere_is_said_to_be_left_out(window, page):
    click(named(page, "Add the Party"))
    window.show_page("creatures")
    page.library.entries.delete(page.library.entries.named(SYSTEM, "creatures", "Bandit").id)
    window.show_page("encounters")
    assert "Bandit has been deleted" in words(page)
    select(page, "Bandit 1")
    click(named(page, "Starting condition"))
    assert named(page, "Play").isEnabled()


def test_a_further_command_stands_beside_play(page):
    command, pressed = QAction("Rehearse", page), []
    command.triggered.connect(lambda: pressed.append(page.entry.name))
    page.add_command(command)
    click(named(page, "Rehearse"))
    assert pressed == ["Ambush"]


def test_every_starter_encounter_opens_ready_to_play(qtbot, library):
    window = library_window(qtbot, library)
    for entry in library.entries.all(SYSTEM, "encounters"):
        window.reveal(entry.id)
        window.page.open_builder()
        assert named(window.page, "Play").isEnabled()
        assert named(window.page, "Map").width() > window.width() / 2


def test_forms_survive_the_tab_order_being_worked_out_again(qtbot, library):
    # Looking widgets up from the window would keep PySide's wrappers alive, and so hide the fault.
    window = library_window(qtbot, library)
    page = window.show_page("encounters")
    page.open_builder()
    page.controller.select([page.controller.plan.rows[0].id])
    *_, numbers, gear = page.builder._inspector._parts
    for fold in (gear, numbers):
        fold.set_open(True)
    assert numbers.form.control("melee").currentText() == "Skilled +1"


def test_a_fold_that_was_opened_stays_open_from_one_combatant_to_the_next(page):
    select(page, "Bandit 1")
    click(named(page, "Starting condition"))
    select(page, "Bandit 2")
    click(named(page, "Hidden"))
    assert [row.name for row in saved(page).rows if row.now] == ["Bandit 2"]
    click(named(page, "Starting condition"))
    select(page, "Bandit 3")
    assert named(page, "Hidden") is None


def test_each_pane_comes_back_as_itself_after_closing_in_the_builder(qtbot, window, page):
    window.close()
    again = library_window(qtbot, window.library).page
    assert again.browser.orientation() == Qt.Orientation.Horizontal
    assert len({each.objectName() for each in again.findChildren(QSplitter)}) == 2
