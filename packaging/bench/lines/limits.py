"""The longest waits at the stated limits: with the most combatants, on the largest map, and in a long list."""

from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtWidgets import QApplication

from bench.figures import Figure
from bench.harness import Bench, Work
from bench.lines.answers import playing_on, resolving, succeed, undoing
from bench.lineups import in_dungeon
from bench.waits import longest_wait
from bench.windows import shown, start_qt
from tiltyard.rules.core.edits.board_edits import LayFog, LiftFog
from tiltyard.rules.core.edits.edit import Edit
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.space.board import Board, Bounds
from tiltyard.services.encounter import Encounters
from tiltyard.services.library import ENCOUNTERS
from tiltyard.services.library.documents import FOES, PARTY
from tiltyard.ui.app import make_window
from tiltyard.ui.balance.opener import BalanceOpener
from tiltyard.ui.encounter import EncountersPage
from tiltyard.ui.fight.launcher import Launcher
from tiltyard.ui.library.pages.kind_page import KindPage
from tiltyard.ui.library.pages.standard import DELETED
from tiltyard.ui.library.window import LibraryWindow

Inputs = Iterable[tuple[str, Work]]  # each is made once the one before it is done


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    with bench.library() as library, shown(make_window(library)) as home:
        crowd, dungeon = bench.skirmish(library, 501), in_dungeon(bench.skirmish(library, 12), 500)
        for where, lineup in (("500 combatants", crowd), ("a 500×500 dungeon", dungeon)):
            yield _worst(
                bench, where, _playing(home, _launcher(home).fights.start(bench.system, "Skirmish", lineup).id)
            )
        yield _worst(bench, "500×500 squares", _fogging(bench, home))
        yield _worst(bench, "the players' first fog in a 500×500 dungeon", _fogging_for_players(bench, home))
        yield _worst(bench, "an encounter of 500", _building(bench, home))
        yield _worst(bench, "Balance for 500", _balancing(home))
    with bench.library(10_000) as library, shown(make_window(library)) as home:
        yield _worst(bench, "10,000 creatures", _changing_all(bench, home))


def _worst(bench: Bench, where: str, inputs: Inputs) -> Figure:
    return max((longest_wait(bench, f"{what}, {where}", work) for what, work in inputs), key=lambda each: each.result)


def _launcher(home: LibraryWindow) -> Launcher:
    (launcher,) = home.findChildren(Launcher)
    return launcher


def _playing(home: LibraryWindow, id: str) -> Inputs:
    yield "opening a fight", partial(_launcher(home).open, id)
    window = _launcher(home).windows[id]
    yield "an answer", resolving(window)
    yield "Play on", playing_on(window)
    yield "Play on again", playing_on(window)
    yield "Undo", undoing(window)
    yield "the summary", window.show_summary
    window.close()


def _fogging(bench: Bench, home: LibraryWindow) -> Inputs:
    lineup = bench.skirmish(home.library, 12)
    lineup.board = Board(Bounds(width=500, height=500))
    _launcher(home).open(id := _launcher(home).fights.start(bench.system, "Skirmish", lineup).id)
    window = _launcher(home).windows[id]
    edit = window.controller.session.edit
    yield "covering the map", partial(succeed, window, partial(edit, LayFog(everywhere=True)))
    yield "revealing one room", partial(succeed, window, partial(edit, LiftFog(room=(0, 0))))
    window.close()


def _fogging_for_players(bench: Bench, home: LibraryWindow) -> Inputs:
    lineup = in_dungeon(bench.skirmish(home.library, 12), 499)  # whose walls no earlier input has indexed
    _launcher(home).open(id := _launcher(home).fights.start(bench.system, "Skirmish", lineup).id)
    window = _launcher(home).windows[id]
    window.players.showing.trigger()

    def edit(change: Edit) -> None:
        succeed(window, partial(window.controller.session.edit, change))
        window.players.update_screen()

    yield "covering the map", partial(edit, LayFog(everywhere=True))
    yield "revealing one room", partial(edit, LiftFog(room=(3, 3)))
    window.close()


def _building(bench: Bench, home: LibraryWindow) -> Inputs:
    encounters, bandit = Encounters(home.library), bench.named(home.library, CREATURES, "Bandit")
    id = encounters.create(bench.system, "A host").id
    encounters.resize(id, 60, 60)
    rows = [row.id for side in (PARTY, FOES) for row in encounters.add(id, bandit, 250, side)]
    page = home.show_page(ENCOUNTERS)
    assert isinstance(page, EncountersPage)

    def editing(change: Work) -> Work:
        def edit() -> None:
            before = page.controller.plan
            change()
            while page.controller.plan is before:
                QApplication.processEvents()

        return edit

    home.activateWindow()  # a builder that is unattended may lag further
    yield "showing it", partial(page.reveal, id)
    yield "opening the builder", page.open_builder
    yield "a move", editing(partial(page.controller.do, encounters.place, rows[0], (0, 0)))
    page.controller.select(rows)
    yield "turning everyone", editing(page.builder.combatants.left.trigger)
    yield "Undo", editing(home.workspace.undo_requested.emit)
    page.controller.select(rows[250:])
    yield "removing 250", editing(page.builder.combatants.remove.trigger)
    yield "adding 250", editing(partial(page.controller.do, encounters.add, bandit, 250, FOES))
    editing(home.workspace.undo_requested.emit)()
    page.controller.select(rows[:250])
    yield "duplicating 250", editing(page.builder.combatants.duplicate.trigger)
    editing(partial(page.controller.do, encounters.set_side, page.controller.selection, FOES))()


def _balancing(home: LibraryWindow) -> Inputs:
    """Balance the encounter that the builder has open."""
    assert isinstance(home.page, EncountersPage)
    (opener,) = home.findChildren(BalanceOpener)
    yield "opening it", partial(opener.open_encounter, home.page.controller.id)
    (window,) = opener.windows.values()
    if not window.controller.cases:
        raise RuntimeError(window.controller.problem)
    yield "Run again", window.rerun.trigger
    yield "one foe fewer", window.what_if.one_fewer
    yield "applying that", window.apply.trigger
    window.close()


def _changing_all(bench: Bench, home: LibraryWindow) -> Inputs:
    entries = home.library.entries
    ids = list(entries.names(bench.system, CREATURES))

    def in_bulk(change: Work) -> None:
        with home.workspace.in_bulk():
            change()

    page = home.show_page(CREATURES)
    assert isinstance(page, KindPage)

    def select_all() -> None:
        page.list.table.selectAll()
        while page.empty.isVisible():
            QApplication.processEvents()

    yield "selecting all", select_all
    page.list.select(ids[:1])
    yield "tagging all", partial(in_bulk, partial(entries.tag, ids, ["seen"], []))
    yield "deleting all", partial(in_bulk, partial(entries.delete, ids))
    yield "showing Deleted things", partial(home.show_page, DELETED)
    yield "undoing the deletion", home.workspace.undo_requested.emit
