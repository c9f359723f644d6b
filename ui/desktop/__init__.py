"""Everything that is drawn with Qt."""
