"""Finding damage in a library or a backup, and what can be done about it while the library is closed."""
