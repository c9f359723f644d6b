"""Building and installing Scorekeeper."""
