"""Invented nights, the same for the same seed: for the demo, the tests and the benchmarks."""

from scorekeeper.demo.sample_season import demo_archive, fill_demo, generate_night, generate_season

__all__ = ["demo_archive", "fill_demo", "generate_night", "generate_season"]
