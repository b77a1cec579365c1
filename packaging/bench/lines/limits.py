"""The longest wait in a fight at the stated limits: with the most combatants, and on the largest map."""

from collections.abc import Iterator
from functools import partial

from bench.figures import Figure
from bench.harness import Bench
from bench.lines.answers import playing_on, resolving, undoing
from bench.lineups import in_dungeon
from bench.waits import longest_wait
from bench.windows import shown, start_qt
from tiltyard.ui.app import make_window
from tiltyard.ui.fight.launcher import Launcher

INPUTS = (("an answer", resolving), ("Play on", playing_on), ("Play on again", playing_on), ("Undo", undoing))


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    with bench.library() as library, shown(make_window(library)) as home:
        (launcher,) = home.findChildren(Launcher)
        crowd, dungeon = bench.skirmish(library, 501), in_dungeon(bench.skirmish(library, 12), 500)
        for where, lineup in (("500 combatants", crowd), ("a 500×500 dungeon", dungeon)):
            id = launcher.fights.start(bench.system, "Skirmish", lineup).id
            waits = [longest_wait(bench, f"opening a fight, {where}", partial(launcher.open, id))]
            window = launcher.windows[id]
            waits += [longest_wait(bench, f"{what}, {where}", work(window)) for what, work in INPUTS]
            launcher.close(id)
            yield max(waits, key=lambda each: each.result)
