"""Ending a fight: what is pending, the loot, and all that goes home to the library."""
