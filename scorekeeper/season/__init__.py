"""Standings, statistics and money over many nights."""
