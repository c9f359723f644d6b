"""The Windows build, run on Debian under Wine: `python3 -m installer.wine`. Needs nothing but Python and micromamba."""
