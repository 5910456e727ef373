"""Builds each character's sheet and notes from their parts, and lists what was in doubt or skipped."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.files.grid import bad_cell, located
from bot.files.sheets.levels import Group, Reading, with_things
from bot.files.sheets.parts import PARAGRAPH, Fact, Kind, Part
from bot.files.upload import BadFile
from bot.records import MOST_NOTED, MOST_SHEETS
from bot.records.profiles import lasting, portrait_link
from bot.wording.language import _, figure, quoted
from rules import Problem, RulesError, Sheet, Stat, Value, Weapon, ventura
from rules.reader.sheets.entries import TypedEntry
from rules.reader.statblocks.labels import any_of, game_score, heads_weapons
from rules.reader.statblocks.scores import Found, is_nothing, read_value
from rules.reader.statblocks.titles import plain_name
from rules.sheets.hit_dice import HitDice
from rules.sheets.sheet import Entries
from rules.sheets.stats import TRIGGERS, marked, stat_served_by
from rules.words.concepts import C
from rules.words.lexicon import means
from rules.words.tokens import name_key, parse_name

_CURRENT = re.compile(rf"(?<![a-z]){any_of(C.CURRENT)}(?![a-z])|Current")
_VALUE_FIRST = (C.DAMAGE, C.VALUE_HEADING, C.TOTAL_HEADING, C.COLUMN_HEADING, C.MAXIMUM)


@dataclass
class Report:
    doubts: list[str] = field(default_factory=list)  # each with its line and cause
    skipped: list[str] = field(default_factory=list)


class Draft:
    def __init__(self, name: str, report: Report, is_npc: bool, hp_label: str = "") -> None:
        self.name, self.report, self.is_npc = name, report, is_npc
        self.die: int | None = None
        self.hit_dice: HitDice | None = None
        self.portrait = ""
        self.notes: list[str] = []
        self.sheet = Sheet()  # once it is finished
        self._entries, self._values, self._room = Entries(), dict[str, Value](), MOST_NOTED + 1
        self._has_current = False  # so that another HP is the maximum
        self._hp_label = hp_label

    def note(self, text: str) -> None:
        if len(text) >= self._room:
            self.report.skipped.append(text)
        elif text:
            self.notes.append(text)
            self._room -= len(text) + 1

    def take(self, fact: Fact) -> None:
        """Takes a line or a cell, which may hold a die, a portrait or a note instead of a score."""
        label, text, line = fact.label or "", fact.text, fact.line
        if means(label, C.NOTE_HEADING):
            return self.note(text)
        if means(label, C.PORTRAIT_HEADING) and (link := portrait_link(text)):
            self.portrait = lasting(link)
            return None
        if means(label, C.DIE_HEADING) and not is_nothing(text):
            try:
                self.die = ventura.parse_die(text.removesuffix(".0"))
            except RulesError as error:
                self.report.doubts.append(located(error, line, quoted(label)).fault)
            return None
        self._has_current |= bool(_CURRENT.search(label or text))
        found = self._with_chosen_hp(fact) if self._hp_label else fact.found
        for name, value, *_marks in found.entries:
            self._add(name, value, line)
        self.note(", ".join(found.rest))
        self.report.doubts += (
            bad_cell(each.text, each.error, quoted(each.name), line).fault for each in found.doubts
        )
        return None

    def _with_chosen_hp(self, fact: Fact) -> Found:
        """Reads a fact again with the chosen label as HP. What the file calls hit points becomes a note."""
        pattern = rf"(?<!\w){re.escape(self._hp_label)}(?!\w)"
        label = fact.label and re.sub(pattern, "HP", fact.label)
        text = fact.text if label else re.sub(pattern, "HP", fact.text)
        found = Fact.of(label, text, fact.line).found if (label, text) != fact[:2] else fact.found
        old = [each for each in fact.found.entries if stat_served_by(each.name) in (Stat.HP, Stat.MAX_HP)]
        entries = [*(Counter(found.entries) - Counter(old))]
        return Found(entries, [*found.rest, *(f"{each.name} {each.value}" for each in old)], found.doubts)

    def _add(self, name: str, value: Value | HitDice, line: int | None) -> None:
        """Adds an entry. A second value for it goes to the notes."""
        key, first = game_score(name) or name, self._values.get(Stat.HP)
        if key == Stat.HP and self._has_current and isinstance(first, int) and isinstance(value, int):
            self._entries.set(self._entries.spelling(name) or name, min(first, value))
            key, name, value = Stat.MAX_HP, Stat.MAX_HP.value, max(first, value)
        try:
            if isinstance(value, HitDice) and not self.is_npc:
                raise RulesError(Problem.NOT_WHOLE, str(value))
            if self._values.get(key) != value:
                self._entries.add(name, 1 if isinstance(value, HitDice) else value)
                self._values[key] = 1 if isinstance(value, HitDice) else value
                self.hit_dice = value if isinstance(value, HitDice) else self.hit_dice
        except RulesError as error:
            self.note(f"{name}: {value}")
            if game_score(name) or error.problem is Problem.TOO_MANY_FEATURES:
                self.report.doubts.append(located(error, line, quoted(name)).fault)

    def take_stated(self, label: str, cell: str, line: int) -> None:
        """Takes an entry as an export states it, whatever its name."""
        with suppress(RulesError):
            is_trigger = marked(label)[1] in TRIGGERS and not cell.isdecimal()
            if is_trigger or not game_score(label):
                entry = TypedEntry(parse_name(label), cell if is_trigger else read_value(cell))
                return self.take(Fact(None, cell, line, Found([entry])))
        return self.take(Fact.of(label, cell, line))

    def take_thing(self, title: str, facts: Sequence[Fact]) -> None:
        """Takes a row or an item as one entry, if one of its fields is clearly its value."""
        scored = [each for each in facts if each.found.entries or each.found.doubts]
        armed = (
            each
            for each in scored
            if heads_weapons(each.label or "")
            and any(isinstance(one.value, Weapon) for one in each.found.entries)
        )
        stated = (each for concept in _VALUE_FIRST for each in facts if means(each.label or "", concept))
        value = (
            next(armed, None)
            or next(stated, None)
            or (facts[0] if len(facts) == 1 and not game_score(facts[0].label or "") else None)
        )
        most = next(
            (each for each in facts if each is not value and means(each.label or "", C.MAXIMUM)), None
        )
        if value and most and (both := Fact.of(title, f"{value.text}/{most.text}", value.line)).found.entries:
            self.take(both)
        elif value:
            most = None
            self.take(Fact.of(title, value.text, value.line))
        rest = "; ".join(str(each) for each in facts if not value or (each is not value and each is not most))
        self.note(f"{title}: {rest}" if rest else "" if value else title)

    def finish(self) -> "Draft":
        sheet = self._entries.sheet()
        del self._entries, self._values  # which are ten times its size
        maximum = None if sheet.hp_entry else sheet.stat(Stat.MAX_HP)
        self.sheet = sheet if maximum is None else sheet.updated({Stat.HP.value: maximum})
        return self


def drafts_of(reading: Reading, is_of_npcs: bool, hp_label: str, report: Report) -> list[Draft]:
    groups, outside, found = reading.groups, [*reading.outside], list[Draft]()
    is_alone = not groups[1:] and reading.level.kind is not Kind.LIST  # so that all of the file is theirs
    around = [each for each in outside if is_alone and reading.level not in each.names]
    apart = set(map(id, around))
    by_name: dict[str, list[Group]] = {}
    for group in groups:
        by_name.setdefault(name_key(group.name), []).append(group)
    require_room(len(by_name))
    for same in by_name.values():
        draft, labels = Draft(same[0].name, report, is_of_npcs, hp_label), set[str]()
        for group in same:
            if group.labels & labels:
                twice = _("{name} is in the file twice.", name=quoted(group.name))
                report.doubts.append(BadFile(twice, group.parts[0].line).fault)
                outside += group.parts
                continue
            labels = group.labels
            for part, inside in with_things(group.parts + around, group.parts[0]):
                _fill(draft, part, inside, is_around=id(part) in apart)
        found.append(draft.finish())
    for part in outside:
        if id(part) not in apart:
            report.skipped += filter(None, [part.title, *map(str, part.facts)])
    return found


def _fill(draft: Draft, part: Part, inside: list[Part] | None, is_around: bool) -> None:
    if inside:
        return draft.take_thing(part.title, [fact for each in inside for fact in each.facts])
    facts, is_name = part.facts, draft.name in part.names.values()
    if part.own and not (is_name and draft.name == plain_name(part.title)):
        facts = [part.own, *facts[part.own.label is None :]]
    elif part.title and not is_name:
        heads_scores = part.depth < PARAGRAPH and (part.labels or not facts)
        draft.report.skipped.append(part.title) if heads_scores or is_around else draft.note(part.title)
    for fact in facts:
        if not (is_name and fact.text == draft.name):
            draft.take(fact)
    return None


def require_room(characters: int) -> None:
    if characters > MOST_SHEETS:
        raise BadFile(_("A table holds at most {sheets} sheets.", sheets=figure(MOST_SHEETS)))
