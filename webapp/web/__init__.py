"""The Flask application: the factory, pages, access checks and errors."""
