"""What the lines share: a clock, and libraries made for the run."""

import shutil
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import mkdtemp

from tiltyard.rules.core.engine.lineup import Lineup
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.space.board import Board, Bounds
from tiltyard.rules.registry import system_named
from tiltyard.services.encounter import Lineups
from tiltyard.services.library import Library
from tiltyard.services.opening import open_library

Work = Callable[[], object]

_EPITHETS = ("Grim", "Old", "Pale", "Red", "Hungry", "Lame", "Young", "Mad", "Silent", "Black", "Lucky")
_CALLINGS = ("Bandit", "Archer", "Wolf", "Knight", "Pilgrim", "Smuggler", "Sergeant", "Poacher", "Ghoul")
_PLACES = ("river", "marsh", "town", "forest", "hills", "crypt", "coast")


class Bench:
    def __init__(self, folder: Path, cpu: bool = False) -> None:
        self.folder, self.cpu = folder, cpu
        self.system = system_named("steel-age")
        self.clock = time.process_time if cpu else time.perf_counter

    def time(self, work: Work) -> float:
        began = self.clock()
        work()
        return self.clock() - began

    def in_turn(self, *works: Work, times: int) -> list[float]:
        """Return the median seconds of each work. They take turns, so that other load falls on all alike."""
        samples = [[self.time(work) for work in works] for _ in range(times)]
        return [median(column) for column in zip(*samples, strict=True)]

    def library_folder(self, creatures: int = 0) -> Path:
        """Return the folder of a fresh library, with the starter content and so many further creatures."""
        original = self.folder / f"library-{creatures}"
        if not original.exists():
            with open_library(original) as library:
                self._populate(library, creatures)
        return Path(shutil.copytree(original, mkdtemp(dir=self.folder), dirs_exist_ok=True))

    def library(self, creatures: int = 0) -> Library:
        return open_library(self.library_folder(creatures))

    def named(self, library: Library, kind: str, name: str) -> str:
        return next(id for id, each in library.entries.names(self.system, kind).items() if each == name)

    def skirmish(self, library: Library, combatants: int) -> Lineup:
        """Return two like bands of bandits and archers, face to face in two ranks. One is the players'."""
        lineups, files = Lineups(library), combatants // 3
        lineup = lineups.quick(self.system, {}, party=[]).lineup
        lineup.board = Board(Bounds(width=20, height=files + 4))
        for side, facing, columns in zip(lineup.sides, "ew", ((7, 5), (12, 14)), strict=True):
            for name, column, step in zip(("Bandit", "Bandit Archer"), columns, (1, 2), strict=True):
                taken = [each.name for each in lineup.entrants]
                rank = lineups.entrants(self.named(library, CREATURES, name), files // step, side.id, taken)
                for place, entrant in enumerate(rank):
                    entrant.id = f"{side.id}-{column}-{place}"
                    entrant.at, entrant.facing = (column, 2 + place * step), facing
                lineup.entrants += rank
        return lineup

    def _populate(self, library: Library, count: int) -> None:
        rng = Random(count)
        weapons, armor = (list(library.entries.names(self.system, kind)) for kind in ("weapons", "armor"))
        drafts = [
            library.entries.draft(
                self.system, CREATURES, f"{rng.choice(_EPITHETS)} {rng.choice(_CALLINGS)} {number}",
                {"health": rng.randint(4, 30), "melee": rng.randint(-1, 3)},
                tags=rng.sample(_PLACES, 2), notes=f"Last seen near the {rng.choice(_PLACES)}.",
                loadout={"weapons": [{"weapon": rng.choice(weapons)}], "armor": rng.choice(armor)},
            )
            for number in range(count)
        ]  # fmt: skip
        if drafts:
            library.entries.add(drafts)
