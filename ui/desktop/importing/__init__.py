"""Bringing in night files and spreadsheets."""
