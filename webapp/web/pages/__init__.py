"""Every module or package here has a `blueprint`, which the factory registers."""
