"""The characters in a file, gathered entry by entry, whatever the file's layout."""

from dataclasses import dataclass, field

from bot.files.grid import at
from bot.files.upload import BadFile
from bot.records import MOST_SHEETS
from bot.wording.language import _, figure, quoted
from rules import Problem, RulesError, Sheet, parse_sheet, parse_value, ventura
from rules.words import name_key, parse_name, vocabulary

NAME_WORDS = vocabulary("name names character characters npc pc nome personaggio png")
GROUP_WORDS = vocabulary("features scores sheet stats skills attributes weapons combat armi")
DIE_WORDS = vocabulary("die dado")


@dataclass
class Draft:
    name: str  # empty when the file does not say whose sheet it is
    sheet: Sheet = field(default_factory=Sheet)
    die: int | None = None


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
        with at(line, quoted(feature)):
            if name_key(feature) in DIE_WORDS:
                draft.die = ventura.parse_die(cell.removesuffix(".0"))
            elif name_key(feature) in NAME_WORDS and not draft.name:
                draft.name = parse_name(cell)
            else:
                self.put_score(draft, feature, cell, line)

    def put_score(self, draft: Draft, feature: str, cell: str, line: int | None) -> None:
        if not cell:
            raise BadFile(_("{feature} has no score.", feature=quoted(feature)), line)
        if not feature:
            raise BadFile(_("{cell} has no feature's name.", cell=quoted(cell)), line)
        with at(line, quoted(feature)):
            if cell.startswith("("):  # how accountants write a negative number
                raise RulesError(Problem.UNCLEAR_SIGN, cell)
            draft.sheet = draft.sheet.extended([(parse_name(feature.rstrip(":= ")), parse_value(cell))])

    def put_typed(self, draft: Draft, text: str, line: int) -> None:
        with at(line):
            draft.sheet = draft.sheet.extended(parse_sheet(text).items())

    def finished(self) -> list[Draft]:
        drafts = [draft for draft in self.by_key.values() if draft.name or draft.sheet]
        if not drafts:
            raise BadFile(_("That file holds no scores."))
        if len(drafts) > 1 and not all(draft.name for draft in drafts):
            raise BadFile(_("Some of the scores in that file have no character's name."))
        return drafts
