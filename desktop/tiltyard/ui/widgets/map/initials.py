"""The few letters of a name that fit on a token."""

import re
from collections.abc import Iterator
from functools import lru_cache

Words = tuple[str, ...]


def short_label(name: str) -> str:
    """Return a name's initials: "Bandit 3" is B3, "Bandit Archer 2" BA2, "Old Tom" OT and "Kest" Ke."""
    words, number = _split(name)
    if not words:
        return name.strip()[:1] or "?"
    if len(words) == 1 and not number:
        return words[0][:2].capitalize()
    initials = words[0][0] + (words[-1][0] if len(words) > 1 and len(number) < 2 else "")
    return initials.upper() + number[-3:]


def number_in(name: str) -> str:
    """Return the last digits of the number that ends a name, if one does."""
    return _split(name)[1][-3:]


def shorter_names(name: str) -> list[str]:
    """Return what someone could be called under their token, longest first. Their tag has the number."""
    whole = name.removesuffix(f" {_split(name)[1]}").strip()
    head = re.split(r" the | of |, ", whole)[0]
    return [whole, head, *(word[0].upper() + word[1:] for word in head.split()[-1:])]


@lru_cache(maxsize=8)
def longer_labels(names: frozenset[str]) -> dict[str, str]:
    """Return labels for the names whose short ones are alike: Brother Anselm is BAn, and a Bandit Archer BAr."""
    alike: dict[str, set[Words]] = {}
    for name in names:
        alike.setdefault(short_label(name), set()).add(_split(name)[0])
    rivals: dict[str, set[Words]] = {}  # by initial, so that Bandit 2 is spelled as Bandit 1 is
    for label, stems in alike.items():
        if len(stems) > 1:
            rivals.setdefault(label[0], set()).update(filter(None, stems))
    spelled = {stem: letters for stems in rivals.values() for stem, letters in _distinct_spellings(sorted(stems))}
    parts = {name: _split(name) for name in names}
    return {name: spelled[words] + number[-3:] for name, (words, number) in parts.items() if words in spelled}


@lru_cache(maxsize=512)
def _split(name: str) -> tuple[Words, str]:
    """Return a name's words and its trailing number."""
    words = re.findall(r"\w[\w'’]*", name)
    number = words.pop() if len(words) > 1 and words[-1].isdecimal() else ""
    return tuple(words), number


def _distinct_spellings(stems: list[Words]) -> Iterator[tuple[Words, str]]:
    """Yield each stem with a spelling that could be no other's or, failing that, one that no other has taken."""
    spellings, taken = {stem: list(_spellings(stem)) for stem in stems}, set()
    for stem, own in spellings.items():
        theirs = {each for other in stems if other != stem for each in spellings[other][:2]}
        letters = min(own, key=lambda each: (each in taken, each in theirs))
        taken.add(letters)
        yield stem, letters


def _spellings(words: Words) -> Iterator[str]:
    """Yield the abbreviations of a name, the best first."""
    first, last = words[0].capitalize(), words[-1].capitalize()
    if len(words) > 1:
        yield from (first[0] + last[0] + letter for letter in last[1:2])
        yield first[:2] + last[0]
        yield from (first[0] + last[0] + letter for letter in last[2:])
        yield from (first[0] + word[0].lower() + last[0] for word in words[1:-1])
    else:
        yield first[:2]
        yield from (first[:2] + letter for letter in first[2:])
