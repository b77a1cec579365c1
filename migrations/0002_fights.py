"""Fights, with their history, their places to undo to, and their ledger of answers."""

STATEMENTS = (
    """CREATE TABLE fight (
        id TEXT NOT NULL PRIMARY KEY,
        system TEXT NOT NULL,
        name TEXT NOT NULL,
        encounter TEXT NOT NULL,
        started REAL NOT NULL,
        played REAL NOT NULL,
        finished INTEGER NOT NULL,
        standing TEXT NOT NULL,
        position INTEGER NOT NULL,
        state BLOB NOT NULL
    )""",
    """CREATE TABLE fight_entry (
        fight TEXT NOT NULL REFERENCES fight (id) ON DELETE CASCADE,
        number INTEGER NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (fight, number)
    )""",
    """CREATE TABLE fight_mark (
        fight TEXT NOT NULL REFERENCES fight (id) ON DELETE CASCADE,
        position INTEGER NOT NULL,
        label TEXT NOT NULL,
        entry INTEGER NOT NULL,
        PRIMARY KEY (fight, position)
    ) WITHOUT ROWID""",
    """CREATE TABLE fight_answer (
        fight TEXT NOT NULL REFERENCES fight (id) ON DELETE CASCADE,
        key TEXT NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (fight, key)
    ) WITHOUT ROWID""",
)


def up(migrator, db):
    for statement in STATEMENTS:
        db.execute_sql(statement)
