import io
from base64 import b64decode

import numpy as np
from PIL import Image

from webapp.figures.pixels import signed_picture


def test_a_cell_is_blue_above_zero_orange_below_stronger_when_larger_and_clear_when_missing():
    address = signed_picture(np.array([[4, -4, 0], [1, -1, np.nan]]))
    top, bottom = np.array(Image.open(io.BytesIO(b64decode(address.partition(",")[2]))).convert("RGBA")).tolist()
    assert top[:2] == [[0x1F, 0x6F, 0xC4, 255], [0xD9, 0x73, 0x0D, 255]]
    assert [cell[:3] for cell in bottom[:2]] == [cell[:3] for cell in top[:2]]
    assert 255 > bottom[0][3] == bottom[1][3] > top[2][3] > bottom[2][3] == 0
