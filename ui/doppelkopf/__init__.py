"""Doppelkopf at the table."""
