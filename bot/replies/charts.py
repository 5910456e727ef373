"""Draws bar charts with Pillow.

A chart brings its own background, so it reads the same in dark and light themes, and its type is large enough
for a phone. The font is Source Sans Pro, since Pillow's own lacks accents.
"""

import io
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain

from PIL import Image, ImageDraw, ImageFont

from bot.replies.bars import Bar, Panel
from bot.wording.reply import Tone

_WIDTH, _HEIGHT, _MARGIN = 720, 360, 28
_TOP, _BOTTOM = 112, 312
_FIRST_ROW, _ROW, _LABEL = 84, 44, 320
_BACKGROUND, _INK, _FAINT = "#1e1f24", "#f4f4f6", "#b4b7c0"


def draw(*panels: Panel) -> bytes:
    """Draws the panels, one above the other, as a PNG."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT * len(panels)))
    for index, panel in enumerate(panels):
        image.paste(_panel(panel), (0, _HEIGHT * index))
    return _png(image)


def draw_rows(title: str, bars: Sequence[Bar]) -> bytes:
    """Draws a horizontal bar for each label. Heights run from 0 to 1."""
    image = Image.new("RGB", (_WIDTH, _FIRST_ROW + _ROW * len(bars)), _BACKGROUND)
    pen = ImageDraw.Draw(image)
    pen.text((_MARGIN, 48), title, _INK, _font(30), "ls")
    labels = [_fitted(bar.label) or str(number) for number, bar in enumerate(bars, 1)]
    start = _MARGIN + max(map(_font(28).getlength, labels)) + 16
    for index, (bar, label) in enumerate(zip(bars, labels, strict=True)):
        middle = _FIRST_ROW + _ROW * index + 8
        end = start + max(bar.height * (_WIDTH - _MARGIN - start - 100), 3)
        pen.text((_MARGIN, middle), label, _INK, _font(28), "lm")
        pen.rectangle((start, middle - 15, end, middle + 15), _colour(bar.tone))
        pen.text((end + 10, middle), bar.figure, _INK, _font(28), "lm")
    return _png(image)


def _fitted(label: str) -> str:
    """Fits a label to the chart, dropping what the font cannot draw.

    A long label loses its middle, since a copy's number is at the end.
    """
    text = " ".join("".join(filter(_is_drawn, label)).split())
    shorter = (f"{text[:size]}…{text[-size:]}" for size in range(min(len(text) // 2, 20), 0, -1))
    fitting = (each for each in chain([text], shorter) if _font(28).getlength(each) <= _LABEL)
    return next(fitting, "") if any(map(str.isalpha, text)) else ""


@lru_cache(maxsize=1024)
def _is_drawn(char: str) -> bool:
    return bytes(_font(28).getmask(char)) != bytes(_font(28).getmask("\uffff"))


def _png(image: Image.Image) -> bytes:
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files("font_source_sans_pro") / "files/SourceSansPro-Regular.ttf"), size)


def _colour(tone: Tone) -> str:
    return f"#{tone.value:06x}"


def _panel(panel: Panel) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _BACKGROUND)
    pen = ImageDraw.Draw(image)
    _draw_heading(pen, panel)
    slot = (_WIDTH - 2 * _MARGIN) / len(panel.bars)
    scale = (_BOTTOM - _TOP) / (max(panel.level or 0, *(bar.height for bar in panel.bars)) or 1)
    for index, bar in enumerate(panel.bars):
        middle, half = _MARGIN + slot * (index + 0.5), min(slot * 0.4, 60)
        top = _BOTTOM - max(bar.height * scale, 3)  # a small chance must still show
        if bar.height:
            pen.rectangle((middle - half, top, middle + half, _BOTTOM), _colour(bar.tone))
        if bar.figure:
            pen.text((middle, top - 8), bar.figure, _INK, _font(28), "ms")
        if bar.label:
            pen.text((middle, _BOTTOM + 10), bar.label, _FAINT, _font(28), "ma")
    pen.line((_MARGIN, _BOTTOM + 1, _WIDTH - _MARGIN, _BOTTOM + 1), _FAINT, 2)
    if panel.level:
        height = _BOTTOM - panel.level * scale
        pen.line((_MARGIN, height, _WIDTH - _MARGIN, height), _INK, 3)
    if panel.marker:
        position, caption = _MARGIN + slot * panel.marker[0], panel.marker[1]
        pen.line((position, _TOP - 40, position, _BOTTOM + 8), _INK, 3)
        is_left = position < _WIDTH / 2
        pen.text(
            (position + (10 if is_left else -10), _TOP - 14),
            caption,
            _INK,
            _font(30),
            "ls" if is_left else "rs",
        )
    return image


def _draw_heading(pen: ImageDraw.ImageDraw, panel: Panel) -> None:
    pen.text((_MARGIN, 48), panel.title, _INK, _font(30), "ls")
    right: float = _WIDTH - _MARGIN
    for tone, name in reversed(panel.legend):
        pen.text((right, 48), name, _FAINT, _font(28), "rs")
        right -= pen.textlength(name, _font(28)) + 8
        pen.rectangle((right - 18, 30, right, 48), _colour(tone))
        right -= 38
