"""Tiled's hexagonal maps."""
