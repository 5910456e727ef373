"""Holds what has been read of one character from a file so far."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.files.grid import located
from bot.files.sheets.profiles import lasting, portrait_link
from bot.records import MOST_NOTED
from bot.wording.language import quoted
from rules import Problem, RulesError, Sheet, Value, limits
from rules.reading.concepts import C
from rules.reading.lexicon import phrases
from rules.reading.tokens import name_key, tidy
from rules.sheets.hit_dice import HitDice
from rules.sheets.sheet import Entries

NOTE_WORDS = phrases(C.NOTE_HEADING)
PORTRAIT_WORDS = phrases(C.PORTRAIT_HEADING)


@dataclass
class Draft:
    name: str  # empty when the file does not say whose sheet it is
    die: int | None = None
    hit_dice: HitDice | None = None
    entries: list[tuple[str, Value, int | None]] = field(default_factory=list)  # each with its line
    notes: list[str] = field(default_factory=list)
    portrait: str = ""
    _noted: int = 0  # characters

    def note(self, label: str, text: str) -> None:
        if name_key(label) in PORTRAIT_WORDS and (link := portrait_link(text)):
            self.portrait = lasting(link)
        elif (
            tidy(text) and self._noted <= MOST_NOTED + 1
        ):  # a line more than fits, so that the report can say so
            is_bare = not label or name_key(label) in NOTE_WORDS
            line = tidy(text if is_bare else f"{label[: limits.NAME_LENGTH].rstrip(':= ')}: {text}")
            self.notes.append(line)
            self._noted += len(line) + 1

    def add(self, name: str, value: Value, line: int | None) -> None:
        if len(self.entries) >= limits.FEATURES:
            raise RulesError(Problem.TOO_MANY_FEATURES)
        self.entries.append((name, value, line))

    @cached_property
    def sheet(self) -> Sheet:
        """Builds the sheet, once the whole file is read."""
        written = Entries()
        for name, value, line in self.entries:
            try:
                written.add(name, value)
            except RulesError as error:
                raise located(error, line, quoted(name)) from None
        return written.sheet()
