"""Lining up the grid of a battle map."""
