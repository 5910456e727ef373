"""Reads sheets as people write them in notes: typed lines, with perhaps Markdown's headings and tables."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from bot.files.grid import Row, grid_in
from bot.files.sheets.cells import is_description
from bot.files.sheets.draft import Draft
from bot.files.sheets.drafts import GROUP_WORDS, NAME_WORDS, Drafts
from bot.files.sheets.from_tables import is_table, read_table
from bot.files.upload import BadFile
from bot.wording.language import _, figure
from rules.reading.tokens import name_key, tidy
from rules.sheets.sheet import is_known
from rules.sheets.text import split_name, without_bullet

_HEADING = re.compile(r"#{1,6}(?= )")
_TABLE_ROW = re.compile(r"\s*\|")
_NUMBER_FIRST = re.compile(r"\s*(\d+) ([^\W\d_]+(?: [^\W\d_]+)?)\.?\s*")
_WITH_UNIT = re.compile(r"\**([^\W\d_][^\d*:]{0,40}?)[*: ]+\d+ ?(?:ft|feet|m|kg|lbs?|gp|sp|mph)\b\.?")
_SENTENCE = re.compile(r"[^\d,:]{1,200} (?:in|at|on|by|with|from|under) [^\d,:]{0,200}\d+\.?")
_MOST_BLOCKS = 10_000
_PROSE = 4  # words


class Line(NamedTuple):
    number: int
    text: str


class _Heading(NamedTuple):
    depth: int
    name: str


def read_notes(text: str, drafts: Drafts) -> None:
    above: list[_Heading] = []
    for count, block in enumerate(_blocks(text)):
        if count == _MOST_BLOCKS:
            raise BadFile(
                _("That file has more than {parts} headings and tables.", parts=figure(_MOST_BLOCKS))
            )
        if depth := _depth(block[0].text):
            _take_heading(block[0], depth, above, drafts)
        else:
            rows = grid_in("\n".join(line.text for line in block), block[0].number)
            read_rows(rows, (block[row.line - block[0].number] for row in rows), drafts)


def read_rows(rows: list[Row], lines: Iterable[Line], drafts: Drafts) -> None:
    """Reads rows as a table, or else as a typed list. `lines` are the same rows, unsplit."""
    if is_table(rows):
        read_table(rows, drafts)
    else:
        _read_list(lines, drafts)


def _blocks(text: str) -> Iterator[list[Line]]:
    """Yields each heading, each table drawn with bars, and each run of other lines."""
    lines = (Line(*numbered) for numbered in enumerate(text.split("\n"), 1))
    for _sort, block in groupby(
        lines, lambda line: (_depth(line.text) and line.number, bool(_TABLE_ROW.match(line.text)))
    ):
        yield list(block)


def _depth(text: str) -> int:
    """Gives a heading's depth, or 0 for any other line. `# Ogre: STR 24` is a typed line, not a heading."""
    heading = _HEADING.match(text)
    return len(heading[0]) if heading and not re.search(r":.*\d|:\s*$", text[:200]) else 0


def _take_heading(line: Line, depth: int, above: list[_Heading], drafts: Drafts) -> None:
    """Reads a heading.

    One nested under a character's only divides their sheet, unless it names a character.
    """
    while above and above[-1].depth >= depth:
        above.pop()
    name, parent = drafts.name_in(tidy(line.text)), above[-1].name if above else ""
    is_division = parent and (drafts.is_character(parent) or name_key(parent) in drafts.by_key)
    if is_division and not drafts.is_character(name):
        name = ""
    drafts.skip_line(line.number, line.text)
    if name:
        drafts.set_subject(name, line.number)
    elif parent:
        drafts.subject = parent
    above.append(_Heading(depth, name or parent))


def _read_list(lines: Iterable[Line], drafts: Drafts) -> None:
    """Reads lines as they would be typed. `Mira:` starts a character, and so does a title like the first."""
    draft: Draft | None = None
    previous = 0
    for number, text in lines:
        line, follows_gap, previous = tidy(text), number > previous + 1, number
        name, scores = split_name(_names_first(without_bullet(line)))
        if label := _label_of_text(without_bullet(line), name, scores, in_sheet=bool(drafts.subject)):
            drafts.put_note(draft, label, without_bullet(line).partition(label)[2].strip("*: "))
            continue
        if name_key(name) in NAME_WORDS:  # Name: Mira
            name, _comma, scores = scores.partition(",")
        elif name_key(name) in GROUP_WORDS:  # Skills:
            name = ""
        if (
            draft
            and drafts.subject
            and follows_gap
            and not re.search(r"[\d:]", line)
            and line == without_bullet(line)
            and (title := drafts.name_in(line))
        ):
            drafts.set_subject(title, number)
            draft = None
        elif not (name and not scores) and _is_remark(line, scores, draft is None, bool(drafts.subject)):
            drafts.skip_line(number, line, is_title=draft is None)
        else:
            draft = drafts.new(name, number) if name else draft or drafts.named("", number)
            drafts.put_typed(draft, scores, number)


def _label_of_text(line: str, name: str, scores: str, in_sheet: bool) -> str:
    """Gives the label of a line that is text, not a score.

    That is `Class` for `Class: Thief`, `Speed` for `Speed 40 ft`, and under a heading any label followed only
    by words.
    """
    if (measure := _WITH_UNIT.fullmatch(line)) and not is_known(measure[1]):
        return measure[1]
    words = scores.strip("* ")
    is_words = in_sheet and words and not re.search(r"\d", words) and name_key(name) not in NAME_WORDS
    return name.strip("* ") if is_description(name, words) or (is_words and not is_known(name)) else ""


def _is_remark(line: str, scores: str, is_first: bool, in_sheet: bool) -> bool:
    """Tells whether a line is a title above the first score, or a sentence.

    Under a heading, a sentence counts even if it ends in a number.
    """
    words = line.split()
    if line != without_bullet(line) or is_known(words[0]):
        return False
    if len(words) >= _PROSE and (not re.search(r"\d", line) or (in_sheet and _SENTENCE.fullmatch(line))):
        return not line.endswith(":")
    return is_first and not re.search(r"\d\W*$", scores) and not line.endswith(":")


def _names_first(line: str) -> str:
    """Rewrites `20 HP, 3 AR` as `HP 20, AR 3`, if a known feature shows that the line is not a sentence."""
    parts = [(part, _NUMBER_FIRST.fullmatch(part)) for part in line[:4000].split(",")]
    if len(line) > 4000 or not (parts[0][1] and any(match and is_known(match[2]) for _part, match in parts)):
        return line
    return ",".join(f" {match[2]} {match[1]}" if match else part for part, match in parts).strip()
