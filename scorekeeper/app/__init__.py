"""What a person can do. Window and command line call this, and nothing below it that writes."""
