"""Courses, rosters, assignments, submissions and marks."""
