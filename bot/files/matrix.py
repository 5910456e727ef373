"""Reads a Resolution Matrix: levels as rows, actions as columns."""

import re

from bot.files.grid import Row, at, read_grid
from bot.files.upload import BadFile
from bot.replies.text import quoted
from rules import Problem, RulesError, limits, parse_value
from rules.two_d10 import Matrix, MatrixRow
from rules.words import DASHES, name_key, parse_name

_LEVELS = re.compile(
    r"(?:(?:level|livello|lvl|liv|lv|l)s?\.? ?)?(\d{1,4})(?:[.,]0+|st|nd|rd|th|°)?"
    rf"(?: ?(?:[{DASHES}]|to) ?(\d{{1,4}})| ?(\+))?",
    re.IGNORECASE,
)
_MOST_ROWS, _MOST_COLUMNS = 200, 50


def read_matrix(text: str) -> Matrix:
    header, body = _split(read_grid(text))
    if len(body) > _MOST_ROWS or len(header.cells) - 1 > _MOST_COLUMNS:
        raise BadFile(f"A matrix holds at most {_MOST_ROWS} rows and {_MOST_COLUMNS} columns.")
    columns = _columns(header)
    rows: list[MatrixRow] = []
    for row in body:
        if row.cells == header.cells:
            continue
        first, last = _levels(row)
        if any(first <= other.last and other.first <= last for other in rows):
            raise BadFile(f"Level {quoted(row.cells[0])} is in an earlier row too.", row.line)
        if len(row.cells) > len(header.cells):
            raise BadFile(f"{quoted(row.cells[-1])} has no column name above it.", row.line)
        numbers = tuple(_number(row, index, column) for index, column in enumerate(columns, 1))
        rows.append(MatrixRow(first, last, numbers))
    return Matrix(columns, tuple(rows))


def _split(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The header is the row just above the first that holds numbers. Anything higher is a title."""
    for index, row in enumerate(rows):
        if any(cell[:1].isdigit() for cell in row.cells[1:]) and (index or _LEVELS.fullmatch(row.cells[0])):
            if index and len(rows[index - 1].cells) > 1 and not _LEVELS.fullmatch(rows[index - 1].cells[0]):
                return rows[index - 1], [row for row in rows[index:] if not row.cells[0].startswith("#")]
            if _LEVELS.fullmatch(row.cells[0]):
                raise BadFile("The row above must name the columns, as in Level,Melee,Missile.", row.line)
    raise BadFile("A matrix needs a row of column names, such as Level,Melee, then a row for each level.")


def _columns(header: Row) -> tuple[str, ...]:
    columns: dict[str, str] = {}
    for index, cell in enumerate(header.cells[1:], 2):
        with at(header.line, f"The name of column {index}"):
            if name_key(cell) in columns:
                raise RulesError(Problem.REPEATED, cell)
            columns[name_key(cell)] = parse_name(cell)
    return tuple(columns.values())


def _levels(row: Row) -> tuple[int, int]:
    if match := _LEVELS.fullmatch(row.cells[0]):
        first, last = int(match[1]), limits.NUMBER if match[3] else int(match[2] or match[1])
        if first <= last:
            return first, last
    raise BadFile(f"{quoted(row.cells[0])} is not a level, such as 3, 1-3 or 10+.", row.line)


def _number(row: Row, index: int, column: str) -> int | None:
    cell, where = row.cell(index), f"Level {row.cells[0]}, column {quoted(column)}"
    if not cell:
        raise BadFile(f"{where} is empty: write a number, or a dash if the action is impossible.", row.line)
    if cell in DASHES:
        return None
    with at(row.line, where):
        if not isinstance(number := parse_value(cell), int):
            raise RulesError(Problem.NOT_WHOLE, cell)
        return number
