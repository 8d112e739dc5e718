"""The student's pages. Each module adds its views to the one blueprint."""

from webapp.web.pages.portal import answers, entering
from webapp.web.pages.portal.routing import blueprint

__all__ = ["answers", "blueprint", "entering"]
