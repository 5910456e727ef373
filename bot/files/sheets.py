"""Reads sheets from CSV, JSON or a typed list, and writes them as CSV."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from bot.files.drafts import GROUP_WORDS, NAME_WORDS, Drafts
from bot.files.grid import Row, read_grid, rows_in
from bot.files.output import write_csv
from bot.files.sheet_json import read_json
from bot.files.sheet_tables import is_table, read_feature_rows, read_table
from bot.files.upload import LARGEST_EXPORT, LARGEST_FILE, MIB, BadFile, Upload, large_text
from bot.records import Character
from bot.wording.language import _
from bot.wording.reply import File
from rules import Value, Weapon
from rules.sheet import is_known
from rules.sheet_text import split_name, without_bullet
from rules.words import name_key, tidy

_HEADER = ("character", "feature", "value", "die")  # of an export


def read_upload(file: Upload) -> Drafts:
    """Only a compressed export of ours may be over 1 MiB, since it alone can be read a row at a time."""
    pieces = large_text(file.read(LARGEST_EXPORT if file.name.endswith(".gz") else LARGEST_FILE))
    first, second = next(pieces), next(pieces, None)
    if second is None and len(first) <= LARGEST_FILE:
        return read_sheets(first)
    drafts, rows = Drafts(), rows_in(_lines(chain([first, second or ""], pieces)), ",")
    header = next(rows, None)
    if header is None or header.cells not in (_HEADER, _HEADER[:-1]):
        raise BadFile(_("That file unpacks to more than {limit} MiB.", limit=LARGEST_FILE // MIB))
    read_feature_rows(header, rows, drafts, name=0, feature=1, value=2)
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


def read_sheets(text: str) -> Drafts:
    drafts = Drafts()
    if re.match(r'\s*(\{|\[\s*[\]\[{"])', text):
        read_json(text, drafts)
    elif is_table(rows := read_grid(text)):
        read_table(rows, drafts)
    else:
        _read_list(text, rows, drafts)
    return drafts


def _read_list(text: str, rows: list[Row], drafts: Drafts) -> None:
    """Lines as they would be typed. `Mira:` starts a character."""
    lines = text.split("\n")
    draft = None
    for row in rows:
        line = tidy(lines[row.line - 1])
        name, scores = split_name(without_bullet(line))
        if name_key(name) in NAME_WORDS:  # Name: Mira
            name, _, scores = scores.partition(",")
        elif name_key(name) in GROUP_WORDS:  # Skills:
            name = ""
        is_title = (
            not (name and not scores)
            and draft is None
            and line == without_bullet(line)
            and not re.search(r"(\d\W*|:)$", line)
        )
        if (line.startswith("#") and not name) or (is_title and not is_known(line.split()[0])):
            drafts.skipped_lines.append(row.line)
            continue
        draft = drafts.new(name, row.line) if name or draft is None else draft
        drafts.put_typed(draft, scores, row.line)


def write_sheets(name: str, characters: Iterable[Character], has_dice: bool) -> File:
    header = _HEADER if has_dice else _HEADER[:-1]
    return write_csv(name, header, (row[: len(header)] for row in _rows(characters)))


def _rows(characters: Iterable[Character]) -> Iterator[list[str | int]]:
    for character in characters:
        die = f"d{character.die}" if character.die else ""
        for feature, value in character.sheet.items():
            yield [character.name, feature, _cell(value), die]
        if not character.sheet:
            yield [character.name, "", "", die]


def _cell(value: Value) -> str | int:
    """A spreadsheet would turn `1-8` into a date."""
    if isinstance(value, Weapon):
        return f"d{value.high}" if value.low == 1 else f"{value.low} to {value.high}"
    return value
