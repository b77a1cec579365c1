"""Each game's starter content and a paused fight, as a library and as a shared file, in each edition of the formats."""

import gzip
import json
import tempfile
from pathlib import Path
from random import Random

import msgspec

from tests.support.sessions import accept, log, state
from tests.support.stored_names import stored_names
from tiltyard.files.packs.document import VERSION
from tiltyard.rules.core.edits.combatant_edits import Change
from tiltyard.services.fight.fights import Fights
from tiltyard.services.opening import open_library
from tiltyard.services.sharing import export_pack, kinds_of, names_of
from tiltyard.services.starter import starter_files_of
from tiltyard.services.starter_files import load
from tiltyard.store.checks import migration_names

FOLDER = Path(__file__).parents[1] / "conformance" / "formats"
EDITION = FOLDER / f"library-{len(migration_names())}-file-{VERSION}"
SHEETS = 6


def make(system):
    stem = EDITION / system.key
    EDITION.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        with open_library(scratch, starter=False) as library:
            files = starter_files_of(system)
            encounter = load(library, system, files) or next(iter(library.entries.names(system, "encounters")))
            held = pause_a_fight(library, encounter) | {"names": names_by_kind(library, system)}
            ids = [id for kind in kinds_of(system) for id in names_of(library, system, kind)]
            export_pack(library, system, ids, stem.with_suffix(".tiltyard"))
        stem.with_suffix(".sqlite.gz").write_bytes(gzip.compress(library.store.path.read_bytes(), mtime=0))
    stem.with_suffix(".json.gz").write_bytes(gzip.compress(msgspec.json.encode(held), mtime=0))
    lines = (f" {json.dumps(path)}: {json.dumps(names)}" for path, names in stored_names(system).items())
    stem.with_suffix(".names.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def names_by_kind(library, system):
    return {kind: sorted(names_of(library, system, kind).values()) for kind in kinds_of(system)}


def pause_a_fight(library, encounter):
    """Start a fight, and leave it with an edit to undo and a sheet to redo."""
    session = Fights(library, Random(1)).start_encounter(encounter).session
    start = state(session)
    session.edit(Change(who=session.fight.order[0], values={"name": "Åsa"}))
    for _ in range(SHEETS):
        accept(session)
    session.undo()
    return {"start": start, "state": state(session), "log": log(session)}
