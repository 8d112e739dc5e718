"""The instructor's pages. Each module adds its views to the one blueprint."""

from webapp.web.pages.teach import accounts, assignments, courses, exams, marking, students
from webapp.web.pages.teach.routing import blueprint

__all__ = ["accounts", "assignments", "blueprint", "courses", "exams", "marking", "students"]
