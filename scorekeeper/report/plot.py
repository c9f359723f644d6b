"""Where a chart's lines and labels stand on the web page. Places are percent of its width and height."""

import math
from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.report.model import LineChart
from scorekeeper.tables import cell_text
from scorekeeper.text import decimal

# As many as a phone has room for.
_STEPS, _SHORT_LABELS, _LONG_LABELS = 5, 6, 3


class Curve(Struct, frozen=True):
    """`path` is SVG in a square of 1000. `end` is where it stops, and `last` its figure there."""

    name: str
    path: str
    end: tuple[float, float]
    last: str


class Plot(Struct, frozen=True):
    curves: list[Curve]
    levels: list[tuple[float, str]]
    labels: list[tuple[float, str]]


def plot(chart: LineChart) -> Plot:
    values = [value for series in chart.series.values() for value in series if value is not None]
    low, high = min([0, *values]), max([0, *values])
    step = _round_step((high - low) / _STEPS)
    bottom = math.floor(low / step)
    top = max(math.ceil(high / step), bottom + 1)
    last = max(map(len, chart.series.values())) - 1

    def height(value: float) -> float:
        return (top - value / step) / (top - bottom)

    curves = []
    for name, series in chart.series.items():
        if points := [(at / last, value) for at, value in enumerate(series) if value is not None]:
            path = "M" + " ".join(f"{x * 1000:.0f} {height(value) * 1000:.0f}" for x, value in points)
            x, value = points[-1]
            curves.append(Curve(name, path, (_percent(x), _percent(height(value))), cell_text(value)))
    places = max(0, -math.floor(math.log10(step)))
    levels = [(_percent(height(at * step)), decimal(at * step, places)) for at in range(bottom, top + 1)]
    return Plot(curves, levels, [(_percent(at / last), chart.labels[at]) for at in _labelled(chart.labels)])


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least)) if least else 1
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def _labelled(labels: Sequence[str]) -> list[int]:
    """Evenly spread over those that have a text, with the first and the last."""
    filled = [at for at, label in enumerate(labels) if label]
    count = min(len(filled), _SHORT_LABELS if all(len(label) < 5 for label in labels) else _LONG_LABELS)
    return [filled[round(at * (len(filled) - 1) / max(count - 1, 1))] for at in range(count)]


def _percent(share: float) -> float:
    return round(share * 100, 1)
