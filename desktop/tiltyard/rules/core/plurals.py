"""A number with its noun."""


def so_many(number: int, one: str, many: str = "") -> str:
    """Return "1 round" or "1,200 rounds". `many` is for a plural that does not just add an s."""
    return f"{number:,} {one if number == 1 else many or f'{one}s'}"
