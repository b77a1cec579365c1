import sqlite3
from contextlib import closing

import pytest

from tests.support.formats import copy_migrations, migrations_in
from tiltyard.services.library import DamagedError, ForeignError, InUseError, NewerError, StoreError
from tiltyard.services.opening import open_library


def run(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(sql)


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda path: path.write_bytes(b""), DamagedError),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), DamagedError),
        (lambda path: run(path, "DROP TABLE setting"), DamagedError),
        (lambda path: run(path, "DROP TABLE schema_migration"), DamagedError),
        (lambda path: run(path, "PRAGMA application_id = 7"), ForeignError),
        (lambda path: run(path, "INSERT INTO schema_migration VALUES (999, '9999_later', 0)"), NewerError),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_refused_and_left_alone(library, spoil, error):
    library.close()
    path = library.store.path
    spoil(path)
    before = path.read_bytes()
    for read_only in (False, False, True):
        with pytest.raises(error, match=path.name):
            open_library(library.folder, read_only=read_only)
    assert path.read_bytes() == before


def test_a_second_writer_is_refused_but_a_reader_is_not(library):
    library.settings.set("theme", "dark")
    with pytest.raises(InUseError):
        open_library(library.folder)
    with open_library(library.folder, read_only=True) as reader:
        assert reader.settings.get("theme") == "dark"
        with pytest.raises(StoreError, match="reading only"):
            reader.settings.set("theme", "light")


def test_two_open_libraries_are_separate(library, empty_library):
    library.settings.set("theme", "dark")
    assert empty_library.settings.get("theme") is None


def test_the_first_format_is_backed_up_and_upgraded(tmp_path, monkeypatch):
    first = copy_migrations(tmp_path / "migrations [1]", "0001_library")
    with migrations_in(first), open_library(tmp_path / "old", starter=False) as old:
        old.settings.set("kept", 1)
    with open_library(tmp_path / "old") as upgraded:
        assert upgraded.settings.get("kept") == 1
        assert [upgraded.store.db.pragma(each) for each in ("foreign_keys", "synchronous")] == [1, 2]
    assert len(list((tmp_path / "old" / "backups").glob("*.sqlite"))) == 1


def test_a_full_disk_is_explained_and_changes_nothing(empty_library):
    db = empty_library.store.db
    db.pragma("max_page_count", db.pragma("page_count"))
    with pytest.raises(StoreError, match="disk is full"), empty_library.edit("Both"):
        empty_library.settings.set("small", 1, "Small")
        empty_library.images.add(bytes(500_000))
    assert (empty_library.settings.get("small"), empty_library.undo_label) == (None, None)
