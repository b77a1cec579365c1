"""Comparing words as people mean them, and the punctuation of a cell that holds several things."""

import re
import unicodedata
from functools import lru_cache

from tiltyard.services.library.text import fold

NONE = "none"  # written where an empty cell would mean the default, or the base's value
DASH = "—"

TIMES = re.compile(r"(?P<what>.+) [x×] ?(?P<count>\d+)|(?P<first>\d+) ?[x×]? (?P<rest>.+)")  # "Torch ×3", "3 Torch"

_DASHES = "-‐‑‒–—―−"
_NOTHING = frozenset({NONE, "n/a", "na", "nil", "null", "nothing", "no", "(none)"})
_NOT_A_WORD = re.compile(r"[\W_]+")
_STRAIGHTEN = str.maketrans("’‘ʼ“”", "'''\"\"")
_QUOTED = r'"(?:[^"]|"")*+"'
_TOKEN = re.compile(rf"(?<![^\s,;:(\[]){_QUOTED}|[,;:·\n()\[\]]")
_WHOLLY_QUOTED = re.compile(_QUOTED)
_PUNCTUATION = re.compile(r'[,;:·\n()\[\]"]')
_DEPTH = {"(": 1, "[": 1, ")": -1, "]": -1}


@lru_cache(maxsize=4096)
def word_key(text: str) -> str:
    """Return a heading or an option without case, accents, punctuation or British spelling."""
    return _NOT_A_WORD.sub("", fold(text)).replace("our", "or").replace("ence", "ense")


def name_key(name: str) -> str:
    """Return a name without case or spare spaces. Accents count: Pele and Pelé are two people."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", name).translate(_STRAIGHTEN)
    return " ".join(name.casefold().split())


def is_dash(text: str) -> bool:
    return not text.strip(_DASHES)


def is_nothing(text: str) -> bool:
    return not text.strip(_DASHES) or text.lower() in _NOTHING


def quoted(text: str, *, always: bool = False) -> str:
    """Return text made safe to stand in a list or in brackets."""
    plain = text == text.strip() and not _PUNCTUATION.search(text) and not is_nothing(text)
    return text if plain and not always else '"' + text.replace('"', '""') + '"'


def unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if _WHOLLY_QUOTED.fullmatch(text) else text


def split(text: str, separators: str) -> list[str]:
    """Return the parts between separators that are outside quotation marks and brackets."""
    cuts = [place for place, mark in _outer_marks(text) if mark in separators]
    parts = (text[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True))
    return [part for part in parts if part]


def labelled(text: str) -> tuple[str, str]:
    """Return the two sides of "Label: value". The first is empty where there is no label."""
    place = next((place for place, mark in _outer_marks(text) if mark == ":"), -1)
    return text[: max(place, 0)].strip(), text[place + 1 :].strip()


def bracketed(text: str) -> tuple[str, str]:
    """Return the two parts of "Bow (12)". The second is empty where the text does not end in brackets."""
    opening = [place for place, mark in _outer_marks(text) if mark == "("]
    if not opening or not text.endswith(")"):
        return text, ""
    return text[: opening[-1]].strip(), text[opening[-1] + 1 : -1].strip()


def _outer_marks(text: str) -> list[tuple[int, str]]:
    marks, depth = [], 0
    for token in _TOKEN.finditer(text):
        if not depth and len(token[0]) == 1:
            marks.append((token.start(), token[0]))
        depth = max(0, depth + _DEPTH.get(token[0], 0))
    return marks
