import shutil

import pytest

from tests.support.packs import campaign
from tiltyard.services.opening import open_library


@pytest.fixture
def made(empty_library):
    """The ids of a campaign in `empty_library`, the sender's."""
    return campaign(empty_library)


@pytest.fixture
def friend(empty_template, tmp_path):
    with open_library(shutil.copytree(empty_template, tmp_path / "friend")) as opened:
        yield opened
