"""What phones may see and do: their `codes`, the night or tournament that is `served`, and each phone's `draft`."""
