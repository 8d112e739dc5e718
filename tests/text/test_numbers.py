from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.learning.decimals import Decimals
from webapp.learning.messages import Refusal
from webapp.learning.numbers import plain, read_number
from webapp.text.numbers import short, split_weights, whole

DECIMALS = st.builds(lambda n, power: n * Fraction(10) ** power, st.integers(-(10**39), 10**39), st.integers(-100, 60))


@pytest.mark.parametrize("typed", ["-0.5", "−0,5", " –.50 ", "-5e-1", "-0.5" + "0" * 5000])
def test_a_number_is_read_however_it_is_typed(typed):
    assert read_number(typed) == Fraction(-1, 2)


@pytest.mark.parametrize("typed", ["", "nan", "inf", "1_000", "1.2.3", "0x10", "1e999999999", "1e-101", "9" * 41])
def test_what_is_no_decimal_within_the_limits_is_refused(typed):
    with pytest.raises(Refusal):
        read_number(typed)


@given(st.lists(DECIMALS, min_size=1, max_size=4))
def test_decimals_come_back_whole_from_text_and_from_limbs(values):
    assert [Fraction(plain(value)) for value in values] == values
    assert [read_number(whole(value)) for value in values] == values
    assert list(Decimals.from_rows([values]).row(0)) == values


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("-1.5", "−1.5"),
        ("0.123456789", "0.123456789"),
        ("0.99999999999", "0.999999…"),
        ("-37037.0367044999999943", "−37037.03…"),
        ("0.000000000000000007", "7×10⁻¹⁸"),
        ("123456789012.000000001", "1.2345…×10¹¹"),
        ("1/3", "1/3"),
    ],
)
def test_a_long_number_is_cut_and_never_rounded(value, shown):
    assert short(Fraction(value)) == shown


@pytest.mark.parametrize("typed", ["1.5 0.5 2", "[1.5, 0.5, 2]", "1.5,0.5,2", "1,5  0,5\t2", "[[1.5 0.5 2]]\r\n"])
def test_typed_weights_are_split_at_spaces_or_commas(typed):
    assert [list(map(read_number, row)) for row in split_weights(typed)] == [[1.5, 0.5, 2]]


def test_rows_of_weights_end_at_a_semicolon_a_bracket_or_a_line():
    assert split_weights("1 2; 3 4\n[5 6], [7 8]") == [["1", "2"], ["3", "4"], ["5", "6"], ["7", "8"]]
