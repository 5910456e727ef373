"""Reads dice notation. Everything that could be costly is bounded before a die is thrown.

roll    = [number "x"] sum ["#" note]
sum     = product (("+" | "-") product)...
product = signed (("*" | "x" | "/") signed)...
signed  = ("+" | "-")... ("(" sum ")" | "ventura" ["d" number] | pool | number)
pool    = [number] "d" (number | "%") ["!"] (("kh" | "kl" | "dh" | "dl") [number])...
"""

import re

from rules import limits
from rules.errors import Problem, RulesError
from rules.notation.expression import Expression, OpenEnded, Pool, Selection, Step
from rules.ventura import DEFAULT_DIE
from rules.ventura.die import check_die
from rules.words import DASHES, QUOTES, split_note, whole_number

_PLAIN = str.maketrans({**dict.fromkeys(DASHES, "-"), **dict.fromkeys(QUOTES + "`'‘’"), "×": "x", "÷": "/"})
_NUMBER = r"\d+(?:[.,]\d+)*"
_REPEATS = re.compile(r"(\d+) ?x ?(?=.*(?:d|ventura))")
_POOL = re.compile(rf"(\d*) ?d ?({_NUMBER}|%)( ?!)?")
_SELECTION = re.compile(r" ?(kh|kl|dh|dl|ph|pl|k) ?(\d*)")
_OPEN_ENDED = re.compile(r"ventura(?: ?d(\d+))?")


def parse(text: str, die: int = DEFAULT_DIE) -> Expression:
    """Read `3d6+2`, or raise `RulesError`. `die` is the one that the word `ventura` rolls."""
    body, note = split_note(text)
    body = re.sub(r"^(\*+)(.+?)\1$", r"\2", body.lower().translate(_PLAIN)).strip(". ")
    parser = _Parser(body, die)
    repeats = whole_number(match[1]) if (match := parser.take(_REPEATS)) else 1
    if not 1 <= repeats <= limits.REPEATS:
        raise RulesError(Problem.TOO_MANY_REPEATS, str(repeats))
    parser.sum(depth=0)
    if parser.rest:
        raise parser.unread()
    if parser.dice * repeats > limits.DICE:
        raise RulesError(Problem.TOO_MANY_DICE)
    return Expression(body, tuple(parser.steps), repeats, note)


class _Parser:
    def __init__(self, text: str, die: int) -> None:
        self.text = self.rest = text
        self.die = die
        self.dice = 0
        self.steps: list[Step] = []

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        match = re.match(pattern, self.rest.lstrip())
        if match:
            self.rest = match.string[match.end() :]
        return match

    def unread(self) -> RulesError:
        if not self.rest:
            return RulesError(Problem.UNFINISHED, self.text)
        read = self.text.removesuffix(self.rest).strip()
        is_whole = re.search(r"[\w)%!]$", read) and read.count("(") == read.count(")")
        return RulesError(Problem.UNREAD, self.rest.strip(), fixes=[read] if is_whole else [])

    def sum(self, depth: int) -> None:
        self._product(depth)
        while match := self.take("[-+]"):
            self._product(depth)
            self.steps.append(match[0])

    def _product(self, depth: int) -> None:
        self._signed(depth)
        while match := self.take("[*x/]"):
            self._signed(depth)
            self.steps.append(match[0].replace("x", "*"))

    def _signed(self, depth: int) -> None:
        signs = self.take("[-+ ]+")
        self._atom(depth)
        if signs and signs[0].count("-") % 2:
            self.steps += [-1, "*"]

    def _atom(self, depth: int) -> None:
        if self.take(r"\("):
            if depth >= limits.BRACKETS:
                raise RulesError(Problem.TOO_DEEP)
            self.sum(depth + 1)
            if not self.take(r"\)"):
                raise self.unread()
        elif match := self.take(_OPEN_ENDED):
            self.dice += 1
            self.steps.append(OpenEnded(check_die(whole_number(match[1]) if match[1] else self.die)))
        elif match := self.take(_POOL):
            self.steps.append(self._pool(match))
        elif match := self.take(_NUMBER):
            self.steps.append(whole_number(match[0]))
        else:
            raise self.unread()

    def _pool(self, match: re.Match[str]) -> Pool:
        label, count, explodes = match[0], int(match[1] or 1), bool(match[3])
        sides = 100 if match[2] == "%" else whole_number(match[2])
        if not count or sides < (2 if explodes else 1):
            raise RulesError(Problem.IMPOSSIBLE_DICE, label)
        self.dice += count
        selections = []
        while selection := self.take(_SELECTION):
            label += selection[0]
            keep, highest = selection[1].startswith("k"), not selection[1].endswith("l")
            selections.append(Selection(keep, highest, whole_number(selection[2] or "1")))
        return Pool(label.replace(" ", ""), count, sides, explodes, tuple(selections))
