"""Gathers the characters in a file entry by entry, whatever the file's layout."""

import re
from collections.abc import Container, Iterable, Mapping
from itertools import product
from typing import NamedTuple

from bot.files.grid import at
from bot.files.sheets.cells import (
    CellKind,
    bad_cell,
    holds_scores,
    is_description,
    kind_of,
    read_score,
    read_value,
)
from bot.files.sheets.draft import Draft
from bot.files.sheets.skipped import Skipped
from bot.files.sheets.titles import name_in
from bot.files.upload import BadFile
from bot.records import MOST_SHEETS
from bot.wording.language import _, figure, quoted, sentences
from rules import RulesError, Stat, limits, parse_sheet, ventura
from rules.reading.concepts import C
from rules.reading.lexicon import phrases
from rules.reading.tokens import name_key, parse_name
from rules.sheets.sheet import is_known, names_hp, stat_named
from rules.sheets.text import parse_npc

NAME_WORDS = phrases(C.NAME_HEADING)
GROUP_WORDS = phrases(C.GROUP_HEADING)
DIE_WORDS = phrases(C.DIE_HEADING)
_CREATURE_WORDS = phrases(C.CREATURE_HEADING)
_OUT_OF = re.compile(r"\d{1,4} ?/ ?\d{1,4}")
_DICE = re.compile(r"\d{0,3}[dD]\d{1,4}(?: ?[-+] ?\d{1,4})?")
_WEAPON_WORDS = phrases(C.WEAPON_HEADING)


class Cell(NamedTuple):
    draft: Draft
    text: str
    line: int | None


class Known(NamedTuple):
    """Holds what the importer may know of the table, by `name_key`."""

    characters: Mapping[str, str] = {}
    own_name: str = ""
    own_features: Container[str] = ()
    is_of_npcs: bool = False  # the file, whose hit points may then be dice


def heads_names(key: str) -> bool:
    """Tells whether a heading marks names: `name`, `monster`, or `character name` however it is joined."""
    return key.removesuffix("name").strip() in NAME_WORDS | _CREATURE_WORDS or key in NAME_WORDS


class Drafts:
    def __init__(self, known: Known | None = None) -> None:
        self.known = known or Known()
        self.by_key: dict[str, Draft] = {}
        self.subject = ""  # whom the title or heading above names
        self.skipped = Skipped()
        self._subject_line = 0
        self._early_notes: dict[str, list[tuple[str, str]]] = {}  # by subject, from above its first score
        self._mentioned: dict[str, int | None] = {}  # characters in what was skipped

    def is_character(self, text: str) -> bool:
        return name_key(text) in self.known.characters

    def is_feature(self, text: str) -> bool:
        return name_key(text) in self.known.own_features

    def skip_line(self, line: int, text: str = "", is_title: bool = False) -> None:
        """Skips a line.

        If it is a title that is a name, the scores below take that name unless they have one.
        """
        self.skipped.lines.add(line)
        if is_title and not self.subject and (name := self.name_in(text)):
            self.set_subject(name, line)
        self._note_mentions(text, line)

    def name_in(self, title: str) -> str:
        return self.known.characters.get(name_key(title)) or name_in(title)

    def set_subject(self, name: str, line: int) -> None:
        self.subject, self._subject_line = name, line

    def _note_mentions(self, text: str, line: int | None) -> None:
        words = name_key(text[: limits.NAME_LENGTH * 2]).split() if self.known.characters else []
        for start, size in product(range(len(words)), (1, 2, 3)):
            if (key := " ".join(words[start : start + size])) in self.known.characters:
                self._mentioned.setdefault(key, line)

    def named(self, name: str, line: int | None) -> Draft:
        if not name:
            self.skipped.lines.discard(self._subject_line)
        with at(line):
            name = parse_name(name) if name else self.subject
        draft = self.by_key.setdefault(name_key(name), Draft(name))
        if len(self.by_key) > MOST_SHEETS:
            raise BadFile(_("A table holds at most {sheets} sheets.", sheets=figure(MOST_SHEETS)), line)
        return draft

    def new(self, name: str, line: int | None) -> Draft:
        if not name and self.by_key:
            raise BadFile(_("Some of the scores in that file have no character's name."), line)
        if name_key(name) in self.by_key:
            raise BadFile(_("{name} is in the file twice.", name=quoted(name)), line)
        return self.named(name, line)

    def put_column(self, heading: str, cells: Iterable[Cell]) -> None:
        """Reads one feature of several characters, or skips the column as a whole."""
        key, filled = name_key(heading), [cell for cell in cells if kind_of(cell.text) is not CellKind.EMPTY]
        if key in _WEAPON_WORDS:
            filled = [cell for cell in filled if not self._put_weapons(cell)]
        if not filled:
            return
        scores = ["1" if self._is_typed_hp(heading, cell.text) else cell.text for cell in filled]
        if key in ("", "id"):
            self.skipped.column(heading or "#", filled[0].text)
        elif holds_scores(heading, scores) or stat_named(heading) is Stat.DEFENDS_WITH:
            for cell in filled:
                self.put(cell.draft, heading, cell.text, cell.line)
            return
        else:
            for cell in filled:
                self.put_note(cell.draft, heading, cell.text)
        if len(filled) == 1 and self.is_character(filled[0].text) and key != "player":
            self._note_mentions(filled[0].text, filled[0].line)

    def _put_weapons(self, cell: Cell) -> bool:
        """Reads a cell that holds the weapon's name too, such as `Long sword 1-8`."""
        try:
            entries = parse_sheet(cell.text) if kind_of(cell.text) is CellKind.TEXT else {}
        except RulesError:
            return False
        with at(cell.line):
            for name, value in entries.items():
                cell.draft.add(name, value, cell.line)
        return bool(entries)

    def put(self, draft: Draft, feature: str, cell: str, line: int | None) -> None:
        """Reads one cell, which may hold the character's name or die instead of a feature."""
        key = name_key(feature)
        if key in DIE_WORDS:
            with at(line, quoted(feature)):
                draft.die = ventura.parse_die(cell.removesuffix(".0"))
        elif heads_names(key) and draft.name in ("", self.subject) and kind_of(cell) is CellKind.TEXT:
            with at(line, quoted(feature)):
                draft.name = parse_name(cell)
        else:
            self.put_score(draft, feature, cell, line)

    def put_score(self, draft: Draft, feature: str, cell: str, line: int | None) -> None:
        if is_description(feature, cell):
            return self.put_note(draft, feature, cell)
        if not cell:
            raise BadFile(_("{feature} has no score.", feature=quoted(feature)), line)
        if not feature:
            raise BadFile(_("{cell} has no feature's name.", cell=quoted(cell)), line)
        if kind_of(cell) is CellKind.EMPTY:
            return None
        if self._is_typed_hp(feature, cell):
            return self.put_typed(draft, f"{feature.rstrip(':= ')} {cell}", line)
        try:
            name = parse_name(feature.rstrip(":= "))
            if stat_named(name) is Stat.DEFENDS_WITH:
                return draft.add(name, parse_name(cell), line)
            draft.add(name, read_score(cell) if is_known(name) else read_value(cell), line)
        except RulesError as error:
            raise bad_cell(cell, error, quoted(feature), line) from None

    def put_note(self, draft: Draft | None, label: str, text: str) -> None:
        """Adds a note to a draft. With no draft, keeps the note until the current subject has one."""
        if draft is None:
            self._early_notes.setdefault(name_key(self.subject), []).append((label, text))
        elif kind_of(text) is not CellKind.EMPTY:
            draft.note(label, text)
            self.skipped.noted.setdefault(label, text)

    def _place_early_notes(self, drafts: list[Draft]) -> None:
        while self._early_notes:
            subject, notes = self._early_notes.popitem()
            draft = self.by_key.get(subject) if subject or len(drafts) != 1 else drafts[0]
            for label, text in notes:
                if draft:
                    self.put_note(draft, label, text)
                else:
                    self.skipped.column(label)

    def _is_typed_hp(self, feature: str, cell: str) -> bool:
        is_dice = self.known.is_of_npcs and _DICE.fullmatch(cell)
        return bool(is_dice or _OUT_OF.fullmatch(cell)) and names_hp(feature)

    def put_typed(self, draft: Draft, text: str, line: int | None) -> None:
        with at(line):
            sheet, hit_dice = parse_npc(text) if self.known.is_of_npcs else (parse_sheet(text), None)
            draft.hit_dice = hit_dice or draft.hit_dice
            for name, value in sheet.items():
                self.refuse_character_as_feature(draft, name, line)
                draft.add(name, value, line)

    def refuse_character_as_feature(self, draft: Draft, feature: str, line: int | None) -> None:
        """Refuses a character's name as a feature, since with no header or name `Mira,5` may be a roster."""
        if (
            not draft.name
            and self.is_character(feature)
            and not (self.is_feature(feature) or is_known(feature))
        ):
            raise BadFile(
                _(
                    "{name} is a character here. Is it meant as a feature? "
                    "Add a header that says: character,HP for characters, or feature,value for one sheet.",
                    name=quoted(feature),
                ),
                line,
            )

    def finished(self) -> list[Draft]:
        drafts = [draft for draft in self.by_key.values() if draft.sheet or draft.name]
        self._place_early_notes(drafts)
        # Words alone make no new character, or any list at all would fill the table.
        is_words = self.skipped.columns or (
            self.skipped.noted and not all(self.is_character(each.name) for each in drafts)
        )
        if not drafts or (is_words and not any(draft.sheet for draft in drafts)):
            self.skipped.columns |= self.skipped.noted
            self.skipped.noted.clear()
            raise BadFile(sentences(_("That file holds no scores."), *self.skipped.remarks()))
        if len(drafts) > 1 and not all(draft.name for draft in drafts):
            raise BadFile(_("Some of the scores in that file have no character's name."))
        if len({name_key(draft.name) for draft in drafts}) < len(drafts):
            raise BadFile(_("A character is in the file twice."))
        others = [] if drafts[0].name else [key for key in self._mentioned if key != self.known.own_name]
        if others:
            raise BadFile(
                _(
                    "That file mentions {name} and does not say whose scores it holds. "
                    "Give it a line or a field called “name”.",
                    name=self.known.characters[others[0]],
                ),
                self._mentioned[others[0]],
            )
        return drafts
