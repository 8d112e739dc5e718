from ipaddress import ip_network

import pytest
from werkzeug import Client, Request, Response

from webapp.web.proxies import behind

FORWARDED = {
    "X-Forwarded-For": "203.0.113.9, 198.51.100.7",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "lab.example.edu",
    "X-Forwarded-Prefix": "/perceptron",
}


@Request.application
def echo(request):
    return Response(f"{request.remote_addr} {request.url}")


@pytest.mark.parametrize(
    ("proxies", "peer", "seen"),
    [
        ([], "127.0.0.1", "127.0.0.1 http://localhost/r"),
        (["127.0.0.1"], "192.0.2.5", "192.0.2.5 http://localhost/r"),
        (["127.0.0.1"], "127.0.0.1", "198.51.100.7 https://lab.example.edu/perceptron/r"),
        (["::1", "192.0.2.0/24"], "::ffff:192.0.2.5", "198.51.100.7 https://lab.example.edu/perceptron/r"),
    ],
)
def test_forwarded_headers_are_believed_only_from_a_named_proxy(proxies, peer, seen):
    client = Client(behind(tuple(map(ip_network, proxies)), echo))
    assert client.get("/r", headers=FORWARDED, environ_base={"REMOTE_ADDR": peer}).text == seen
