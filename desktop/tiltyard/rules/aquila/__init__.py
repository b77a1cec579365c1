"""Aquila: hexes, the physics of a blow, anatomy and nerve."""
