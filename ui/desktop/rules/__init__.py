"""Choosing, editing and reading the rules of any game."""
