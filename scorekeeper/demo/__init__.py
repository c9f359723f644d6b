"""Invented nights, the same for the same seed: for the demo, the tests and the benchmarks."""

from scorekeeper.demo.nights import generate_night, generate_season
from scorekeeper.demo.sample_season import demo_archive, fill_demo

__all__ = ["demo_archive", "fill_demo", "generate_night", "generate_season"]
