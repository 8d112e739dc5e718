import numpy as np
import pytest

from webapp.learning import spelling
from webapp.learning.decimals import Decimals
from webapp.learning.numbers import plain


@pytest.mark.parametrize("places", [0, 1, 8, 9, 10, 40])
@pytest.mark.parametrize("digits", [1, 9, 30])
def test_a_matrix_is_written_as_each_of_its_numbers_would_be(places, digits, monkeypatch):
    monkeypatch.setattr(spelling, "_CHUNK_DIGITS", 2_000)
    draw = np.random.RandomState([places, digits])
    powers = 10 ** draw.randint(0, digits, (100, 3)).astype(object)
    decimals = Decimals.from_integers(draw.randint(-9, 10, (100, 3)) * powers + draw.randint(-1, 2, (100, 3)), places)
    expected = [";".join(map(plain, row)).replace(".", ",") for row in decimals.rows()]
    assert spelling.plain_lines(decimals, ";", ",") == expected
