"""The table screen that every game is played on."""
