"""The Domino table."""
