"""Finds the call in an ordinary chat message."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from rules import limits
from rules.errors import Problem, RulesError
from rules.matching import published_name
from rules.reader import Reader, by_key
from rules.sheet import EMPTY_SHEET, Sheet
from rules.ventura.call import Call
from rules.ventura.keywords import ARITHMETIC, BONUSES, CONNECTIVES, FILLERS, KINDS, TARGETS
from rules.ventura.parser import parse_call
from rules.words import Sort, name_key, tidy

_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bv)(?<!\bdiff)[.!?…](?!\d)|[\n;#]", re.IGNORECASE)
_DISCORD_MARKUP = re.compile(r"<[^<>\s]+>")
_REACH = 12  # tokens that a call may span on each side of its target's keyword
_MOST_KEYWORDS = 12


def find_call(message: str, *, sheet: Sheet = EMPTY_SHEET, names: Iterable[str] = ()) -> str:
    """The text of the one call in a message, ready for `parse_call`."""
    finder = _Finder(sheet, tuple(names))
    message = _DISCORD_MARKUP.sub(" ", message[: limits.SHEET_LENGTH])
    calls = {call: text for sentence in _SENTENCE_END.split(message) for call, text in finder.calls(sentence)}
    if len(calls) > 1:
        raise RulesError(Problem.SEVERAL_CALLS, fixes=calls.values())
    if calls:
        return next(iter(calls.values()))
    with suppress(RulesError):  # `agi 25` has no keyword, and is a call only when it is the whole message
        if all(map(finder.is_feature, parse_call(message, sheet=sheet).features)):
            return tidy(message)
    raise finder.error or RulesError(Problem.NO_CALL)


class _Finder:
    def __init__(self, sheet: Sheet, names: tuple[str, ...]) -> None:
        self.sheet = sheet
        self.names = names
        self.keywords_seen = 0
        self.error: RulesError | None = None  # why a sentence that names its kind could not be read

    def is_feature(self, text: str) -> bool:
        with suppress(RulesError):
            return bool(published_name(text) or self.sheet.spelling(text))
        return True

    def calls(self, sentence: str) -> Iterator[tuple[Call, str]]:
        reader, taken = Reader(tidy(sentence)), 0
        for keyword, token in enumerate(reader.tokens):
            if keyword < taken or token.text not in TARGETS:
                continue
            self.keywords_seen += 1
            if self.keywords_seen > _MOST_KEYWORDS:
                raise RulesError(Problem.SEVERAL_CALLS)
            start = self._start(reader, max(taken, keyword - _REACH), keyword)
            if start is not None and (found := self._longest(reader, start, keyword)):
                call, taken = found
                _refuse_arithmetic(reader, start, taken)
                yield call, reader.typed(start, taken)

    def _start(self, reader: Reader, earliest: int, keyword: int) -> int | None:
        """Where the call begins: at `Trial on…`, or else at a feature that the reader has."""
        before = range(earliest, keyword)
        kind = next((index for index in reversed(before) if reader.tokens[index].text in KINDS), None)
        if kind is not None and any(token.text not in FILLERS for token in reader.tokens[kind + 1 : keyword]):
            return kind
        known = by_key(self.sheet)
        for index in before:
            reader.at = index
            word = reader.peek().text
            is_common = word in FILLERS or (word == "in" and reader.typed(reader.at, reader.at + 1) != "IN")
            if reader.longest(known)[1] or (not is_common and self.is_feature(word)):
                return reader.at
        return kind if kind is None else max(earliest, kind - 1)  # a Swimming trial against 25

    def _longest(self, reader: Reader, start: int, keyword: int) -> tuple[Call, int] | None:
        for stop in range(min(len(reader.tokens), keyword + _REACH), keyword + 1, -1):
            last = reader.tokens[stop - 1]
            if last.text in FILLERS or last.text in KINDS or last.sort is Sort.SIGN:
                continue
            try:
                call = parse_call(reader.typed(start, stop), sheet=self.sheet, names=self.names)
            except RulesError as error:
                if error.problem in (Problem.BAD_DIE, Problem.NOT_WHOLE, Problem.OUT_OF_RANGE):
                    raise
                if reader.tokens[start].text in KINDS:
                    self.error = error
                continue
            if not CONNECTIVES.intersection(name_key(call.target.feature).split()) and not _runs_on(
                reader, call, keyword, stop
            ):
                return call, stop
        return None


def _runs_on(reader: Reader, call: Call, keyword: int, stop: int) -> bool:
    """Whether the reading has taken the next clause for its own, as in `against the Ogre, quickly`."""
    tail = reader.typed(keyword, stop)
    if call.target.opponent and call.target.number is None:
        after = name_key(tail).partition(name_key(call.target.opponent))[2].split()
        return bool(call.target.feature) and ("," in tail or bool(CONNECTIVES.intersection(after)))
    return False


def _refuse_arithmetic(reader: Reader, start: int, stop: int) -> None:
    """In `difficulty 11 plus the level`, 11 is not the whole difficulty. A later `-2` may count too."""
    following = reader.token(stop)
    is_changed = following.text in ARITHMETIC | {"+", "*", "/", "×", "x", "%"}
    reader.at = stop
    while not reader.done:
        is_changed |= reader.peek().text in BONUSES or (reader.sees_signed() and not reader.gap(1))
        reader.take()
    if is_changed:
        rest = reader.text[following.start :]
        raise RulesError(Problem.UNREAD, rest, fixes=[reader.typed(start, stop)])
