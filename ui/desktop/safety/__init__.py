"""Backups, damage and unexpected errors, as the window shows them."""
