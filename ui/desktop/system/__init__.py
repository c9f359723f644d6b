"""What Qt needs of the system. Nothing here imports Qt."""
