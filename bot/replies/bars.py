"""Describes a bar chart. `charts` draws it, and is imported late, since Pillow takes 3 MiB."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.wording.reply import Tone


@dataclass(frozen=True, slots=True)
class Bar:
    height: float
    tone: Tone
    label: str = ""  # below
    figure: str = ""  # above


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    bars: Sequence[Bar]
    legend: Sequence[tuple[Tone, str]] = ()
    marker: tuple[float, str] | None = None  # a vertical line, at a position counted in bars
    level: float | None = None  # a horizontal line
