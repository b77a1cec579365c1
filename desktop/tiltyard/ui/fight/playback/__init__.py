"""Playback: watching a fight again, with nothing stored changed."""
