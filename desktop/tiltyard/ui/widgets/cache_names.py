"""Names for the pictures in Qt's cache of pixmaps."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import count

_SERIALS = count()


@lru_cache(maxsize=4096)
def cache_name(*key: Hashable) -> str:
    """Return a name of the key's own, since spelling out a whole card is slow."""
    return f"picture {next(_SERIALS)}"
