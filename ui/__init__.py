"""What a person touches: the window, paper and the command line."""
