"""A real nginx that runs deploy/nginx.conf, with only its name, ports and certificate changed."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.browser.chromium import HOST
from tests.server import free_port

SITE = (Path(__file__).parents[2] / "deploy/nginx.conf").read_text()


def shipped_site(folder, port, upstream, site=SITE):
    certificate = ["-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", f"/CN={HOST}"]
    files = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    subprocess.run(["openssl", "req", *certificate, *files], check=True, capture_output=True)
    for theirs, ours in {
        "/etc/letsencrypt/live/lab.example.edu": str(folder),
        "lab.example.edu": HOST,
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    return site


@contextmanager
def nginx(folder, site, port):
    if not (program := shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")):
        raise RuntimeError("These tests need nginx: apt-get install nginx")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {paths}\n{site}\n}}"
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            for _ in range(500):
                assert process.poll() is None
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield
        finally:
            process.terminate()
