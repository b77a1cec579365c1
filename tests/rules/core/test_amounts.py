import pytest

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.amounts import Amount, parse_formula

HARM = Amount("Harm")


@pytest.mark.parametrize(
    ("given", "kept"),
    [(4, "4"), (0, "0"), ("", ""), (" ", ""), ("+3", "3"), ("d20", "1d20"), ("2D6 + 1", "2d6+1"), ("1d6−1", "1d6-1"),
     ("2+1d8+1d4", "1d8+1d4+2"), ("d%", "1d100"), ("1d6+0", "1d6")],
)  # fmt: skip
def test_an_amount_is_kept_in_one_form(given, kept):
    assert HARM.clean(given) == kept


@pytest.mark.parametrize("given", [-1, "1-2", "d", "0d6", "1d1", "101d6", "1d101", "1d6-1d4", "two", 1.5, True, 10_000])
def test_what_is_no_amount_is_refused_by_its_label(given):
    with pytest.raises(FieldError, match="Harm"):
        HARM.clean(given)


def test_the_mean_of_a_formula():
    assert parse_formula("2d6+1d4-1").mean == 8.5
