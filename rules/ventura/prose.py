"""Finds the call in an ordinary chat message. If the rest of the message might change it, it is refused.

message = sentence...                       of which one holds a call
call    = (kind | known feature) ... target keyword ...     the longest such span that parses
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy

from rules import limits
from rules.asides import MULTIPLIER
from rules.errors import Problem, RulesError
from rules.names import AND, Names
from rules.reader import Reader, by_key
from rules.reading.matching import published_name, same_names
from rules.reading.tokens import Sort, name_key, tidy, tokens
from rules.sheets.sheet import EMPTY_SHEET, Sheet
from rules.ventura.call import Line
from rules.ventura.keywords import ARITHMETIC, BONUSES, CONNECTIVES, FILLERS, KINDS, TARGETS
from rules.ventura.parser import parse_call, parse_line

_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bv)(?<!\bdiff)[.!?…](?!\d)|[\n;]|#(?!\d)", re.IGNORECASE)
_NOT_SAID = re.compile(r"<[^<>\s]+>|~~[^~]*~~")  # mentions, emoji, and what was struck out
_DAMAGE = re.compile(
    r"(?:(?<!\w)[-+])?\b\d{0,4}d?\d{1,4}(?:[-+]\d+)? (?:of |di )?(?:damage|dmg|danni|hp)\b", re.IGNORECASE
)
_REACH = 12  # tokens that a call may span on each side of its target's keyword
_MOST_KEYWORDS = 12
_FINAL = (Problem.BAD_DIE, Problem.NOT_WHOLE, Problem.OUT_OF_RANGE, Problem.UNCLEAR_SIGN)


def find_call(message: str, *, sheet: Sheet = EMPTY_SHEET, names: Iterable[str] = ()) -> str:
    """The text of the one call in a message, ready for `parse_line`."""
    finder = _Finder(sheet, copy(Names.of(names)))
    message = _DAMAGE.sub(";", _NOT_SAID.sub(" ", message[: limits.SHEET_LENGTH]))
    calls = {call: text for sentence in _SENTENCE_END.split(message) for call, text in finder.calls(sentence)}
    if len(calls) > 1:
        raise RulesError(Problem.SEVERAL_CALLS, fixes=calls.values())
    if calls:
        return _with_the_rest(next(iter(calls.values())), rest=" ; ".join(finder.rest))
    with suppress(RulesError):  # `agi 25` has no keyword, and is a call only when it is the whole message
        if all(map(finder.is_feature, parse_call(message, sheet=sheet).features)):
            return tidy(message)
    raise finder.error or RulesError(Problem.NO_CALL)


class _Finder:
    def __init__(self, sheet: Sheet, names: Names) -> None:
        self.sheet = sheet
        self.names = names
        names.takes_beginnings = False  # `against the wall` is not against Wallace
        self.keywords_seen = 0
        self.rest: list[str] = []  # what is in no call
        self.error: RulesError | None = None  # why a sentence that names its kind could not be read

    def is_feature(self, text: str) -> bool:
        return bool(published_name(text) or same_names(text, self.sheet))

    def calls(self, sentence: str) -> Iterator[tuple[Line, str]]:
        reader, taken = Reader(tidy(sentence)), 0
        for keyword, token in enumerate(reader.tokens):
            if keyword < taken or token.text not in TARGETS:
                continue
            self.keywords_seen += 1
            if self.keywords_seen > _MOST_KEYWORDS:
                raise RulesError(Problem.SEVERAL_CALLS)
            start = self._start(reader, max(taken, keyword - _REACH), keyword)
            if start is not None and (found := self._longest(reader, start, keyword)):
                self.rest.append(reader.typed(taken, start))
                call, taken = found
                _check_edges(reader, start, taken, self.names)
                yield call, reader.typed(start, taken)
        self.rest.append(reader.typed(taken, len(reader.tokens)))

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
            is_common = word in FILLERS or (word == "in" and reader.typed(index, index + 1) != "IN")
            if reader.longest(known)[1] or (not is_common and self.is_feature(word)):
                return index
        return kind if kind is None else max(earliest, kind - 1)  # a Swimming trial against 25

    def _longest(self, reader: Reader, start: int, keyword: int) -> tuple[Line, int] | None:
        for stop in range(min(len(reader.tokens), keyword + _REACH), keyword + 1, -1):
            last = reader.tokens[stop - 1]
            is_filler = last.text in FILLERS and last.text not in self.names.by_key
            if is_filler or last.text in KINDS or last.sort is Sort.SIGN:
                continue
            try:
                call = parse_line(reader.typed(start, stop), sheet=self.sheet, names=self.names)
            except RulesError as error:
                if error.problem in _FINAL:
                    raise
                if reader.tokens[start].text in KINDS:
                    self.error = error
                continue
            if not _runs_on(call, reader.typed(keyword, stop)):
                return call, stop
        return None


def _runs_on(line: Line, target_text: str) -> bool:
    """Whether the next clause was taken for the opponent's feature, as in `against the Ogre, quickly`."""
    target = line.targets[-1]
    is_addressed = len(line.targets) > 1 and name_key(target_text.rpartition(",")[2]) == name_key(
        target.opponent
    )
    if line.actors or (is_addressed and not target.opponent[-1].isdecimal()):  # against the Ogre, Brand
        return True
    words = name_key(target.feature).split()
    if target.opponent and target.feature and target.number is None:
        words += name_key(target_text).partition(name_key(target.opponent))[2].split()
        if "," in target_text:
            return True
    return not CONNECTIVES.isdisjoint(words)


def _check_edges(reader: Reader, start: int, stop: int, names: Names) -> None:
    """Refuse a call that is only part of its phrase: `half your agility`, `difficulty 11 plus the level`."""
    call = reader.typed(start, stop)
    reader.at = start
    if reader.peek().text not in KINDS:
        before = reader.typed(start - 1, start) if start > 1 and not reader.gap().strip() else ""
        if before.istitle() or not ARITHMETIC.isdisjoint(reader.peek(-back).text for back in (1, 2)):
            raise RulesError(Problem.UNREAD, reader.typed(max(start - 2, 0), start), fixes=[call])
    reader.at = stop
    is_listing = (
        reader.peek().text in AND
        and reader.longest(names.by_key, stop + 1)[1]
        and reader.peek(-1).text not in FILLERS
    )
    if _goes_on(reader) or (is_listing and stop - start >= _REACH):
        raise RulesError(Problem.UNREAD, reader.text[reader.peek().start :], fixes=[call])


def _goes_on(reader: Reader) -> bool:
    """Whether what follows a call in its sentence may change its number."""
    last, following = reader.peek(-1), reader.peek()
    if following.text in ARITHMETIC or following.sort is Sort.SYMBOL or following.text == "+":
        return True
    if reader.peek(1).text == "volte":  # due volte
        return True
    if not reader.gap().strip():
        is_plural = following.text.endswith("s") and following.text not in CONNECTIVES
        is_count = len(last.text) == 1 and last.sort is Sort.NUMBER and is_plural  # 2 goblins
        if is_count or following.sort is Sort.NUMBER or following.text in TARGETS:
            return True
    return any(  # 25, no wait, 30
        token.sort is Sort.NUMBER
        and (reader.token(index + 1).sort is not Sort.WORD or reader.text.startswith(",", token.end))
        and reader.token(index - 1).text not in TARGETS
        for index, token in enumerate(reader.tokens[reader.at :], reader.at)
    )


def _with_the_rest(call: str, rest: str) -> str:
    """Elsewhere in the message, the word `clash` gives the kind, and a bonus or a die may be meant too."""
    if repeats := MULTIPLIER.search(rest):
        raise RulesError(Problem.UNREAD, repeats[0], fixes=[call])
    reader = Reader(rest)
    while not reader.done:
        is_signed = reader.sees_signed() and not reader.gap(1) and (not reader.at or reader.gap())
        is_die = reader.peek().text == "d" and reader.sees_dice() and (not reader.at or reader.gap())
        if is_signed or is_die or reader.peek().text in BONUSES:
            raise RulesError(Problem.UNREAD, reader.typed(reader.at, reader.at + 2), fixes=[call])
        reader.take()
    kinds = {KINDS[token.text] for token in reader.tokens if token.text in KINDS}
    if len(kinds) == 1 and not any(token.text in KINDS for token in tokens(call)):
        return f"{kinds.pop()} {call}"
    return call
