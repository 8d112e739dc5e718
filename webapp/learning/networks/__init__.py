"""Networks of several layers: exact step networks, their construction, and backpropagation."""
