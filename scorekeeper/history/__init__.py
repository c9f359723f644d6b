"""Changes, and what a set of them means. Nothing here knows the database."""
