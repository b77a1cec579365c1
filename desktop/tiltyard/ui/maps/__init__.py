"""Bringing battle maps into the library window, and lining their grids up."""
