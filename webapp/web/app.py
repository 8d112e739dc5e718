"""The application factory."""

import importlib
import pkgutil
from pathlib import Path

from flask import Flask
from whitenoise import WhiteNoise

from webapp.lab.config import Config
from webapp.lab.lab import Lab
from webapp.learning import limits
from webapp.store.server_values import secret_key
from webapp.web import errors, languages, pages, proxies, security, templating
from webapp.web.visitors import visitor

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
_ROOM_FOR_FIELDS = 1_000_000


def build_app(config: Config) -> Flask:
    app = Flask("webapp", template_folder=ASSETS / "templates", static_folder=ASSETS / "static")
    app.extensions["lab"] = lab = Lab.open(config, visitor)
    app.config.update(
        SECRET_KEY=secret_key(lab.database),
        MAX_CONTENT_LENGTH=limits.FILE_BYTES + _ROOM_FOR_FIELDS,
        MAX_FORM_MEMORY_SIZE=limits.FILE_BYTES + _ROOM_FOR_FIELDS,
        MAX_FORM_PARTS=5_000,
    )
    for part in (languages, security, errors, templating):
        part.install(app)
    for module in pkgutil.iter_modules(pages.__path__):
        app.register_blueprint(importlib.import_module(f"{pages.__name__}.{module.name}").blueprint)
    with_files = WhiteNoise(app.wsgi_app, root=ASSETS / "static", prefix="static/", max_age=300)
    app.wsgi_app = proxies.behind(config.proxies, with_files)  # type: ignore[method-assign,assignment]
    return app
