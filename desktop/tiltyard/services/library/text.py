"""Names as a person searches and sorts them."""

import re
import unicodedata

_APOSTROPHES = "'’‘`´ʼ′"
# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = {"ø": "o", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "þ": "th", "ł": "l", "ı": "i"}
_DROP_APOSTROPHES = str.maketrans("", "", _APOSTROPHES)
_TO_PLAIN = str.maketrans(_PLAIN)
_NUMBER = re.compile(r"[0-9]+")


def fold(text: str) -> str:
    """Return the text without case, accents or apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")
    letters = unicodedata.normalize("NFKD", text.translate(_DROP_APOSTROPHES)).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_TO_PLAIN)


def natural_key(text: str) -> str:
    """Return a key that sorts "Bandit 2" before "Bandit 10"."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), fold(text))
