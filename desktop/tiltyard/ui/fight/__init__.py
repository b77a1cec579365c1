"""The window in which a fight is played."""
