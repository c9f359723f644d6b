"""Tournaments, as pure functions: who sits where, and the ranking."""
