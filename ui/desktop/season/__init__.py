"""The season page and its dialogs."""
