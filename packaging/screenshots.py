"""Makes the manual's screenshots from real windows. Run it with the Python of `.venv`, on a display."""

import sys
import tempfile
from pathlib import Path
from random import Random

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tiltyard.rules.registry import DEFAULT_SYSTEM
from tiltyard.services.library import Library
from tiltyard.services.rules.fights import Fights
from tiltyard.ui.app import make_window
from tiltyard.ui.encounter.window import FightWindow
from tiltyard.ui.theme import theme

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"
SIZE = (1366, 740)


def entry(library: Library, kind: str, name: str) -> str:
    return next(id for id, each in library.entries.names(DEFAULT_SYSTEM, kind).items() if each == name)


def save(window: QWidget, name: str) -> None:
    QTest.qWait(500)
    window.grab().save(str(FOLDER / f"{name}.png"))


def fight(library: Library) -> None:
    session = Fights(library, Random(3)).start_encounter(entry(library, "encounters", "Wolves at the Ford")).session
    window = FightWindow(library, session)
    window.desk.guard_ms = 0
    window.resize(*SIZE)
    window.show()
    while session.fight.round < 3 or session.sheet.title != "Clashes":
        window.sheet.roll_the_rest()
        window.sheet.confirm()
    save(window, "fight")
    window.close()


def bestiary(library: Library) -> None:
    window = make_window(library)
    theme().set_mode("dark")
    window.welcome.hide()
    window.resize(*SIZE)
    window.show()
    window.reveal(entry(library, "creatures", "Bandit Archer"))
    save(window, "bestiary")
    window.close()


def main() -> None:
    QApplication(sys.argv[:1])
    theme().set_mode("light")
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Library.open(folder) as library:
        fight(library)
        bestiary(library)


if __name__ == "__main__":
    main()
