"""Our own map file."""
