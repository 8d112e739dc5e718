"""Tests that need PostgreSQL and nginx. `make test-hosting` runs them, and `make test` does not."""
