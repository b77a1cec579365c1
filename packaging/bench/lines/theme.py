"""Changing the theme, after a visit to every game."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from bench.figures import Figure, took
from bench.harness import Bench
from bench.windows import redraw, shown, start_qt
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.registry import SYSTEMS
from tiltyard.services.library import ENCOUNTERS
from tiltyard.ui.app import make_window
from tiltyard.ui.theme import colors, theme


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    with bench.library() as library, shown(make_window(library)) as window:
        [at_start] = bench.in_turn(_change, times=4)
        for visited, is_thorough in (("every game", False), ("every page of every game", True)):
            for game in (*SYSTEMS[1:], SYSTEMS[0]):
                window.set_system(game)
                for key in (ENCOUNTERS, *(kind.key for kind in game.catalog.kinds)) if is_thorough else ():
                    window.show_page(key)
                    redraw()
                window.show_page(CREATURES)
                redraw()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            [after] = bench.in_turn(_change, times=4)
            yield Figure(
                f"Change the theme after {visited}", took(after), f"at the start, {took(at_start)}", after, 0.2, " s"
            )
        theme().set_mode("system")


def _change() -> None:
    theme().set_mode("light" if colors().dark else "dark")
    redraw()
