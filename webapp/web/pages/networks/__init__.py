"""Pages about multilayer networks. Importing the modules adds their routes."""

from webapp.web.pages.networks import learning, pages, steps
from webapp.web.pages.networks.common import blueprint

__all__ = ["blueprint", "learning", "pages", "steps"]
