"""Keeping level with other laptops: the shared folder, and the questions that come of it."""
