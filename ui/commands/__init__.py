"""The commands of `scorekeeper`, one to a module."""
