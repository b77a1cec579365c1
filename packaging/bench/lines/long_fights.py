"""A fight of 500 rounds: correcting its first roll, and sending it to another library."""

import gc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QPushButton

from bench.figures import Figure
from bench.harness import Bench
from bench.lines.answers import begin, undoing, window_on
from bench.lineups import toe_to_toe
from bench.waits import longest_wait
from bench.windows import shown, start_qt
from tiltyard.services.sharing import export_pack
from tiltyard.ui.app import make_window
from tiltyard.ui.fight.launcher import Launcher
from tiltyard.ui.fight.panels.correction import CorrectionPanel
from tiltyard.ui.fight.window import FightWindow
from tiltyard.ui.sharing.import_dialog import ImportDialog
from tiltyard.ui.sharing.openers import open_file

ROUNDS = 500


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    path = bench.folder / "long.tiltyard"
    yield from _sending(bench, path)
    gc.collect()  # the other GM has none of the sender's objects to sweep
    with bench.library() as library, shown(make_window(library)) as home:
        yield longest_wait(bench, "reading a file of that fight", partial(open_file, home, path))
        (dialog,) = home.findChildren(ImportDialog)
        (go,) = (each for each in dialog.findChildren(QPushButton) if each.text().startswith("Import"))
        yield longest_wait(bench, "importing it", go.click)
        (launcher,) = home.findChildren(Launcher)
        (fight,) = launcher.fights.headings()
        yield longest_wait(bench, "opening it", partial(launcher.open, fight.id))
        launcher.close(fight.id)


def _sending(bench: Bench, path: Path) -> Iterator[Figure]:
    with bench.library() as library:
        session = begin(bench, library, toe_to_toe(bench.skirmish(library, 18)))
        while session.fight.round < ROUNDS:
            session.play_on()
        export_pack(library, bench.system, [session.id], path)
        with window_on(library, session) as window:
            yield from _correcting(bench, window)


def _correcting(bench: Bench, window: FightWindow) -> Iterator[Figure]:
    session = window.controller.session
    sums = (each for revision in session.revisions for line in revision.lines for each in line.sums)
    first = next(each for each in sums if each.key)
    panel = CorrectionPanel(window.controller, first)
    window.drawer.show_panel(panel)
    # With the same dice, every later answer still holds, so that all 500 rounds are played again.
    dice = next(each.answers[first.key].value for each in session.revisions if first.key in each.answers)

    def correct() -> None:
        panel.dice.setText(str(dice))
        panel.accept()
        while window.drawer.panel is panel:
            QApplication.processEvents()

    yield longest_wait(bench, f"correcting a roll of round 1 in round {ROUNDS}", correct)
    if (session.undo_label, session.fight.round) != ("Correction", ROUNDS):
        raise RuntimeError("the correction did not play the whole fight again")
    yield longest_wait(bench, "undoing that", undoing(window))
