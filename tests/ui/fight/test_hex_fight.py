import pytest
from PySide6.QtCore import QPointF, Qt, QUrl

from tests.support import mouse
from tests.support.fight_window import clearing_road, click_on, combatant, command, keys, title
from tests.support.hex_windows import entry, ford
from tests.support.improvising import Hands
from tests.support.sessions import accept
from tests.support.widgets import CTRL, press, words
from tiltyard.rules.core.display.log import Calculation
from tiltyard.rules.core.space import hexes
from tiltyard.rules.core.space.grid import HEXES
from tiltyard.services.condition import summary
from tiltyard.services.encounter import Encounters
from tiltyard.services.fight.blows import ends_in_account
from tiltyard.services.printing.cards import creature_card
from tiltyard.ui.fight.energy_table import account_html
from tiltyard.ui.widgets.map import MovePreview
from tiltyard.ui.widgets.map.caption import Caption


@pytest.fixture
def window(qtbot, library):
    return ford(qtbot, library)


def acting(window):
    return window.controller.fight.combatants[window.controller.acting]


def play_to_a_wound(window):
    """Play until someone is wounded, and return the revision and the place of its line."""
    session = window.controller.session
    for _ in range(300):
        known = len(session.revisions)
        window.controller.do(lambda: accept(session))
        for each in session.revisions[known:]:
            for place, line in enumerate(each.lines):
                if line.kind in ("wound", "grave-wound"):
                    return each, place
    raise AssertionError("nobody was wounded")


def test_the_arrows_step_from_hex_to_hex_and_the_title_counts_the_points(window):
    mover, start = window.controller.acting, acting(window).at
    assert title(window).endswith("8 points left")
    press(Qt.Key.Key_PageUp)
    press(Qt.Key.Key_Right)
    assert window.field.preview.caption.startswith("2 pt")
    keys("\n")
    assert window.controller.fight.combatants[mover].at == hexes.neighbors(hexes.neighbors(start)[0])[1]
    assert title(window).endswith("6 points left")


def test_undo_names_the_turn_without_the_points_that_were_left(window):
    press(Qt.Key.Key_Right)
    keys("\n")
    assert window.commands.undo.iconText() == "Undo Turn"


def test_a_bracket_turns_a_sixth(window):
    click_on(window, "Raider")
    faced = []
    for _ in hexes.FACINGS:
        command(window, "combatant", "Turn right")
        faced.append(combatant(window, "Raider").facing)
    assert faced == ["nw", "ne", "e", "se", "sw", "w"]


def test_the_ruler_gives_metres_and_cover_is_not_offered(window):
    press(Qt.Key.Key_T, CTRL)
    mouse.drag(window.field, (0, 0), (3, 4))
    assert "5 m" in words(window.field).split("\n")
    menus = [each.menu() for each in window.commands.menus["map"].actions() if each.menu()]
    offered = [each.iconText() for menu in menus for each in menu.actions() if each.isVisible()]
    assert "Difficult" in offered
    assert "Solid cover" not in offered


def test_the_players_see_hexes_too(window):
    press(Qt.Key.Key_F7)
    assert window.players.screen.stage.grid_layout.grid is HEXES
    window.players.close()


def test_the_body_is_of_the_one_to_act_then_the_one_struck_then_the_one_selected(window):
    assert window.body.who == window.controller.acting
    revision, place = play_to_a_wound(window)
    assert window.body.who == revision.lines[place].about[1]
    wound = window.controller.fight.combatants[window.body.who].wounds[-1]
    assert wound.place in window.body.view.accessibleDescription()
    click_on(window, "Konrad")
    assert window.body.who == combatant(window, "Konrad").id
    command(window, "combatant", "Edit numbers")
    assert window.drawer.panel.wounds.isVisible()
    assert window.drawer.panel.wounds.diagram == window.body.view.diagram


def test_each_part_of_the_body_has_its_own_tooltip(window):
    view = window.body.view
    points = (QPointF(x, y) for x in range(0, view.width() // 2, 3) for y in range(0, view.height(), 3))
    told = {view.describe(point).partition(":")[0] for point in points}
    assert told >= {region.label for region in view.diagram.regions}


def test_the_body_can_be_put_away_and_stays_so(qtbot, library, window):
    press(Qt.Key.Key_J, CTRL)
    assert not window.body.isVisible()
    assert not ford(qtbot, library).body.isVisible()


def test_a_game_without_bodies_shows_none(qtbot, library):
    window = clearing_road(qtbot, library)
    assert not window.body.isVisible()
    assert not window.body.switch.isVisible()


def test_a_blow_opens_into_a_row_for_each_layer(window):
    revision, place = play_to_a_wound(window)
    account = revision.lines[place].sums[-1]
    window.log.anchorClicked.emit(QUrl(f"line:{revision.number}/{place}"))
    cells = window.log.toPlainText().partition("Left\n")[2].replace("\u200b", "").split()
    left, expected = account.total, []
    for layer, taken in account.terms.items():
        left -= taken
        expected += [*layer.split(), str(taken), str(left)]
    assert cells[: len(expected)] == expected


def test_a_term_that_happens_to_equal_its_sum_is_no_account_and_names_stay_text(qapp):
    chance, defense = Calculation("Chance", {"Base": 50, "Defense": -25}), Calculation("Defense", {"Shield": 25})
    assert not ends_in_account([chance, defense])
    assert "<i>" not in account_html(Calculation("<i>", {"<i>Mail": 3}), lambda words: words)


def test_a_moves_caption_is_in_the_games_own_words(window):
    window.field.square_hovered.emit((11, 5))
    assert window.field.preview.caption.startswith("6 pt · Reaches Raider")
    assert window.field.preview.facing == "e"


def test_a_long_caption_wraps_to_stay_on_the_map(window):
    window.field.set_preview(MovePreview(window.controller.acting, ((6, 5),), "e", "Invites a free blow. " * 12))
    (caption,) = (each for each in window.field.findChildren(Caption) if each.isVisible())
    assert window.field.viewport().rect().contains(caption.geometry())


def test_bleeding_is_carried_into_the_next_fight_and_has_no_boxes_on_a_card(qtbot, library):
    adela = entry(library, "creatures", "Adela")
    library.creatures.carry({adela.id: {"bleeding": {"Chest": 480}}})
    assert combatant(ford(qtbot, library), "Adela").bleeding == {"Chest": 480}
    assert summary(library, library.entries.get(adela.id)) == "Bleeding (Chest)"
    assert len(creature_card(library, library.entries.get(adela.id)).tracks) == 2


def test_twelve_combatants_and_the_body_fit_a_small_screen(qtbot, library):
    encounter = entry(library, "encounters", "The Toll at the Ford")
    encounters = Encounters(library)
    encounters.add(encounter.id, entry(library, "creatures", "Wolf").id, count=6)
    window = ford(qtbot, library)
    window.resize(1366, 738)
    qtbot.waitUntil(lambda: window.roster.verticalScrollBar().maximum() == 0 and window.height() == 738)
    assert len(window.controller.fight.order) == 12
    assert window.body.isVisible()


def test_an_outside_blow_starts_from_a_weapons_joules_and_lands_with_its_draws_unseen(window):
    hands = Hands(window)
    hands.keys("%")
    hands.click_on("Raider")
    (line,) = (each for revision in window.controller.session.revisions for each in revision.lines if each.sums)
    assert line.text.startswith("Blow: Raider takes a blow to the ")
    assert (line.sums[0].terms, window.controller.session.undo_label) == ({"Amount": 60}, "Make something happen")


def test_a_stunt_costs_points_and_leaves_the_rest_of_the_turn(window):
    hands = Hands(window)
    hands.keys("/")
    hands.name("sand")
    assert "It costs Adela 4 points." in words(window.drawer)
    hands.click_on("Raider")
    hands.dice(100)
    assert (combatant(window, "Raider").blind, window.controller.session.sheet.title) == (True, "Turn, 4 points left")


def test_the_map_and_the_sheet_agree_on_a_move_that_ends_with_a_turn(window):
    press(Qt.Key.Key_Right)
    window.field._turn(window.controller.acting, "w")
    decision = window.sheet.decision
    assert window.field.preview.caption.startswith("2 pt")
    assert decision.choice.describe(decision.proposal).endswith("(2 points)")
