"""Importing and exporting from the library window. Start at `transfer.Transfer`."""
