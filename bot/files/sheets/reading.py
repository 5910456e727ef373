"""Reads sheets from CSV, XLSX, JSON or notes, and writes them as CSV."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from bot.files.grid import Row, read_grid, rows_in
from bot.files.output import write_csv
from bot.files.sheets.drafts import Drafts, Known
from bot.files.sheets.from_json import is_json, read_json
from bot.files.sheets.from_notes import Line, read_notes, read_rows
from bot.files.sheets.from_tables import is_one_table, is_table, read_entry_rows, read_table
from bot.files.upload import LARGEST_EXPORT, LARGEST_FILE, MIB, BadFile, Upload, large_text
from bot.files.workbook import is_workbook, read_workbook
from bot.records import Character
from bot.wording.language import _
from bot.wording.reply import File
from rules import Stat, Value, Weapon
from rules.sheets.sheet import FULL_HP
from rules.sheets.text import written_value

_HEADER = ("character", "feature", "value", "die", "notes", "portrait")  # of an export


def read_upload(file: Upload, known: Known | None = None) -> Drafts:
    """Reads a file. Only our compressed export may pass 1 MiB, since it is read a row at a time."""
    content, drafts = file.read(LARGEST_EXPORT if file.name.endswith(".gz") else LARGEST_FILE), Drafts(known)
    if is_workbook(content):
        grid = read_workbook(content)
        read_rows(grid, (Line(row.line, ", ".join(filter(None, row.cells))) for row in grid), drafts)
        return drafts
    pieces = large_text(content)
    first, second = next(pieces), next(pieces, None)
    if second is None and len(first) <= LARGEST_FILE:
        return read_sheets(first, known)
    rows = rows_in(_lines(chain([first, second or ""], pieces)), ",")
    header = next(rows, None)
    if header is None or header.cells != _HEADER[: max(len(header.cells), 3)]:
        raise BadFile(_("That file unpacks to more than {limit} MiB.", limit=LARGEST_FILE // MIB))
    read_entry_rows(header, rows, drafts, name=0, feature=1, value=2)
    return drafts


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    rest = ""
    for piece in pieces:
        *whole, rest = (rest + piece).split("\n")
        if (
            len(rest) > LARGEST_FILE or len(whole) > LARGEST_FILE // 4
        ):  # no export's lines are so long, or short
            raise BadFile(_("That file unpacks to more than {limit} MiB.", limit=LARGEST_FILE // MIB))
        yield from whole
    yield rest


def read_sheets(text: str, known: Known | None = None) -> Drafts:
    drafts = Drafts(known)
    if is_json(text):
        read_json(text, drafts)
    elif _is_spreadsheet(text, rows := read_grid(text)):
        read_table(rows, drafts)
    else:
        read_notes(text, drafts)
    return drafts


def _is_spreadsheet(text: str, rows: list[Row]) -> bool:
    """Tells a spreadsheet, where # starts a comment, from notes, where it starts a heading."""
    return not re.search(r"^ *\|", text, re.MULTILINE) and is_table(rows) and is_one_table(rows)


def width_for(character: Character) -> int:
    """Counts an export's columns, leaving out the last ones when nobody has anything for them."""
    return 6 if character.portrait else 5 if character.notes else 4 if character.die else 3


def write_sheets(name: str, characters: Iterable[Character], width: int) -> File:
    return write_csv(name, _HEADER[:width], (row[:width] for row in _rows(characters)))


def _rows(characters: Iterable[Character]) -> Iterator[list[str | int]]:
    for character in characters:
        die = f"d{character.die}" if character.die else ""
        for feature, value in character.sheet.items():
            yield [character.name, feature, _cell(value), die, "", ""]
        is_stated = character.sheet.stat(Stat.MAX_HP) is not None or character.sheet.spelling(FULL_HP)
        if character.full_hp != character.sheet.hit_points and not is_stated:
            yield [character.name, FULL_HP, character.full_hp or 0, die, "", ""]
        for line in character.notes:
            yield [character.name, "", "", die, line, ""]
        if character.portrait or not character.sheet:
            yield [character.name, "", "", die, "", character.portrait]


def _cell(value: Value) -> str | int:
    """Writes a value for a cell, so that a spreadsheet does not turn `1-8` into a date."""
    if isinstance(value, Weapon):
        damage = f"d{value.high}" if value.low == 1 else f"{value.low} to {value.high}"
        return damage + written_value(value).removeprefix(f"{value.low}-{value.high}")
    return value
