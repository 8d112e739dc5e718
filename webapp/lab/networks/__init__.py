"""Create, open and edit multilayer networks."""
