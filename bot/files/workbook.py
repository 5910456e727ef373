"""Reads the first sheet that holds data in an XLSX workbook."""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import islice, repeat, starmap, zip_longest
from typing import Any

from bot.files.grid import Row, filled_row, trimmed
from bot.files.upload import MIB, BadFile
from bot.wording.language import _, figure
from bot.wording.refusals import Refusal
from rules import limits

MOST_CELLS = 100_000
_MOST_BYTES, _MOST_PARTS = 16 * MIB, 500
_MOST_POSITIONS = 500_000  # cells, and the gaps between them
_READINGS = 6  # of the whole workbook, which a sound one never needs
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_COUNTED = {
    "cells": (re.compile(rb"<(?:\w{1,9}:)?c[ />]"), MOST_CELLS),
    "tags": (re.compile(rb"<[^/]"), 4 * MOST_CELLS),
    "attributes": (re.compile(rb"="), 4 * MOST_CELLS),
    # A style or the like costs openpyxl far more than a cell does.
    "other tags": (re.compile(rb"<(?!/|(?:\w{1,9}:)?(?:c|v|f|t|si|is|row)[ />])"), 30_000),
}
_FORMULA = re.compile(rb"<(?:\w{1,9}:)?f[ />]")
# No spreadsheet writes these, and each can make the parser's work grow faster than the file.
_UNSOUND = re.compile(rb"""\0|<!DOCTYPE|<[^<]{200000}|formatCode\s*=\s*(?:"[^"]{999}|'[^']{999})""")

# It warns of each part that it leaves out, in words that may quote the file.
warnings.filterwarnings("ignore", module="openpyxl")


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\3\4")


def read_workbook(content: bytes) -> list[Row]:
    try:
        return _first_with_data(_Unpacked(content))
    except Refusal:
        raise
    except Exception:  # openpyxl raises whatever a damaged part happens to cause
        raise BadFile(_("That workbook cannot be read: save it as XLSX or CSV.")) from None


def _too_large() -> BadFile:
    return BadFile(
        _(
            "That workbook is too large: it may hold {cells} cells. Save the one sheet as CSV.",
            cells=figure(MOST_CELLS),
        )
    )


class _Unpacked(io.BytesIO):
    """Holds the workbook's XML, uncompressed and within the limits.

    Also refuses to be read too many times.
    """

    def __init__(self, content: bytes) -> None:
        super().__init__()
        self.has_formulas, self.positions = False, 0
        found: Counter[str] = Counter()
        with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(self, "w") as plain:
            if len(names := set(packed.namelist())) > _MOST_PARTS:
                raise _too_large()
            for name in sorted(name for name in names if name.endswith((".xml", ".rels"))):
                if packed.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ValueError("any other method unpacks a part whole, however large")
                with packed.open(name) as file:
                    part = file.read(max(_MOST_BYTES - self.tell(), 0) + 1)
                for what, (pattern, most) in _COUNTED.items():
                    found[what] += sum(1 for _match in islice(pattern.finditer(part), most + 1))
                    if found[what] > most or self.tell() + len(part) > _MOST_BYTES:
                        raise _too_large()
                if _UNSOUND.search(part):
                    raise ValueError("unsound XML")
                self.has_formulas |= bool(_FORMULA.search(part))
                plain.writestr(name, part)
        self.allowance = _READINGS * self.tell() + MIB

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self.allowance -= len(data)
        if self.allowance < 0:
            raise _too_large()
        return data


def _first_with_data(file: _Unpacked) -> list[Row]:
    """Reads the first sheet with data. A one-column cover is read only if no other sheet has a number."""
    from openpyxl import load_workbook  # it is slow to load, and few tables need it

    values = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    formulas = load_workbook(file, read_only=True, keep_links=False) if file.has_formulas else None
    cover: list[Row] = []
    for index, sheet in enumerate(values.worksheets):
        written = formulas.worksheets[index] if formulas else None
        rows = trimmed(_rows(sheet, written, file)) if sheet.sheet_state == "visible" else []
        if any(re.search(r"\d", cell) for row in rows for cell in row.cells):
            if any(len(row.cells) > 1 for row in rows):
                return rows
            cover = cover or rows
    if not cover:
        raise BadFile(_("No sheet in that workbook holds a number."))
    return cover


def _rows(sheet: Any, written: Any, file: _Unpacked) -> Iterator[Row]:
    """Yields a sheet's rows. `written` is the same sheet with its formulas, used where no value was saved."""
    for each in filter(None, (sheet, written)):
        each.reset_dimensions()  # some programs state them wrongly
    formulas = written.iter_rows(values_only=True) if written else repeat(())
    for line, (cells, typed) in enumerate(zip(sheet.iter_rows(), formulas, strict=False), 1):
        file.positions += len(cells) + 1
        if file.positions > _MOST_POSITIONS:
            raise _too_large()
        if row := filled_row(line, starmap(_text, zip_longest(cells, typed))):
            yield row


def _text(cell: Any, formula: object) -> str:
    """Gives a cell's text as the spreadsheet would write it in a CSV."""
    value = cell.value
    if value is None:
        return formula[: limits.NAME_LENGTH] if isinstance(formula, str) and cell.data_type == "n" else ""
    if isinstance(value, date):
        is_whole = {"d", "y"} <= set(cell.number_format.lower())
        return f"{value:%Y-%m-%d}" if is_whole else f"{value.day:02}-{_MONTHS[value.month - 1]}"
    return f"{value:.12g}" if isinstance(value, float) else str(value)[: limits.TEXT_LENGTH + 1]
