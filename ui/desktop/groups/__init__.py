"""Adding, renaming and removing groups, and moving nights between them."""
