"""Tells what a cell holds, and from that whether a column holds scores. Neither depends on the layout."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from bot.files.upload import BadFile
from bot.wording.language import _, quoted
from bot.wording.refusals import why
from rules import Problem, RulesError, Weapon, parse_value
from rules.reading.concepts import C
from rules.reading.lexicon import phrases
from rules.reading.tokens import DASHES, cached_for_names, name_key
from rules.sheets.sheet import is_known

_NOTHING = {
    "",
    "n/a",
    "n.a.",
    "na",
    "n/d",
    "n.d.",
    "nessuno",
    "nessuna",
    "none",
    "null",
    "nil",
    "--",
    *DASHES,
}
_DESCRIPTIONS = phrases(C.REMARK_HEADING, C.DESCRIPTION_HEADING)
_STARTS_AS_NUMBER = re.compile(r"\W*[dD]?\d")
_EXPLAINED = re.compile(r"(\W?\d+) ?\([^()]*\)")  # 20 (4d8+2)
_MEASURE = re.compile(r"0?[.,]\d+|1/[2-8]|[⅛¼½]|\d{5,}|\d{1,3}(?:[., ]\d{3})+")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|gen|mag|giu|lug|ago|set|ott|dic)[a-z]{0,6}"
_DAY = re.compile(rf"\d\d?[- ]{_MONTH}|{_MONTH}[- ]\d\d?", re.IGNORECASE)
_DATE = re.compile(r"(?:\d{4}-\d\d-\d\d|\d\d?([-/.])\d\d?\1\d{2,4})(?:[ T][\d:]+)?")
_RARE = 50  # one bad cell in so many is still a slip among scores


class CellKind(Enum):
    EMPTY = auto()
    SCORE = auto()
    WEAPON = auto()
    TEXT = auto()
    MEASURE = auto()  # no score could be so small or so large: 0.25, 1/8, 25000
    DATE = auto()
    BROKEN = auto()  # nearly a number: 14.5, 1O


@cached_for_names
def kind_of(cell: str) -> CellKind:
    if cell.lower() in _NOTHING:
        return CellKind.EMPTY
    if _DAY.fullmatch(cell) or _DATE.fullmatch(cell):
        return CellKind.DATE
    if not _STARTS_AS_NUMBER.match(cell) and not _MEASURE.fullmatch(cell):
        return CellKind.TEXT
    try:
        return CellKind.WEAPON if isinstance(read_value(cell), Weapon) else CellKind.SCORE
    except RulesError:
        if _MEASURE.fullmatch(cell):
            return CellKind.MEASURE
        return CellKind.TEXT if re.search(r"[^\W\d]{2}", cell) else CellKind.BROKEN


def is_number(cell: str) -> bool:
    """Tells whether a cell is a value that cannot be a heading. `2H` can be one, so it does not count."""
    kind = kind_of(cell)
    return kind not in (CellKind.EMPTY, CellKind.TEXT) and not (
        kind is CellKind.BROKEN and cell[-1].isalpha()
    )


def is_description(feature: str, cell: str) -> bool:
    """Tells whether an entry is a description, as `Class,Thief` is.

    For other features, words are a bad score.
    """
    return name_key(feature) in _DESCRIPTIONS and not is_number(cell)


def holds_scores(heading: str, cells: Sequence[str]) -> bool:
    """Tells from its filled cells whether to read a column as scores. If so, a bad cell refuses the file."""
    is_score = is_known(heading)
    good = (CellKind.SCORE,) if is_score else (CellKind.SCORE, CellKind.WEAPON)
    bad = [cell for cell in cells if kind_of(cell) not in good]
    if not bad or any(map(_DAY.fullmatch, bad)):  # with no year, a date was surely a range
        return True
    if is_score:
        return (
            len(bad) < len(cells) or len(cells) == 1 or any(kind_of(cell) is CellKind.BROKEN for cell in bad)
        )
    if name_key(heading) in _DESCRIPTIONS or any(map(_is_no_slip, bad)):
        return False
    if len(cells) == 1:
        return kind_of(cells[0]) is CellKind.BROKEN
    return len(bad) <= max(len(cells) // _RARE, 1)


def _is_no_slip(cell: str) -> bool:
    return kind_of(cell) is CellKind.MEASURE or cell.count(" ") > 1


def read_score(cell: str) -> int:
    if isinstance(value := read_value(cell), Weapon):
        raise RulesError(Problem.NOT_WHOLE, cell)
    return value


def bad_cell(cell: str, error: RulesError, where: str, line: int | None) -> BadFile:
    return BadFile(f"{where}: {_fault(cell, error)}", line)


def turned_into_a_date(cell: str) -> str:
    return _(
        "{cell} is a date: a spreadsheet makes one of a range such as 1-8. Write “1 to 8” instead.",
        cell=quoted(cell),
    )


def _fault(cell: str, error: RulesError) -> str:
    if kind_of(cell) is CellKind.DATE:
        return turned_into_a_date(cell)
    if cell.startswith("="):
        return _(
            "{cell} is a formula with no saved value. Save it again in a spreadsheet.", cell=quoted(cell)
        )
    return why(
        RulesError(error.problem, cell) if error.problem in (Problem.NOT_WHOLE, Problem.UNREAD) else error
    )


@cached_for_names
def read_value(cell: str) -> int | Weapon:
    if cell.startswith("("):  # how accountants write a negative number
        raise RulesError(Problem.UNCLEAR_SIGN, cell)
    explained = _EXPLAINED.fullmatch(cell)
    return parse_value(explained[1] if explained else cell)
