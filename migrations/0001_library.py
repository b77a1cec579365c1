"""Entries, the links between them, images and settings."""

STATEMENTS = (
    "CREATE TABLE image (id TEXT NOT NULL PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE setting (key TEXT NOT NULL PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE entry (
        id TEXT NOT NULL PRIMARY KEY,
        system TEXT NOT NULL,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        tags TEXT NOT NULL,
        notes TEXT NOT NULL,
        portrait TEXT REFERENCES image (id),
        origin TEXT NOT NULL,
        deleted REAL,
        base TEXT REFERENCES entry (id) DEFERRABLE INITIALLY DEFERRED,
        party INTEGER NOT NULL,
        fields TEXT NOT NULL,
        extras TEXT NOT NULL,
        sort_key TEXT NOT NULL,
        words TEXT NOT NULL
    )""",
    "CREATE INDEX entry_system_kind ON entry (system, kind)",
    "CREATE INDEX entry_base ON entry (base) WHERE base IS NOT NULL",
    """CREATE TABLE link (
        owner TEXT NOT NULL REFERENCES entry (id) ON DELETE CASCADE,
        target TEXT NOT NULL REFERENCES entry (id) DEFERRABLE INITIALLY DEFERRED,
        PRIMARY KEY (owner, target)
    ) WITHOUT ROWID""",
    "CREATE INDEX link_target ON link (target)",
)


def up(migrator, db):
    for statement in STATEMENTS:
        db.execute_sql(statement)
