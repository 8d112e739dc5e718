"""Numbers and messages as people read them, in each language."""
