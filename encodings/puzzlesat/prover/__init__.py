"""Writes certificates. It searches again, on the checker's own options and items."""
