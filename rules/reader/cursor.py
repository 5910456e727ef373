"""Walks a parser through the spans of a text, and builds its errors."""

import re

from rules import limits
from rules.errors import Problem, RulesError
from rules.reader.fixes import noted, replaced
from rules.reader.roster import NOBODY, Roster
from rules.reader.spans import Form, Label, Span, Text
from rules.words.concepts import LINKS, SMALL, C, Concept
from rules.words.lexicon import in_same_language
from rules.words.tokens import QUOTES, name_key, whole_number

_EXPONENT = re.compile(r"[eE][-+]\d+")
_QUOTE = re.compile(f"[{QUOTES}]")
WORDS = (Label.WORD, Label.ENTRY)


class Cursor:
    def __init__(self, text: Text, spans: list[Span], roster: Roster = NOBODY) -> None:
        self.text = text
        self.spans = spans
        self.roster = roster
        self.at = 0
        self._runs: dict[frozenset[Concept], range] = {}  # so that a run of small words is walked once
        self._end = Span(Label.END, len(text.tokens), len(text.tokens))

    @property
    def done(self) -> bool:
        return self.at >= len(self.spans)

    def span(self, index: int) -> Span:
        return self.spans[index] if 0 <= index < len(self.spans) else self._end

    def part(self, first: int, stop: int) -> "Cursor":
        """Gives a cursor that sees only these spans."""
        return Cursor(self.text, self.spans[first:stop], self.roster)

    def peek(self, ahead: int = 0) -> Span:
        return self.span(self.at + ahead)

    def take(self) -> Span:
        self.at += 1
        return self.span(self.at - 1)

    def sees(self, label: Label, ahead: int = 0) -> bool:
        return self.span(self.at + ahead).label is label

    def accept(self, *concepts: Concept) -> bool:
        is_found = self.peek().has(*concepts)
        self.at += is_found
        return is_found

    def past(self, concepts: frozenset[Concept] = SMALL, start: int | None = None) -> int:
        """Finds the first span, from the cursor or from `start`, that has none of these meanings."""
        index = self.at if start is None else start
        if index in (known := self._runs.get(concepts, range(0))):
            return known.stop
        first = index
        while self.span(index).has_any(concepts):
            index += 1
        self._runs[concepts] = range(first, index)
        return index

    def before(self, index: int, skipped: frozenset[Concept] = frozenset({C.ARTICLE})) -> Span:
        """Finds the nearest span before this one, past any that means nothing but `skipped`."""
        index -= 1
        while (span := self.span(index)).concepts and span.concepts <= skipped | {C.SELF, C.ONE}:
            index -= 1
        return span

    def gap(self, ahead: int = 0) -> str:
        """Gives the spaces and punctuation just before a span."""
        return self.text.gap(self.peek(ahead).first)

    def is_parted(self, index: int | None = None) -> bool:
        """Tells whether punctuation starts a new clause at the cursor, or at `index`."""
        first = self.span(self.at if index is None else index).first
        gap = self.text.gap(first)
        is_full_stop = gap.startswith((". ", "...", "…")) and not self.text.means(first - 1, *_SHORTENED)
        return self.text.is_parted(first) or is_full_stop

    def bounds(self, first: int, stop: int | None = None) -> tuple[int, int]:
        """Finds where spans stand in the text. They end at the cursor unless `stop` is given."""
        stop, start = self.at if stop is None else stop, self.span(first).first
        return self.text.bounds(start, self.span(stop - 1).stop if stop > first else start)

    def typed(self, first: int, stop: int | None = None) -> str:
        return self.text.body[slice(*self.bounds(first, stop))]

    def error(self, problem: Problem, first: int, *instead: str, stop: int | None = None) -> RulesError:
        """Builds an error about some spans, with a fix for each text that could stand in their place."""
        bounds = self.bounds(first, stop)
        fixes = [replaced(self.text, bounds, text) for text in instead]
        return RulesError(problem, self.text.body[slice(*bounds)], fixes=fixes, span=bounds)

    def unread_as_note(self, first: int, stop: int) -> RulesError:
        """Builds an error about some spans, with a fix that moves them into the note."""
        error = self.error(Problem.UNREAD, first, stop=stop)
        error.fixes = (noted(self.text, [self.bounds(first, stop)]),)
        return error

    def who_is_everyone(self, index: int) -> RulesError:
        party = in_same_language(C.PARTY, self.span(index).key, C.EVERYONE)
        return self.error(Problem.WHO_IS_EVERYONE, index, party, stop=index + 1)

    def unread(self) -> RulesError:
        """Builds an error at the cursor, about a sign or symbol with what it governs, or a run of words."""
        first = self.at
        if self.done:
            return RulesError(Problem.UNFINISHED, self.text.body)
        self.at += self.peek().label in (Label.SIGN, Label.SYMBOL)
        if self.peek().label in (Label.DICE, Label.NUMBER, Label.FORMULA):
            self.take()
        else:
            while self.peek().label in (*WORDS, Label.KEYWORD, Label.NAME):
                self.take()
        return self.error(Problem.UNREAD, first)

    def number(self) -> int:
        """Takes a number without a sign."""
        if not self.sees(Label.NUMBER):
            self.at -= self.sees(Label.SIGN, -1)
            raise self.unread()
        span = self.take()
        start, end = self.text.bounds(span.first, span.stop)
        if exponent := _EXPONENT.match(self.text.body, end):  # as a spreadsheet may write a number
            raise RulesError(Problem.NOT_WHOLE, self.text.body[start : exponent.end()])
        try:
            return whole_number(span.key)
        except RulesError as error:
            raise self.error(error.problem, self.at - 1) from None

    def sees_signed(self, ahead: int = 0) -> bool:
        return self.sees(Label.SIGN, ahead) and self.sees(Label.NUMBER, ahead + 1)

    def signed(self) -> int:
        """Takes a number, with its sign if it has one."""
        is_negative = self.sees_signed() and self.take().key == "-"
        return -self.number() if is_negative else self.number()

    def dice(self) -> tuple[int, int]:
        """Takes `2d6` as its count and sides."""
        span = self.take()
        *count, _letter, sides = (token.text for token in self.text.tokens[span.first : span.stop])
        return whole_number(count[0]) if count else 1, whole_number(sides)

    def sees_arrow(self) -> bool:
        return self.peek().key in (">", "→") or (self.peek().key == "-" and self.peek(1).key == ">")

    def accept_arrow(self) -> bool:
        is_found = self.sees_arrow()
        self.at += is_found + (is_found and self.peek().key == "-")
        return is_found

    def phrase(self, links: frozenset[Concept] = LINKS) -> range:
        """Takes a run of unknown words and entries, with the links between them."""
        first = self.at
        self.at += 1
        while self.span(following := self.past(links)).label in WORDS:
            if any(self.is_parted(index) for index in range(self.at, following + 1)):
                break
            self.at = following + 1
        return range(first, self.at)

    def name_of(self, phrase: range) -> str:
        """Gives a phrase as the name of a feature, a weapon or an effect."""
        first = self.span(phrase.start)
        if len(phrase) == 1 and first.label is Label.ENTRY and first.form is Form.WHOLE:
            typed = self.typed(phrase.start, phrase.stop)
            return typed if typed.replace(" ", "").isalnum() else first.names[0]
        name = _QUOTE.sub("", self.typed(phrase.start, phrase.stop))
        if len(name) > limits.NAME_LENGTH or not name_key(name):
            raise self.error(Problem.BAD_NAME, phrase.start, stop=phrase.stop)
        return name

    def is_titled(self, phrase: range) -> bool:
        """Tells whether a phrase is written as a name is, with a capital on all but its links."""
        spans = (index for index in phrase if index == phrase.start or not self.span(index).has_any(LINKS))
        return all(self.typed(index, index + 1)[:1].isupper() for index in spans)

    def quoted(self, phrase: range) -> str:
        """Gives the text with a phrase in quotes, which makes it one name."""
        typed = _QUOTE.sub("", self.typed(phrase.start, phrase.stop))
        return replaced(self.text, self.bounds(phrase.start, phrase.stop), f'"{typed}"')


_SHORTENED = (C.AGAINST, C.DIFFICULTY, C.OPPONENT, C.NUMBERED)  # `vs.` ends no sentence
