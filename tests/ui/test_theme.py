import pytest
from PySide6.QtGui import QColor

from tests.support.inspection import contrast
from tiltyard.rules.core.space.board import TERRAINS
from tiltyard.rules.registry import SYSTEMS
from tiltyard.ui.icons import icon
from tiltyard.ui.theme import colors, theme
from tiltyard.ui.theme.palettes import DARK, LIGHT
from tiltyard.ui.widgets.map import map_colors
from tiltyard.ui.widgets.map.ground import terrain_color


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


def test_every_kind_of_every_game_has_its_icon(qapp):
    assert all(not icon(kind.icon).pixmap(16).isNull() for system in SYSTEMS for kind in system.catalog.kinds)
