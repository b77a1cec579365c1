"""One suite for every registered game."""

import pytest

from tiltyard.rules.registry import SYSTEMS


@pytest.fixture(params=SYSTEMS, ids=lambda game: game.key)
def system(request):
    return request.param


@pytest.fixture
def encounters(library, system):
    """The ids of the game's starter encounters."""
    return list(library.entries.names(system, "encounters"))
