"""A term of the rules with its meaning, for a tooltip."""

from collections.abc import Callable, Iterable
from html import escape

from tiltyard.ui.widgets.labels import capital, tooltip

Explain = Callable[[str], str]


def defined(term: str, meaning: str) -> str:
    """Return "Term: meaning", or "" if there is no meaning."""
    return f"{capital(term)}: {meaning}" if meaning else ""


def definitions(terms: Iterable[str], explain: Explain) -> list[str]:
    return [line for term in terms if (line := defined(term, explain(term)))]


def pointable(text: str, meaning: str) -> str:
    """Return the text as HTML that shows its meaning as a tooltip."""
    return f'<span title="{escape(tooltip(meaning))}">{escape(text)}</span>' if meaning else escape(text)
