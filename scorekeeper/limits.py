"""How much the program accepts. All of it lies well above real use."""

ENTRIES = 5_000
NAME_LETTERS = 60
TITLE_LETTERS = 200
NOTE_LETTERS = 2_000
PLAYERS = 64
POINTS = 1_000_000
FILE_BYTES = 20 * 1024 * 1024
UNPACKED_BYTES = 100 * 1024 * 1024
