"""What the tests of the verdict and of the experiments share."""

import time

import numpy as np
from bs4 import BeautifulSoup

OR, AND, XOR = (f"p1,p2,d\n0,0,0\n0,1,{one}\n1,0,{one}\n1,1,{both}\n" for one, both in ((1, 1), (0, 1), (1, 0)))


def random_table(rows, inputs, noise=0.0):
    draw = np.random.RandomState(rows)
    values = draw.randint(-99, 100, (rows, inputs))
    labels = (values @ draw.randn(inputs) > 0) ^ (draw.rand(rows) < noise)
    lines = [[f"x{column}" for column in range(inputs)] + ["class"], *np.column_stack([values, labels])]
    return "\n".join(",".join(map(str, line)) for line in lines), values.tolist(), labels


def text(element):
    return " ".join(element.get_text(" ").split())


def page(client, path, status=200, **query):
    """The page once nothing on it is waiting for a job."""
    for _ in range(1200):
        response = client.get(path, query_string=query)
        assert response.status_code == status
        soup = BeautifulSoup(response.text, "html.parser")
        if not soup.select(".waiting"):
            return soup
        time.sleep(0.1)
    raise AssertionError(f"{path} is still waiting")


def press(client, button):
    """The summary of the run that this button opens."""
    response = client.post(button.find_parent("form")["action"], data={button["name"]: button["value"]})
    return client.get(response.location.replace("/r/", "/api/runs/")).json
