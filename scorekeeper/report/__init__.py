"""Every report, made once as a value without Qt, and the renderers that need no Qt either."""
