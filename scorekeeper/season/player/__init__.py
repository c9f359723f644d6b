"""All that is said about one player. The window and the review on paper read the same figures."""
