"""The games. Standard library only: no Qt, database, files or clock."""
