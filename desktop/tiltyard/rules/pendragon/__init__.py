"""Pendragon: opposed d20 rolls between knights, as one table plays its 6th edition."""
