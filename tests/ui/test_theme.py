import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QApplication, QListView, QWidget

from tests.support.inspection import contrast
from tests.support.widgets import shown
from tiltyard.rules.core.space.board import TERRAINS
from tiltyard.rules.registry import SYSTEMS
from tiltyard.services.starter import featured
from tiltyard.ui.app import make_window
from tiltyard.ui.icons import icon
from tiltyard.ui.theme import FONT_PIXELS, colors, theme
from tiltyard.ui.theme.palettes import DARK, LIGHT
from tiltyard.ui.widgets.map import map_colors
from tiltyard.ui.widgets.map.ground.terrain import terrain_color


@pytest.mark.parametrize("of", [LIGHT, DARK], ids=["light", "dark"])
def test_every_text_color_is_readable_on_every_surface(of):
    for color in (of.text, of.muted, of.accent, of.good, of.warning, of.danger, of.note, *of.sides):
        for ground in (of.window, of.surface, of.sunken, of.hover, of.selection):
            assert contrast(color, ground) >= 4.5, (color.name(), ground.name())
    assert all(contrast(of.on_accent, ground) >= 4.5 for ground in (of.accent, of.accent_hover, *of.sides))


@pytest.mark.parametrize(("of", "on_map"), [(LIGHT, map_colors.LIGHT), (DARK, map_colors.DARK)], ids=["light", "dark"])
def test_every_mark_that_means_something_stands_out(of, on_map):
    for ground in (of.window, of.surface, of.sunken, of.hover, of.selection):
        assert contrast(of.mark, ground) >= 3, ground.name()
    terrains = [terrain_color(name, on_map) for name in TERRAINS]
    for color in (on_map.gold, on_map.faint, on_map.accent, on_map.good, on_map.danger, *on_map.sides, *terrains):
        assert contrast(QColor(color), QColor(on_map.ground)) >= 3, color


def test_an_icon_made_in_one_theme_is_painted_in_the_next(qtbot):
    theme().set_mode("light")
    plus = icon("add")
    with qtbot.waitSignal(theme().changed):
        theme().set_mode("dark")
    middle = QColor(plus.pixmap(96).toImage().pixel(48, 48))
    assert middle == colors().text == DARK.text
    theme().set_mode("system")


def test_a_list_keeps_the_themes_size_of_text_where_the_system_has_a_font_for_lists(qtbot, qapp):
    theme()
    small = QFont(qapp.font())
    small.setPixelSize(9)
    qapp.setFont(small, "QAbstractItemView")
    size = shown(qtbot, QListView()).fontInfo().pixelSize()
    qapp.setFont(qapp.font())  # which forgets the font for lists
    assert size == FONT_PIXELS


def test_every_kind_of_every_game_has_its_icon(qapp):
    assert all(not icon(kind.icon).pixmap(16).isNull() for system in SYSTEMS for kind in system.catalog.kinds)


def test_visiting_every_game_leaves_no_more_to_restyle_than_visiting_one(qtbot, library):
    window = shown(qtbot, make_window(library))

    def widgets_after(games):
        for game in games:
            window.set_system(game)
            for key in ("encounters", "fights", "deleted", "party", "creatures"):
                window.show_page(key)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return len(window.findChildren(QWidget))

    assert widgets_after(SYSTEMS[:1]) == widgets_after([*SYSTEMS[1:], SYSTEMS[0]])
    library.entries.rename(featured(library, SYSTEMS[1]).id, "No page that has gone hears of this")
    theme().changed.emit()
