"""Files that leave or enter the program."""
