"""A tournament: its desk, and the projector."""
