"""Work for a process that a test will kill: `python -m tests.support.writers JOB FOLDER`. It prints after each save."""

import sys
from hashlib import sha256
from itertools import count
from random import Random

import msgspec

from tiltyard.rules.registry import DEFAULT_SYSTEM as GAME
from tiltyard.services.fight.fights import Fights
from tiltyard.services.opening import open_library
from tiltyard.store import backups

BATCH = 20


def drafts(library, batch, size=BATCH):
    return [library.entries.draft(GAME, "creatures", f"{batch} {n}", notes="x" * 2000) for n in range(size)]


def entries(library):
    for batch in count(1):
        library.entries.add(drafts(library, batch))
        yield batch


def digest(session):
    sheet = [row.answer for row in session.sheet.rows]
    return sha256(msgspec.json.encode([session.fight, sheet, len(session.revisions)], order="sorted")).hexdigest()


def answers(library):
    """Play the library's only fight, with every die typed. It goes the same way each time."""
    fights, dice = Fights(library, Random(1)), Random(2)
    session = fights.open(fights.headings()[0].id)
    while True:
        if row := next((row for row in session.sheet.rows if row.answer is None), None):
            session.give(row.key, dice.randint(2, 12))
        else:
            session.resolve()
        yield digest(session)


def half_an_edit(library):
    """Stop in the middle of an edit. With a tiny cache that may spill, the file is half overwritten, as in a commit."""
    library.store.db.pragma("cache_size", 1)
    library.store.db.pragma("cache_spill", 1)
    with library.edit("Replace everyone"):
        library.entries.delete(library.entries.names(GAME, "creatures"))
        library.entries.add(drafts(library, 0, 200))
        yield "waiting"
        sys.stdin.read()


def half_a_backup(library):
    with backups.staged(library.folder / "backups" / "2030-01-01-000000-000000-automatic.sqlite") as partial:
        partial.write_bytes(library.store.path.read_bytes()[:9000])
        yield "waiting"
        sys.stdin.read()


if __name__ == "__main__":
    job = {each.__name__: each for each in (entries, answers, half_an_edit, half_a_backup)}[sys.argv[1]]
    for done in job(open_library(sys.argv[2])):
        print(done, flush=True)
