"""Changing the theme, after a visit to every game, and with a builder and a fight open."""

from collections.abc import Iterator
from statistics import median

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from bench.figures import LONGEST_WAIT, Figure, took
from bench.harness import Bench
from bench.lines.answers import begin, window_on
from bench.waits import longest_wait
from bench.windows import redraw, shown, start_qt
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.registry import SYSTEMS, System
from tiltyard.services.library import ENCOUNTERS
from tiltyard.ui.app import make_window
from tiltyard.ui.encounter import EncountersPage
from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.theme import colors, theme


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    with bench.library() as library, shown(make_window(library)) as window:
        [at_start] = bench.in_turn(_change, times=4)
        for visited, is_thorough in (("every game", False), ("every page of every game", True)):
            samples = []
            for games in ((*SYSTEMS[1:], SYSTEMS[0]), SYSTEMS[:1], SYSTEMS[:1]):
                for game in games:
                    _visit(window, game, is_thorough)
                samples.append(bench.time(_change))
            after, work = median(samples), f"Change the theme after {visited}"
            yield Figure(work, took(after), f"at the start, {took(at_start)}", after, LONGEST_WAIT, " s")
        yield _with_a_builder_and_a_fight(bench, window)
        theme().set_mode("system")


def _with_a_builder_and_a_fight(bench: Bench, window: LibraryWindow) -> Figure:
    page = window.show_page(ENCOUNTERS)
    assert isinstance(page, EncountersPage)
    page.open_builder()
    with window_on(window.library, begin(bench, window.library, bench.skirmish(window.library, 12))):
        return longest_wait(bench, "changing the theme with a builder and a fight open", _change)


def _visit(window: LibraryWindow, game: System, is_thorough: bool) -> None:
    window.set_system(game)
    pages = [ENCOUNTERS, *(kind.key for kind in game.catalog.kinds)] if is_thorough else []
    for key in (*pages, CREATURES):
        window.show_page(key)
        redraw()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _change() -> None:
    theme().set_mode("light" if colors().dark else "dark")
    redraw()
