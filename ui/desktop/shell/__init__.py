"""The window around the pages. It knows them all, and none of them knows it."""
