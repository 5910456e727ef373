"""The characters in a file, gathered entry by entry, whatever the file's layout."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.files.grid import at, located
from bot.files.upload import BadFile
from bot.records import MOST_SHEETS
from bot.wording.language import _, figure, quoted
from rules import Problem, RulesError, Sheet, Value, limits, parse_sheet, parse_value, ventura
from rules.sheet import Entries
from rules.words import cached_for_names, name_key, parse_name, vocabulary

NAME_WORDS = vocabulary("name names character characters npc pc nome personaggio png")
GROUP_WORDS = vocabulary("features scores sheet stats skills attributes weapons combat armi")
DIE_WORDS = vocabulary("die dado")
_value = cached_for_names(parse_value)


@dataclass
class Draft:
    name: str  # empty when the file does not say whose sheet it is
    die: int | None = None
    entries: list[tuple[str, Value, int | None]] = field(default_factory=list)  # each with its line

    def add(self, name: str, value: Value, line: int | None) -> None:
        if len(self.entries) >= limits.FEATURES:
            raise RulesError(Problem.TOO_MANY_FEATURES)
        self.entries.append((name, value, line))

    @cached_property
    def sheet(self) -> Sheet:
        """Once the whole file is read."""
        written = Entries()
        for name, value, line in self.entries:
            try:
                written.add(name, value)
            except RulesError as error:
                raise located(error, line, quoted(name)) from None
        return written.sheet()


class Drafts:
    def __init__(self) -> None:
        self.by_key: dict[str, Draft] = {}
        self.skipped_lines: list[int] = []
        self.skipped_columns: list[str] = []

    def named(self, name: str, line: int | None) -> Draft:
        with at(line):
            name = parse_name(name) if name else ""
        draft = self.by_key.setdefault(name_key(name), Draft(name))
        if len(self.by_key) > MOST_SHEETS:
            raise BadFile(_("A table holds at most {sheets} sheets.", sheets=figure(MOST_SHEETS)), line)
        return draft

    def new(self, name: str, line: int | None) -> Draft:
        if name_key(name) in self.by_key:
            raise BadFile(
                _("{name} is in the file twice.", name=quoted(name)) if name else _("A name is missing."),
                line,
            )
        return self.named(name, line)

    def put(self, draft: Draft, feature: str, cell: str, line: int | None) -> None:
        """Read one cell. Among the features may stand the character's name and die."""
        key = name_key(feature)
        if key in DIE_WORDS:
            with at(line, quoted(feature)):
                draft.die = ventura.parse_die(cell.removesuffix(".0"))
        elif key in NAME_WORDS and not draft.name:
            with at(line, quoted(feature)):
                draft.name = parse_name(cell)
        else:
            self.put_score(draft, feature, cell, line)

    def put_score(self, draft: Draft, feature: str, cell: str, line: int | None) -> None:
        if not cell:
            raise BadFile(_("{feature} has no score.", feature=quoted(feature)), line)
        if not feature:
            raise BadFile(_("{cell} has no feature's name.", cell=quoted(cell)), line)
        try:
            if cell.startswith("("):  # how accountants write a negative number
                raise RulesError(Problem.UNCLEAR_SIGN, cell)
            draft.add(parse_name(feature.rstrip(":= ")), _value(cell), line)
        except RulesError as error:
            raise located(error, line, quoted(feature)) from None

    def put_typed(self, draft: Draft, text: str, line: int) -> None:
        with at(line):
            for name, value in parse_sheet(text).items():
                draft.add(name, value, line)

    def finished(self) -> list[Draft]:
        drafts = [draft for draft in self.by_key.values() if draft.sheet or draft.name]
        if not drafts:
            raise BadFile(_("That file holds no scores."))
        if len(drafts) > 1 and not all(draft.name for draft in drafts):
            raise BadFile(_("Some of the scores in that file have no character's name."))
        return drafts
