"""Reads a bonus or malus: `+2`, `bonus 2`, `malus of 2` or `-2 penalty`."""

from collections.abc import Callable

from rules.errors import Problem
from rules.reader import Reader
from rules.reading.tokens import Sort, whole_number
from rules.ventura.keywords import BONUSES, CONNECTIVES, FILLERS, STOPS

Noting = Callable[[int], list[str]]
"""The corrections that move the words from an index on into the note."""


def take_bonus(reader: Reader, follows_number: bool, noting: Noting) -> int:
    """The word and the sign must agree."""
    first, word = reader.at, BONUSES.get(reader.peek().text, 0)
    if word:
        reader.take()
        reader.skip(FILLERS)
        if not reader.sees_signed() and reader.peek().sort is not Sort.NUMBER:
            raise reader.error(Problem.UNREAD, first)
    bonus = _take_signed(reader, follows_number, noting) if reader.sees_signed() else word * reader.number()
    if not word and reader.peek().text in BONUSES and reader.peek(1).sort not in (Sort.NUMBER, Sort.SIGN):
        word = BONUSES[reader.take().text]
    if word * bonus < 0:
        raise reader.error(Problem.UNCLEAR_SIGN, first, f"+{abs(bonus)}", f"-{abs(bonus)}")
    return bonus


def _take_signed(reader: Reader, follows_number: bool, noting: Noting) -> int:
    """A signed number, unless its dash may mark a range or a pause."""
    first, before = reader.at, reader.peek(-1)
    is_joined = before.sort is Sort.NUMBER and not (reader.gap() or reader.gap(1))
    is_pause = reader.peek().text == "-" and reader.gap(1)
    number = reader.signed()
    if is_joined and -number > whole_number(before.text):  # 20-25
        raise reader.error(Problem.UNCLEAR_SIGN, first)
    if is_pause and reader.done and not follows_number:  # agi - 25
        raise reader.error(Problem.UNCLEAR_SIGN, first, str(-number))
    following = reader.peek()
    if is_pause and following.sort is Sort.WORD and following.text not in STOPS | FILLERS | CONNECTIVES:
        error = reader.error(Problem.UNCLEAR_SIGN, first, stop=len(reader.tokens))  # 25 - 3 orcs come
        error.fixes = tuple(noting(first + 1))
        raise error
    return number
