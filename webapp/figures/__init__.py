"""Runs as Plotly figures and shapes."""
