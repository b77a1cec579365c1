"""Reading a number, a yes or no, or one of a few options, as people type them."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from tiltyard.rules.core.errors import FieldError, unknown
from tiltyard.rules.core.schema.fields import Field, Flag, Number, Pick
from tiltyard.services.spreadsheets.words import bracketed, is_nothing, word_key

_YES = frozenset({"yes", "y", "true", "t", "1", "1.0", "1,0", "x", "on", "✓", "✔", "✔️", "☑", "✅", "•", "[x]",
                  "wahr", "ja", "vrai", "oui", "verdadero", "sí"})  # fmt: skip
_NO = frozenset({"n", "false", "f", "0", "0.0", "0,0", "off", "✗", "✘", "☐", "❌", "[ ]",
                 "falsch", "nein", "faux", "non", "falso"})  # fmt: skip
_UNITS = {"′": ("'", "’", "ft", "ft.", "feet", "foot")}
_MINUS = str.maketrans("‐‑‒–—−", "------")
_NUMBER = re.compile(
    r"'?([^\W\d]*(?: [^\W\d]+)*)[ :=]*([-+±]?) ?(\d{1,15}(?:[.,](\d{0,20}))?(?:[eE][-+]?\d\d?)?) ?(\D*)"
)
_THOUSANDS = 3


def names_of(field: Field) -> tuple[str, ...]:
    return (field.label, *field.aliases, field.name)


def read_number(field: Number, text: str) -> Any:
    key = word_key(text)
    if field.blank and (key == word_key(field.blank) or is_nothing(text) or text == "∞"):
        return None
    if is_nothing(text):
        return field.clean(0) if field.allows(0) else field.default
    for rank, value in field.ranks.items():
        if key == word_key(rank):
            return value
    number = _written_number(field, text)
    if number is None or not field.allows(number):
        ranks = f" or a rank ({', '.join(field.ranks)})" if field.ranks else ""
        raise FieldError(f"{field.label} must be {field.wanted}{ranks}, not “{text}”")
    return field.clean(number)


def read_flag(field: Flag, text: str) -> bool:
    if text.lower() in _YES or word_key(text) in map(word_key, names_of(field)):
        return True
    if text.lower() in _NO or is_nothing(text):
        return False
    raise FieldError(f"{field.label} must be yes or no, not “{text}”")


def read_pick(field: Pick, text: str) -> str:
    for option, label in field.options.items():
        if text == label:
            return option
    for option, label in field.options.items():
        if word_key(text) and word_key(text) in (word_key(label), word_key(option)):
            return option
    if is_nothing(text):
        return "" if "" in field.options else field.default
    raise FieldError(unknown(field.label.lower(), text, field.options.values()))


def _written_number(field: Number, text: str) -> float | None:
    """Parse a number such as "+2", "2,0", "L3", "30 ft" or "Skilled (+1)"."""
    head, tail = bracketed(text)
    if field.ranks and head and tail:
        first, second = read_number(field, head), read_number(field, tail)
        return first if first == second else None
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).translate(_MINUS))
    if not found or not _belongs(field, found[1]) or not _belongs(field, found[5]):
        return None
    if len(found[4] or "") == _THOUSANDS and field.high >= 100 and not found[3].startswith("0"):
        raise FieldError(f"“{text}” could be thousands or a decimal: write {field.label} with digits alone")
    number = Decimal(found[3].replace(",", ".")) * (-1 if found[2] == "-" else 1)
    if field.unit == "%" and not found[5] and 0 < number < 1:  # how a spreadsheet keeps a percentage
        number *= 100
    return float(number)


def _belongs(field: Number, word: str) -> bool:
    """Return whether a word beside the digits only repeats the field's name or unit."""
    if word.lower() in ("", field.unit.strip().lower(), *_UNITS.get(field.unit, ())):
        return True
    return word_key(word) in map(word_key, names_of(field))
