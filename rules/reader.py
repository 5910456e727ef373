"""A cursor over tokens, shared by the parsers."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from typing import TypeVar

from rules import limits
from rules.errors import Problem, RulesError
from rules.reading.tokens import (
    Sort,
    Token,
    name_key,
    name_stem,
    tidy,
    tokens,
    whole_number,
    without_emphasis,
)

T = TypeVar("T")
_EXPONENT = re.compile(r"[eE][-+]\d+")


def by_key(names: Iterable[str]) -> dict[str, str]:
    return {name_key(name): name for name in names}


def parse_checking_fixes(parse: Callable[[str], T], text: str, depth: int = 3) -> T:
    """Parse the text. If that fails, keep only the fixes that parse, mending their own faults in turn."""
    try:
        return parse(text)
    except RulesError as error:
        working = []
        for fix in error.fixes if depth else ():
            try:
                parse_checking_fixes(parse, fix, depth - 1)
                working.append(fix)
            except RulesError as next_error:
                working += next_error.fixes
        error.fixes = tuple(dict.fromkeys(working))
        raise


def _mended(text: str) -> str:
    """Without the gaps and punctuation that an edit left behind."""
    return re.sub(r" (?=[,.;:])| ?\( ?\)", "", tidy(text)).strip(",; ")


class Reader:
    def __init__(self, text: str, note: str = "") -> None:
        self.text = without_emphasis(text)
        self.note = note
        self.tokens = tokens(self.text)
        self.at = 0
        self._may_hold_dice = "d" in [token.text for token in self.tokens]
        self._end = Token(Sort.END, "", len(self.text), len(self.text))

    @property
    def done(self) -> bool:
        return self.at >= len(self.tokens)

    def token(self, index: int) -> Token:
        return self.tokens[index] if 0 <= index < len(self.tokens) else self._end

    def peek(self, ahead: int = 0) -> Token:
        index = self.at + ahead  # as token(), which a parse would call another forty times
        return self.tokens[index] if 0 <= index < len(self.tokens) else self._end

    def take(self) -> Token:
        self.at += 1
        return self.token(self.at - 1)

    def accept(self, words: Container[str]) -> bool:
        found = self.peek().text in words
        self.at += found
        return found

    def skip(self, words: Container[str]) -> None:
        while self.accept(words):
            pass

    def gap(self, ahead: int = 0) -> str:
        """The spaces and punctuation just before a token."""
        start = self.peek(ahead - 1).end if self.at + ahead else 0
        return self.text[start : self.peek(ahead).start]

    def typed(self, first: int, stop: int | None = None) -> str:
        """What was typed from token `first` up to `stop`, which is the cursor unless given."""
        start, end = self._span(first, stop)
        return self.text[start:end]

    def _span(self, first: int, stop: int | None) -> tuple[int, int]:
        start, stop = self.token(first).start, self.at if stop is None else stop
        end = self.token(stop - 1).end if stop > first else start
        if self.text.count("(", start, end) > self.text.count(")", start, end):
            end += self.text.startswith(")", end)
        return start, end

    def error(self, problem: Problem, first: int, *instead: str, stop: int | None = None) -> RulesError:
        """An error about some tokens, with a fix for each text that could stand in their place."""
        start, end = self._span(first, stop)
        fixes = [f"{self.text[:start]} {text} {self.text[end:]}" for text in instead]
        return RulesError(problem, self.text[start:end], fixes=self.with_note(*fixes))

    def with_note(self, *texts: str) -> list[str]:
        note = f" # {self.note}" if self.note else ""
        return [body + note for body in map(_mended, texts) if body]

    def noted(self, first: int, stop: int) -> str:
        """The text with these tokens moved into its note."""
        start, end = self._span(first, stop)
        end += len(self.text[end:]) - len(self.text[end:].lstrip("?!."))
        body = _mended(f"{self.text[:start]} {self.text[end:]}").removesuffix(" -").strip(":. ")
        return f"{body} # {'; '.join(filter(None, [self.note, self.text[start:end]]))}"

    def unread(self) -> RulesError:
        """An error about the text at the cursor: a sign or symbol with what it governs, or a run of words."""
        first = self.at
        if self.done:
            return RulesError(Problem.UNFINISHED, self.text)
        self.at += self.peek().sort in (Sort.SIGN, Sort.SYMBOL)
        if self.sees_dice():
            self.at += 2 + (self.peek().sort is Sort.NUMBER)
        elif self.peek().sort is Sort.NUMBER:
            self.take()
        else:
            while self.peek().sort is Sort.WORD and not self.sees_dice():
                self.take()
        return self.error(Problem.UNREAD, first)

    def number(self) -> int:
        """Take a number without a sign. The 1 of `1d4` is none."""
        if self.peek().sort is not Sort.NUMBER or self.sees_dice():
            self.at -= self.peek(-1).sort is Sort.SIGN
            raise self.unread()
        return self._digits()

    def _digits(self) -> int:
        digits = self.take()
        if exponent := _EXPONENT.match(self.text, digits.end):  # as a spreadsheet may write a number
            raise RulesError(Problem.NOT_WHOLE, self.text[digits.start : exponent.end()])
        try:
            return whole_number(digits.text)
        except RulesError as error:
            raise self.error(error.problem, self.at - 1) from None

    def sees_signed(self) -> bool:
        return self.peek().sort is Sort.SIGN and self.peek(1).sort is Sort.NUMBER

    def signed(self) -> int:
        """Take a number, with its sign if it has one."""
        negative = self.sees_signed() and self.take().text == "-"
        return -self.number() if negative else self.number()

    def sees_dice(self) -> bool:
        """Whether `d6` or `2d6` comes next."""
        if not self._may_hold_dice:
            return False
        count = int(self.peek().sort is Sort.NUMBER and not self.gap(1))
        return (
            self.peek(count).text == "d"
            and self.peek(count + 1).sort is Sort.NUMBER
            and not self.gap(count + 1)
        )

    def dice(self) -> tuple[int, int]:
        """Take `2d6` as its count and sides."""
        count = self._digits() if self.peek().sort is Sort.NUMBER else 1
        self.take()
        return count, self._digits()

    def longest(self, names: Mapping[str, str], start: int | None = None) -> tuple[str, int]:
        """The longest whole name at the cursor, or at `start`, and its length in tokens; or `("", 0)`."""
        best, words, start = ("", 0), [], self.at if start is None else start
        for index, token in enumerate(
            self.tokens[start : start + limits.NAME_LENGTH] if names else (), start
        ):
            if token.sort in (Sort.WORD, Sort.NUMBER):
                words.append(token.text)
                if name := names.get(" ".join(words)):
                    best = name, index - start + 1
            elif not words or (self.gap(index - self.at) and self.token(index + 1).sort is Sort.NUMBER):
                break  # `Goblin -1` is Goblin with a malus, never Goblin 1
        return best

    def name(self, names: Mapping[str, str]) -> str:
        """Take the longest whole name, if one is next."""
        name, length = self.longest(names)
        self.at += length
        return name

    def phrase(self, stop: Container[str], loose: Container[str], known: Mapping[str, str]) -> str:
        """Take words up to a `stop` word, less any `loose` ones at the end. A `known` name is never cut."""
        first = self.at
        self.at = end = first + self.longest(known)[1]
        while not self.sees_dice():
            token = self.peek()
            is_hyphen = token.text == "-" and self.peek(1).sort is Sort.WORD and not self.gap() + self.gap(1)
            if not is_hyphen and (token.sort is not Sort.WORD or token.text in stop):
                break
            self.take()
            if not is_hyphen and token.text not in loose:
                end = self.at
        self.at = end
        return self.typed(first)

    def refuse_numbered(self, first: int, names: Mapping[str, str]) -> None:
        """`Goblin 4`, where there is no such goblin, must not be read as Goblin and the number 4."""
        is_number = self.peek().sort is Sort.NUMBER and not self.sees_dice()
        if is_number and name_key(self.typed(first)) in map(name_stem, names.values()):
            raise self.error(Problem.UNKNOWN_NAME, first, stop=self.at + 1)
