"""The start page, and beginning a night."""
