"""Generated tables for the benchmarks."""

import io

import numpy as np

DIGITS = {"short": "%.4f", "19-digit": "%.18e"}


def clouds(rows, inputs, noise=0.0, classes=2, seed=0):
    """Normal inputs, labelled by random linear discriminants, with this share of the labels changed."""
    random = np.random.RandomState([seed, rows, inputs])
    values = random.standard_normal((rows, inputs))
    labels = (values @ random.standard_normal((inputs, classes))).argmax(axis=1)
    changed = random.random_sample(rows) < noise
    return values, np.where(changed, (labels + random.randint(1, classes, rows)) % classes, labels)


def as_csv(values, labels, digits="short"):
    text = io.BytesIO()
    header = ",".join([*(f"x{n + 1}" for n in range(values.shape[1])), "label"])
    formats = [DIGITS[digits]] * values.shape[1] + ["%d"]
    np.savetxt(text, np.column_stack([values, labels]), formats, ",", header=header, comments="")
    return text.getvalue()
