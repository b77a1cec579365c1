import shutil

import pytest

from tests.support.packs import campaign
from tiltyard.services.library import Library


@pytest.fixture
def made(empty_library):
    """The ids of a campaign in `empty_library`, the sender's."""
    return campaign(empty_library)


@pytest.fixture
def friend(empty_template, tmp_path):
    with Library.open(shutil.copytree(empty_template, tmp_path / "friend")) as opened:
        yield opened
