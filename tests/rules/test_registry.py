import subprocess
import sys

import pytest

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.registry import GAMES, system_named
from tiltyard.services.library import Library

LOADED = "print(*(game.key for game in registry.GAMES if game.package in sys.modules))"


def games_imported_by(code):
    program = f"import sys\nfrom tiltyard.rules import registry\n{code}\n{LOADED}"
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_a_game_is_listed_under_its_own_key_and_name(game):
    assert (game.system.key, game.system.name) == (game.key, game.name)
    assert system_named(game.key) is game.system


def test_an_unknown_game_is_refused_with_those_that_are_known():
    with pytest.raises(FieldError, match=GAMES[0].key):
        system_named("chess")


def test_opening_a_library_and_importing_the_window_import_no_game(tmp_path):
    Library.open(tmp_path).close()
    assert (
        games_imported_by(f"from tiltyard import cli; from tiltyard.ui import app; app.Library.open({str(tmp_path)!r})")
        == []
    )


def test_naming_a_game_imports_only_that_one():
    assert games_imported_by(f"registry.system_named({GAMES[-1].key!r})") == [GAMES[-1].key]
