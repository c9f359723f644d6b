"""The server that phones talk to, and its pages. No Qt. `addresses` loads nothing of the server."""
