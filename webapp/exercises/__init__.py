"""Exercises: generate a variant, read an answer, grade it and name the mistake. No web, SQL or prose."""
