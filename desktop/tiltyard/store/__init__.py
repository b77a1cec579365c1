"""A library on disk: one SQLite file, its lock, its migrations and its backups."""
