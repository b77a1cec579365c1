"""Every screen of the app, opened from a library window. `tests/ui/test_every_screen.py` checks each one."""

from datetime import date
from random import Random

from PySide6.QtWidgets import QApplication, QDialog, QMenu

from tests.support.builder import open_tab
from tests.support.maps import picture, saved
from tests.support.packs import exported
from tests.support.tables import SAMPLES
from tiltyard.rules.registry import system_named
from tiltyard.services.encounter import Encounters
from tiltyard.services.fight.fights import Fights
from tiltyard.services.library import UnusableError
from tiltyard.services.sharing import Cover
from tiltyard.services.starter import featured
from tiltyard.ui.balance.opener import BalanceOpener
from tiltyard.ui.fight.launcher import Launcher
from tiltyard.ui.fight.start_dialogs import WhoPlaysDialog
from tiltyard.ui.help.window import ManualWindow
from tiltyard.ui.library.variety import VarietyPicker
from tiltyard.ui.safety.choice import ChoiceDialog
from tiltyard.ui.safety.recovery import RecoveryDialog
from tiltyard.ui.sharing.openers import open_file
from tiltyard.ui.shell.progress_box import ProgressBox


def menus_of(window, holder=None):
    """Yield each menu of the window, filled as it would be on opening."""
    holder = holder or window.menuBar()
    menus = {each.menuAction(): each for each in window.findChildren(QMenu)}
    for menu in [menus[each] for each in holder.actions() if each.isVisible() and each in menus]:
        menu.aboutToShow.emit()
        yield menu
        yield from menus_of(window, menu)


def run(window, *texts):
    """Choose the commands that start so. Return the dialog that the last has opened, or else the window."""
    for text in texts:
        commands = (each for menu in menus_of(window) for each in menu.actions())
        next(each for each in commands if each.text().replace("&", "").startswith(text)).trigger()
    return in_front(window)


def in_front(window):
    QApplication.processEvents()
    return next((each for each in window.findChildren(QDialog) if each.isVisible()), window)


def page(home, key, game="steel-age", rows=1):
    home.set_system(system_named(game))
    shown = home.show_page(key)
    home.show()
    if rows > 1:
        shown.list.select([row.id for row in shown.list.model.listing.rows[:rows]])
    return home


def builder(home, *texts):
    run(page(home, "encounters"), "Edit")
    home.page.controller.select([home.page.controller.plan.rows[0].id])
    return run(home, *texts)


def setting(home):
    open_tab(builder(home).page, "Setting")
    return home


def zones(home):
    builder(home, "Add a zone").page.builder.zones.kinds.buttons[0].click()
    return home


def opening(home, path):
    open_file(home, path)
    return in_front(home)


def plain_picture(home):
    return opening(home, saved(home.library.folder, "field.png", picture()))


def shared_file(home):
    """Open an encounter's file, with a cover, a conflict and a change to its map."""
    id, encounters = featured(home.library, home.system).id, Encounters(home.library)
    encounters.set_read_aloud(id, "Rain.")
    path = exported(home.library, id, cover=Cover("Mara", date(2026, 5, 3), "A wetter road"))
    encounters.set_read_aloud(id, "Snow.")
    encounters.paint_height(id, 5, [(0, 0)])
    return opening(home, path)


def fight(home, *texts, game="steel-age", sheets=2):
    """Open a fight, play some sheets, select someone, and choose these commands."""
    launcher = home.findChild(Launcher)
    started = Fights(home.library, Random(1)).start_encounter(featured(home.library, system_named(game)).id)
    launcher.show_started(started)
    window = launcher.windows[started.session.id]
    window.controller.guard_ms = 0
    for _ in range(sheets):
        window.sheet.roll_the_rest()
        window.sheet.confirm()
    window.controller.select(window.controller.fight.order[:1])
    return run(window, *texts)


def individuals(home):
    window = builder(home)
    window.findChild(VarietyPicker).unfold.click()
    return window


def paused(home):
    fight(home).close()
    return page(home, "fights")


def correction(home):
    window = fight(home)
    sums = (each for revision in window.controller.session.revisions for line in revision.lines for each in line.sums)
    window.log.correction_requested.emit(next(each for each in sums if each.key))
    window.drawer.panel.dice.setText("7")
    return window


def playback(home):
    fight(home, "Play it back", sheets=6)
    (window,) = home.findChild(Launcher).playbacks
    window.go(window.playback.last)
    return window


def balance(home):
    home.balance_requested.emit(featured(home.library, home.system).id)
    (window,) = home.findChild(BalanceOpener).windows.values()
    window.what_if.one_more()
    while window.controller.running:
        QApplication.processEvents()
    return window


def manual(home):
    run(home, "Manual")
    return next(each for each in QApplication.topLevelWidgets() if isinstance(each, ManualWindow) and each.isVisible())


def recovery(home):
    home.library.backups.make("on-request")
    return RecoveryDialog(home.library.folder, UnusableError("the file is damaged"))


def choice(home):
    rescued = home.library.backups.make("on-request")
    home.library.entries.create(home.system, "creatures", "Latecomer")
    return ChoiceDialog(home, home.library.folder, rescued, "the file was replaced")


SCREENS = {
    "bestiary": lambda home: page(home, "creatures"),
    "comparison": lambda home: page(home, "creatures", rows=3),
    "edit-all": lambda home: run(page(home, "weapons", rows=3), "Edit all"),
    "test-bench": lambda home: page(home, "weapons", "aquila"),
    "rest": lambda home: run(page(home, "party"), "Rest"),
    "stash": lambda home: run(page(home, "party"), "Stash"),
    "encounters": lambda home: page(home, "encounters"),
    "adventures": lambda home: run(page(home, "adventures"), "New adventure"),
    "deleted": lambda home: page(run(page(home, "shields"), "Delete"), "deleted"),
    "fights": paused,
    "builder": builder,
    "random-tables": lambda home: page(home, "random-tables"),
    "individuals": individuals,
    "sides": lambda home: builder(home, "Add a side"),
    "setting": setting,
    "zones": zones,
    "aligning": plain_picture,
    "quick-fight": lambda home: run(home, "Quick fight…"),
    "generate": lambda home: run(home, "Generate an encounter…"),
    "who-plays": lambda home: WhoPlaysDialog(home, home.library.creatures.party(home.system), print),
    "fight": fight,
    "fight-without-a-map": lambda home: fight(home, game="pendragon"),
    "fight-in-lanes": lambda home: fight(home, "Add reinforcements", game="reclaimers"),
    "fight-with-a-body": lambda home: fight(home, "Summary", game="aquila"),
    "combatant": lambda home: fight(home, "Edit numbers", sheets=0),
    "modifier": lambda home: fight(home, "Add a modifier", game="clash-styles"),
    "scene-and-rules": lambda home: fight(home, "Scene and rules", sheets=0),
    "stunt": lambda home: fight(home, "Try a stunt"),
    "results": lambda home: fight(home, "Make something happen", sheets=0),
    "gear": lambda home: fight(home, "Move or add gear", sheets=0),
    "dice": lambda home: fight(home, "Roll dice", sheets=0),
    "notes": lambda home: fight(home, "Read-aloud", sheets=0),
    "new-zone": lambda home: fight(home, "Add a zone"),
    "correction": correction,
    "calibration": lambda home: fight(home, "Measure the display"),
    "player-screen": lambda home: fight(home, "Show the player screen").players.screen,
    "playback": playback,
    "balance": balance,
    "export": lambda home: run(home, "Export"),
    "import": shared_file,
    "stat blocks": lambda home: opening(home, SAMPLES.parent / "stat-blocks" / "book.txt"),
    "spreadsheet": lambda home: opening(home, SAMPLES / "weapons-bad-rows.csv"),
    "print": lambda home: run(home, "Print"),
    "waiting": lambda home: ProgressBox(home, "Opening a file"),
    "backups": lambda home: run(home, "Backups"),
    "recovery": recovery,
    "choice-of-copies": choice,
    "manual": manual,
    "about": lambda home: run(home, "About"),
}
