"""Backups, and what the GM sees when a library cannot be opened."""
