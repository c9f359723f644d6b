"""Icons, translations and the demo's data."""

from pathlib import Path

FOLDER = Path(__file__).parent
