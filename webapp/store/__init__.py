"""The database: models, queries and migrations, for SQLite and PostgreSQL."""
