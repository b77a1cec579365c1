import pytest
from PySide6.QtGui import QColor

from tiltyard.rules.registry import SYSTEMS
from tiltyard.ui.icons import icon
from tiltyard.ui.theme import colors, theme
from tiltyard.ui.theme.swatches import DARK, LIGHT


def luminance(color):
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in color.getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    dark, light = sorted([luminance(one), luminance(other)])
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("of", [LIGHT, DARK], ids=["light", "dark"])
def test_every_text_colour_is_readable_on_every_surface(of):
    for ink in (of.text, of.muted, of.accent, of.good, of.warning, of.danger, of.note, *of.sides):
        for ground in (of.window, of.surface, of.sunken, of.hover, of.selection):
            assert contrast(ink, ground) >= 4.5, (ink.name(), ground.name())
    assert all(contrast(of.on_accent, ground) >= 4.5 for ground in (of.accent, of.accent_hover, *of.sides))


def test_an_icon_made_in_one_theme_is_painted_in_the_next(qtbot):
    theme().set_mode("light")
    plus = icon("add")
    with qtbot.waitSignal(theme().changed):
        theme().set_mode("dark")
    middle = QColor(plus.pixmap(96).toImage().pixel(48, 48))
    assert middle == colors().text == DARK.text
    theme().set_mode("system")


def test_every_kind_of_every_game_has_its_icon(qapp):
    assert all(not icon(kind.icon).pixmap(16).isNull() for system in SYSTEMS for kind in system.kinds)
