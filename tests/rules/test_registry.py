import subprocess
import sys

import pytest

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.registry import SYSTEMS, system_named
from tiltyard.services.opening import open_library

LOADED = "print(*(game.key for game in registry.SYSTEMS if game.package in sys.modules))"


def games_imported_by(code):
    program = f"import sys\nfrom tiltyard.rules import registry\n{code}\n{LOADED}"
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()


def test_an_unknown_game_is_refused_with_those_that_are_known():
    with pytest.raises(FieldError, match=SYSTEMS[0].key):
        system_named("chess")


def test_opening_a_library_and_importing_the_window_import_no_game(tmp_path):
    open_library(tmp_path).close()
    program = "from tiltyard import cli; from tiltyard.ui import app; from tiltyard.services import opening"
    assert games_imported_by(f"{program}; opening.open_library({str(tmp_path)!r})") == []


def test_a_catalog_imports_only_its_own_game():
    assert games_imported_by(f"registry.system_named({SYSTEMS[-1].key!r}).catalog") == [SYSTEMS[-1].key]


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.key)
def test_the_two_halves_of_a_game_belong_together(system):
    assert system_named(system.key).combat.catalog is system.catalog
