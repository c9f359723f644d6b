"""Widgets, theme and painting. Nothing here knows a page."""
