"""One suite for every registered game."""

import pytest

from tiltyard.rules.registry import GAMES


@pytest.fixture(params=GAMES, ids=lambda game: game.key)
def system(request):
    return request.param.system


@pytest.fixture
def encounters(library, system):
    """The ids of the game's starter encounters."""
    return list(library.entries.names(system, "encounters"))
