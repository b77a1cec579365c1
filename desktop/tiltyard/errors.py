"""The one kind of error that a GM is meant to read."""


class TiltyardError(Exception):
    """Something was refused and nothing changed. The message names the place and the cause, in plain words."""
