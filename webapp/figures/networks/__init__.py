"""Figures of multilayer networks."""
