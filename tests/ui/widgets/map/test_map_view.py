from itertools import combinations
from threading import Event

import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmapCache, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QVBoxLayout, QWidget

from tests.support.maps import picture
from tests.support.mouse import CTRL, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT, click, drag
from tiltyard.rules.core.display.cards import Badge, Card
from tiltyard.rules.core.space.board import TERRAINS, Board, Bounds, Picture
from tiltyard.rules.core.space.squares import FACINGS
from tiltyard.ui.theme import theme
from tiltyard.ui.widgets.map import MapView, MovePreview, Reach, Token, paint_map, scene, short_label
from tiltyard.ui.widgets.map.geometry import around
from tiltyard.ui.widgets.map.ground import background
from tiltyard.ui.widgets.map.overlays import handle_of
from tiltyard.ui.widgets.map.tokens import marks

FREYJA = Token("freyja", "Freyja", 0, (0, 0), "e", Card(9, 9))
KEST = Token("kest", "Kest", 1, (3, 0), "w", Card(4, 9))
SIGNALS = "token_clicked token_double_clicked square_clicked menu_requested tokens_dropped token_turned painted"


class Window(QWidget):
    def __init__(self):
        super().__init__()
        self.keys = []

    def keyPressEvent(self, event):
        self.keys.append(event.key())


@pytest.fixture
def view(qtbot):
    window = Window()
    qtbot.addWidget(window)
    view = MapView()
    QVBoxLayout(window).addWidget(view)
    view.set_board(Board(Bounds(-3, -2, 10, 8)))
    view.set_tokens([FREYJA, KEST])
    window.resize(640, 520)
    window.show()
    qtbot.waitExposed(window)
    yield view
    window.close()


@pytest.fixture
def emitted(view):
    emitted = []
    for name in SIGNALS.split():
        getattr(view, name).connect(lambda *arguments, name=name: emitted.append((name, *arguments[:2])))
    return emitted


def wheel(view, at, turn):
    at, still = QPointF(at), Qt.MouseButton.NoButton
    event = QWheelEvent(at, at, QPoint(), QPoint(0, turn), still, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(view.viewport(), event)


def in_grey(*tokens, terrain=None):
    board = Board(Bounds(0, 0, 2, 1), {terrain: [(0, 0)]} if terrain else {})
    image = QImage(128, 64, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        paint_map(painter, QRectF(image.rect()), board, tokens)
    return image.convertToFormat(QImage.Format.Format_Grayscale8)


def all_differ(pictures):
    return all(one != other for one, other in combinations(pictures, 2))


@pytest.mark.parametrize(
    ("name", "label"),
    [("Bandit 3", "B3"), ("Bandit Archer 2", "BA2"), ("Dire Wolf 12", "D12"), ("kest", "Ke"), ("7", "7"), (" ", "?")],
)
def test_a_label_is_short_and_keeps_its_number(name, label):
    assert short_label(name) == label


@pytest.mark.parametrize(
    "labels",
    [
        {"Brother Anselm": "BAn", "Bandit Archer": "BAr", "Bandit 1": "B1", "Pip": "Pi"},
        {"Bandit 1": "Ba1", "Bandit 2": "Ba2", "Brigand 1": "Br1"},
        {"Kest": "Kes", "Kelda": "Kel"},
        {"Old Tom": "OlT", "Odd Tom": "OdT"},
        {"?": "?", "??": "?"},
    ],
)
def test_tokens_whose_labels_would_be_alike_get_longer_ones(view, labels):
    view.set_tokens(Token(name, name, 0, (place, 0)) for place, name in enumerate(labels))
    assert {name: token.label or short_label(token.name) for name, token in view.tokens.items()} == labels


def test_the_map_is_shown_while_its_picture_is_decoded_elsewhere(qtbot, view, monkeypatch):
    go, decode = Event(), background._decode
    monkeypatch.setattr(background, "_decode", lambda contents: go.wait(10) and decode(contents))
    view.pictures = lambda id: picture(color="#336699")
    view.set_board(Board(Bounds(0, 0, 8, 6), picture=Picture("slow", 0, 0, 8, 6)))

    def shows_picture():
        return view.viewport().grab().toImage().pixelColor(view.point_of((6, 4))).name() == "#336699"

    assert not shows_picture()
    go.set()
    qtbot.waitUntil(shows_picture)


def test_clicks_report_the_token_or_the_square_and_nothing_off_the_map(view, emitted):
    click(view, (3, 0))
    assert view.selection == ["kest"]
    click(view, (-3, -2))
    click(view, QPoint(2, 2))
    QTest.mouseDClick(view.viewport(), LEFT, PLAIN, view.point_of((0, 0)))
    assert emitted == [("token_clicked", "kest"), ("square_clicked", (-3, -2)), ("token_double_clicked", "freyja")]
    assert view.selection == []


def test_picking_a_target_or_a_destination_keeps_the_selection(view):
    view.set_selection(["freyja"])
    view.set_targets(["kest"])
    view.set_reachable({(1, 1): Reach()})
    click(view, (3, 0))
    click(view, (1, 1))
    assert view.selection == ["freyja"]


def test_a_click_finds_the_standing_above_the_fallen(view, emitted):
    view.set_tokens([FREYJA, KEST._replace(square=(0, 0), card=Card(0, 9, pose="down"))])
    click(view, (0, 0))
    assert emitted == [("token_clicked", "freyja")]


def test_ctrl_click_and_a_band_select_several(view, emitted):
    click(view, (0, 0), keys=CTRL)
    click(view, (3, 0), keys=CTRL)
    click(view, (0, 0), keys=CTRL)
    assert view.selection == ["kest"]
    drag(view, (-1, -1), (1, 1), keys=SHIFT)
    assert view.selection == ["kest", "freyja"]
    assert emitted == []


def test_a_drop_is_reported_for_the_whole_selection_and_moves_nobody(view, emitted):
    view.set_selection(["freyja", "kest"])
    drag(view, (0, 0), (1, 1), (-1, 2))
    assert emitted == [("tokens_dropped", {"freyja": (-1, 2), "kest": (2, 2)})]
    assert view.tokens["freyja"].square == (0, 0)


def test_escape_abandons_a_drag(view, emitted):
    drag(view, (0, 0), (1, 1), release=False)
    QTest.keyClick(view, Qt.Key.Key_Escape)
    QTest.mouseRelease(view.viewport(), LEFT, PLAIN, view.point_of((1, 1)))
    assert emitted == []


def test_a_token_that_may_not_move_cannot_be_dragged(view, emitted):
    view.set_tokens([FREYJA._replace(movable=False)])
    drag(view, (0, 0), (1, 1))
    assert emitted == []


def test_the_handle_turns_the_selected_token(view, emitted):
    view.set_selection(["freyja"])
    drag(view, view.mapFromScene(handle_of(view.grid_layout, FREYJA)), (-2, 2))
    assert emitted == [("token_turned", "freyja", "sw")]


def test_a_quick_stroke_leaves_no_gaps_and_shift_fills_a_box(view, emitted):
    view.set_brush("difficult")
    drag(view, (0, 0), (3, 0))
    drag(view, (0, 0), (1, 1), keys=SHIFT)
    assert [squares for _, _, squares in emitted] == [
        [(0, 0), (1, 0), (2, 0), (3, 0)],
        [(0, 0), (0, 1), (1, 0), (1, 1)],
    ]


@pytest.mark.parametrize("button", [LEFT, MIDDLE, RIGHT])
def test_dragging_the_ground_pans_and_says_nothing(view, emitted, button):
    start = view.point_of((1, 3))
    drag(view, start, start + QPoint(40, -30), button=button)
    assert view.point_of((1, 3)) == start + QPoint(40, -30)
    assert emitted == []


def test_a_right_click_asks_for_a_menu(view, emitted):
    click(view, (3, 0), RIGHT)
    assert emitted == [("menu_requested", "kest", (3, 0))]


def test_the_wheel_zooms_about_the_pointer(view):
    at, before = view.point_of((5, 4)), view.zoom
    wheel(view, at, 240)
    assert view.zoom > before
    assert (view.point_of((5, 4)) - at).manhattanLength() <= 2


def test_it_keeps_fitting_until_the_gm_zooms(view):
    before = view.zoom
    view.window().resize(400, 300)
    QApplication.processEvents()
    assert view.zoom < before
    view.zoom_in()
    chosen = view.zoom
    view.window().resize(640, 520)
    QApplication.processEvents()
    assert view.zoom == chosen
    view.fit()
    assert view.zoom == before


def test_a_token_can_be_brought_into_view(view):
    wheel(view, view.point_of((-3, 5)), 1200)
    assert not view.viewport().rect().contains(view.point_of(KEST.square))
    view.ensure_visible("kest")
    assert view.viewport().rect().contains(view.point_of(KEST.square))


def test_open_ground_follows_whoever_strays(view):
    view.set_board(Board(None))
    view.set_tokens([FREYJA, KEST._replace(square=(-60, 25))])
    assert all(view.viewport().rect().contains(view.point_of(square)) for square in [(0, 0), (-60, 25)])


def test_keys_pass_to_the_window(view):
    keys = [Qt.Key.Key_Left, Qt.Key.Key_Down, Qt.Key.Key_B, Qt.Key.Key_Space, Qt.Key.Key_Escape]
    for key in keys:
        QTest.keyClick(view, key)
    assert view.window().keys == keys


def test_only_changed_tokens_are_drawn_again(view, monkeypatch):
    view.viewport().repaint()
    drawn = []
    monkeypatch.setattr(scene, "paint_token", lambda painter, token, *_: drawn.append(token.id))
    view.set_tokens([FREYJA._replace(), KEST._replace(facing="n")])
    view.viewport().repaint()
    assert drawn == ["kest"]


def test_whoever_has_gone_leaves_the_map_and_the_selection(view):
    view.set_selection(["kest"])
    view.set_tokens([FREYJA, KEST._replace(card=Card(4, 9, pose="gone"))])
    assert (list(view.tokens), view.selection) == (["freyja"], [])


def test_each_overlay_shows_and_clears(view):
    bare = view.grab().toImage()
    pictures = [bare]
    for reach in (Reach(), Reach(engages=True), Reach(engages=True, rear=True)):
        view.set_reachable({(2, 0): reach})
        pictures.append(view.grab().toImage())
    view.set_targets(["kest"])
    pictures.append(view.grab().toImage())
    view.set_preview(MovePreview("freyja", ((1, 0), (2, 0)), "e", "10′ · Engages <b>Kest"))
    pictures.append(view.grab().toImage())
    caption = view.findChild(QLabel)
    assert all_differ(pictures)
    assert caption.textFormat() == Qt.TextFormat.PlainText
    assert view.viewport().rect().contains(caption.geometry())
    view.set_reachable({})
    view.set_targets([])
    view.set_preview(None)
    assert view.grab().toImage() == bare


def test_a_tooltip_shows_a_name_as_text(view):
    view.set_tokens([FREYJA._replace(name="<img src=x>", hidden=True)])
    tip = view.describe(QPointF(view.point_of((0, 0))))
    assert "&lt;img src=x&gt;" in tip
    assert "Health 9 of 9" in tip
    assert "Hidden" in tip


def test_it_follows_a_change_of_theme(view, qtbot):
    lightness = []
    for mode in ("light", "dark", "system"):
        theme().set_mode(mode)
        qtbot.wait(1)
        lightness.append(view.viewport().grab().toImage().pixelColor(view.point_of((1, 3))).lightness())
    assert lightness[0] > 140 > 110 > lightness[1]


def test_every_terrain_facing_side_and_state_is_drawn_differently_even_in_grey(qapp):
    states = [{flag: True} for flag in ("active", "leader", "hidden", "reserve")]
    states += [{"card": Card(9, 9, pose=pose)} for pose in ("prone", "down", "dead")]
    states += [{"card": Card(3, 9)}, {"card": Card(9, 9, (Badge("Fatigue 1", icon="tired"),))}]
    states += [{"facing": facing} for facing in FACINGS] + [{"side": side} for side in range(1, 8)]
    pictures = [in_grey(FREYJA._replace(**state)) for state in states]
    assert all_differ(pictures + [in_grey(terrain=terrain) for terrain in TERRAINS])


def test_the_upper_hand_and_an_aim_are_drawn_differently(qapp):
    cards = [Card(9, 9), Card(9, 9, arrow="kest"), Card(9, 9, aim="kest")]
    assert all_differ([in_grey(FREYJA._replace(card=card), KEST._replace(square=(1, 0))) for card in cards])


def test_a_damaged_portrait_leaves_the_plain_token(qapp):
    assert in_grey(FREYJA._replace(portrait=b"not a picture")) == in_grey(FREYJA)


def test_pointing_at_someone_or_selecting_them_picks_out_their_target(view):
    def has_arrow():
        return view.viewport().grab().toImage().pixelColor(view.point_of((1, 0))).name() == "#4df3ff"

    view.set_tokens([FREYJA._replace(card=Card(9, 9, aim="kest")), KEST])
    assert not has_arrow()
    QTest.mouseMove(view.viewport(), view.point_of((0, 0)))
    assert has_arrow()
    QTest.mouseMove(view.viewport(), view.point_of((3, 0)))
    assert not has_arrow()
    view.select(["freyja"])
    assert has_arrow()
    assert "Target: Kest" in view.describe(QPointF(view.point_of((0, 0))))
    assert "Target of: Freyja" in view.describe(QPointF(view.point_of((3, 0))))


def test_no_clash_mark_covers_a_tokens_number(view, monkeypatch):
    def number_shown(*cards):
        view.set_tokens([Token("a", "Wolf 1", 0, (3, 3), "n", cards[0]), Token("b", "Ann", 1, (4, 3), "w", cards[1])])
        image, red = view.viewport().grab().toImage(), QColor("red")
        return sum(image.pixelColor(x, y) == red for x in range(image.width()) for y in range(image.height()))

    monkeypatch.setattr(marks, "paint_tag", lambda painter, tag, at, size: painter.fillRect(around(at, 12), "red"))
    QPixmapCache.clear()
    calm = number_shown(Card(1, 1), Card(1, 1))
    clashing = number_shown(Card(1, 1, aim="b", engaged=("b",)), Card(1, 1, aim="a", engaged=("a",)))
    QPixmapCache.clear()
    assert clashing == calm > 0
