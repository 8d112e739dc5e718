"""Perceptron Lab."""
