"""Scorekeeper's library: rules, seasons, files and storage, without Qt."""

__version__ = "1.2.0"
