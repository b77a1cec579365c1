"""The games that Tiltyard runs. A game's code is imported when it is first needed, which keeps the start quick."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from tiltyard.rules.core.errors import FieldError, unknown
from tiltyard.rules.core.fields import Field
from tiltyard.rules.core.glossary import glossary_of
from tiltyard.rules.core.system import System

AnySystem = System[Any, Any]


class Game(NamedTuple):
    """Enough to list a game without importing it."""

    key: str
    name: str
    class_name: str  # its System, in the module `system` of the package that is named after its key
    listed_figures: tuple[str, ...] = ()  # labels of those `System.figures` that a list of creatures shows

    @property
    def package(self) -> str:
        return f"tiltyard.rules.{self.key.replace('-', '_')}"

    @property
    def system(self) -> AnySystem:
        return _load(self)


GAMES = (
    Game("steel-age", "Steel Age", "SteelAge", ("Resilience",)),
    Game("pendragon", "Pendragon", "Pendragon"),
    Game("reclaimers", "Reclaimers", "Reclaimers", ("Integrity",)),
    Game("clash-styles", "Clash styles", "ClashStyles", ("Clash", "Armor")),
    Game("aquila", "Aquila", "Aquila"),
)  # fmt: skip
DEFAULT_GAME = GAMES[0]
_BY_KEY = {game.key: game for game in GAMES}

# Importing either of these names imports the games that it holds, so nothing on the way to the first window may.
SYSTEMS: tuple[AnySystem, ...]
DEFAULT_SYSTEM: AnySystem


def game_named(key: object) -> Game | None:
    return _BY_KEY.get(key) if isinstance(key, str) else None


def system_named(key: object) -> AnySystem:
    if game := game_named(key):
        return game.system
    raise FieldError(unknown("system", key, [game.key for game in GAMES]))


def explain_field(field: Field) -> str:
    """What a field means, in the words of the game that declares it."""
    module = field.owner.__module__ if field.owner else ""
    game = next((game for game in GAMES if module.startswith(f"{game.package}.")), None)
    return glossary_of(game.system if game else None).explain_field(field)


@cache
def _load(game: Game) -> AnySystem:
    system: AnySystem = getattr(import_module(f"{game.package}.system"), game.class_name)()
    return system


if not TYPE_CHECKING:  # a type checker that saw this would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name == "SYSTEMS":
            return tuple(game.system for game in GAMES)
        if name == "DEFAULT_SYSTEM":
            return DEFAULT_GAME.system
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
