"""Every test runs with no display, and away from the user's own library and settings."""

import gc
import os
import random
import shutil
import sys

import pytest

from tiltyard.services.library.library import LIBRARY_ID
from tiltyard.services.opening import open_library

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # where that platform has only the fonts of this folder
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SystemRoot%\Fonts"))

USER_FOLDERS = (
    "HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME",
    "APPDATA", "LOCALAPPDATA", "WIN_PD_OVERRIDE_APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA",
)  # fmt: skip
TESTS_BETWEEN_FULL_PASSES = 200


def pytest_collection_finish():
    """As in the app, the cycle collector never runs by itself, which it might do on a thread that Qt does not own."""
    gc.disable()
    gc.freeze()


def pytest_runtest_logfinish():
    gc.collect(2 if gc.get_count()[2] >= TESTS_BETWEEN_FULL_PASSES else 1)


@pytest.fixture(autouse=True)
def isolated_user_folders(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    for name in USER_FOLDERS:
        monkeypatch.setenv(name, str(home / name.lower()))


@pytest.fixture(autouse=True)
def same_dice_every_time():
    """A fight or a simulation that is given no seed draws one from here."""
    random.seed(1)


@pytest.fixture(scope="session")
def qapp_cls():
    from tiltyard.ui.system_requests import Application

    return Application


@pytest.fixture(scope="session")
def starter_template(tmp_path_factory):
    """The folder of a closed library with the starter content. Copy it; never open it."""
    with open_library(tmp_path_factory.mktemp("starter")) as made:
        made.settings.set(LIBRARY_ID, None)  # so that each copy is a library of its own
        return made.folder


@pytest.fixture(scope="session")
def empty_template(tmp_path_factory):
    with open_library(tmp_path_factory.mktemp("empty"), starter=False) as made:
        made.settings.set(LIBRARY_ID, None)
        return made.folder


@pytest.fixture
def library(starter_template, tmp_path):
    with open_library(shutil.copytree(starter_template, tmp_path / "library")) as opened:
        yield opened


@pytest.fixture
def empty_library(empty_template, tmp_path):
    with open_library(shutil.copytree(empty_template, tmp_path / "empty-library")) as opened:
        yield opened
