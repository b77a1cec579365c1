"""The named terms that a roll or a sum adds up."""

Terms = dict[str, int]  # by label


class Term(str):
    """A label that also knows where its amount came from, so that no rule need test what a label says.

    Two sources may go by one label, as a trait named "Brace" and the action do. They then share a term.
    """

    parts: tuple[tuple[object, int], ...] = ()  # each source, with the amount that it adds


def nonzero(terms: Terms) -> Terms:
    return {label: amount for label, amount in terms.items() if amount}


def merged(*groups: Terms) -> Terms:
    """Return these terms together. Like labels add up, since the GM may give a weapon any name."""
    terms: Terms = {}
    for group in groups:
        terms |= {label: terms.get(label, 0) + amount for label, amount in group.items()}
    return terms


def add_term(terms: Terms, label: str, amount: int, source: object) -> None:
    """Add an amount to `terms` under a label, and remember its source: a trait, a modifier or a rule's id."""
    term = Term(label)
    if label in terms:
        term.parts = next(getattr(each, "parts", ()) for each in terms if each == label)
        items = [(term if each == label else each, value) for each, value in terms.items()]
        terms.clear()  # a dict keeps its old key when given an equal one
        terms.update(items)
    term.parts += ((source, amount),)
    terms[term] = terms.get(label, 0) + amount


def sources_of(terms: Terms) -> list[object]:
    """Return the source of everything that `add_term` has put into these terms."""
    return [source for term in terms if isinstance(term, Term) for source, _ in term.parts]


def amount_from(terms: Terms, source: object) -> int:
    """Return how much one source adds to these terms."""
    return sum(amount for term in terms if isinstance(term, Term) for each, amount in term.parts if each == source)
