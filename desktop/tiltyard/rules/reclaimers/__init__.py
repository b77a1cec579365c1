"""Reclaimers: two dice against 10, range bands, and armour in place of hit points."""
