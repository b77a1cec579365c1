"""A real process is killed as it writes."""

import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import islice
from random import Random

import pytest

from tests.support import writers
from tests.support.sessions import accept, start
from tests.support.skirmish import ann, bo
from tiltyard.rules.registry import DEFAULT_SYSTEM as GAME
from tiltyard.services.fight.fights import Fights
from tiltyard.services.library import InUseError
from tiltyard.services.library.backups import backups_in
from tiltyard.services.opening import open_library


@pytest.fixture
def killed(pytestconfig):
    @contextmanager
    def killed(job, library, lines=1, seed=0):
        """Run the block once the job has printed so many lines, then kill it. The list gains all that it printed."""
        library.close()
        command = [sys.executable, "-m", "tests.support.writers", job, str(library.folder)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, cwd=pytestconfig.rootpath, text=True, **pipes) as process:
            try:
                said = [process.stdout.readline().strip() for _ in range(lines)]
                assert all(said)
                yield said
                time.sleep(Random(seed).uniform(0, 0.02))
            finally:
                process.kill()
            said += process.stdout.read().split()

    return killed


@pytest.mark.parametrize("seed", range(4))
def test_every_finished_edit_survives_and_no_edit_is_half_there(killed, empty_library, seed):
    with killed("entries", empty_library, 2 + seed, seed) as said:
        pass
    with open_library(empty_library.folder) as library:
        assert len(library.entries.names(GAME, "creatures")) / writers.BATCH in (len(said), len(said) + 1)


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_comes_back_at_its_last_answer_and_plays_on(killed, empty_library, tmp_path, seed):
    lasting = {"health": 900, "tireless": True, "now": {"player": True}}
    id = start(empty_library, [ann(**lasting), bo(**lasting)]).id
    twin = tmp_path / "twin"
    twin.mkdir()
    shutil.copy(empty_library.store.path, twin)
    with killed("answers", empty_library, 3 + 7 * seed, seed) as said:
        pass
    with open_library(twin) as unharmed:
        straight = list(islice(writers.answers(unharmed), len(said) + 1))
    assert straight[:-1] == said
    with open_library(empty_library.folder) as library:
        session = Fights(library).open(id)
        assert writers.digest(session) in straight[-2:]
        accept(session)
        while session.undo_label:
            session.undo()
        assert len(session.revisions) == 1


@pytest.mark.parametrize("read_only", [False, True])
def test_an_edit_that_had_reached_the_file_is_rolled_back(killed, library, read_only):
    names, before = library.entries.names(GAME, "creatures"), library.store.path.read_bytes()
    with killed("half_an_edit", library):
        pass
    assert library.store.path.read_bytes() != before
    with open_library(library.folder, read_only=read_only) as reopened:
        assert reopened.entries.names(GAME, "creatures") == names


def test_the_lock_dies_with_its_process_and_half_a_backup_is_cleared_away(killed, library):
    whole = library.backups.make("on-request")
    with killed("half_a_backup", library), pytest.raises(InUseError):
        open_library(library.folder)
    assert backups_in(library.folder) == [whole]
    open_library(library.folder).close()
    assert list(whole.path.parent.iterdir()) == [whole.path]
