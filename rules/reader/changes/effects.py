"""Reads effects: `Mira: blessed, VOlontà +8, 3 rolls`, `the ogre is stunned`, or `remove prone from Brand`.

effects = ([list ":"] part...)...
part    = list | name ["+=" number] | bonus | score "a round" | duration | "end" | "all" | "none"
bonus   = [features] ("+" | "-") amount [features]
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from rules import limits
from rules.changes import MOST_EACH_ROUND, Change, Op
from rules.errors import Problem, RulesError
from rules.reader import lists
from rules.reader.amounts import sees_amount
from rules.reader.bonus import BONUS_WORDS
from rules.reader.changes.clause import Clause, Kind
from rules.reader.changes.durations import each_round_ahead, sees_duration, take_duration
from rules.reader.changes.effect_bonuses import Item, sees_signed, set_field, take_signed
from rules.reader.changes.effect_names import refuse_mixed_name, refuse_run_on
from rules.reader.changes.score_parts import VERBS
from rules.reader.changes.scores import read_scores
from rules.reader.cursor import WORDS, Cursor
from rules.reader.fixes import replaced
from rules.reader.leftover_words import refuse_slips
from rules.reader.scene import Scene
from rules.reader.sheets.values import sees_sum
from rules.reader.spans import Form, Label
from rules.words.concepts import LINKS, SMALL, STATS, C
from rules.words.matching import match
from rules.words.tokens import parse_name

_LEAD_IN = frozenset({C.IS, C.SELF, C.POSSESSIVE, C.AUXILIARY, C.GIVE, C.AND, C.THEIR})
_ENDING = frozenset({C.END, C.OVER, C.NONE})
_TRAILING = (SMALL - {C.ROLL}) | {C.LASTING}
CONCEPTS = _LEAD_IN | _ENDING | BONUS_WORDS | {C.OR, C.EVERYTHING, C.ROUNDS, C.ROLLS, C.LASTING, C.ONE}


def read_effects(cursor: Cursor, scene: Scene, kind: Kind, has_subject: bool) -> list[Clause]:
    """Reads a stretch of effects. `has_subject` says that the line has already named whom they are for."""
    if cursor.text.body.endswith("?") and any(span.label is Label.WORD for span in cursor.spans):
        raise RulesError(Problem.UNREAD, cursor.text.body)
    return [*_Parser(cursor, scene, kind, has_subject).read()]


@dataclass(slots=True)
class _Clause:
    names: tuple[str, ...] = ()
    has_colon: bool = False
    items: list[Item] = field(default_factory=list)
    endings: list[int] = field(default_factory=list)
    is_of_all: bool = False
    skipped: list[int] = field(default_factory=list)


class _Parser:
    def __init__(self, cursor: Cursor, scene: Scene, kind: Kind, has_subject: bool) -> None:
        self.cursor = cursor
        self.scene = scene
        self.is_a_stake = kind is Kind.STAKE
        self.has_subject = has_subject or self.is_a_stake
        self.clauses = [_Clause()]

    def read(self) -> Iterator[Clause]:
        while not self.cursor.done:
            self._step(self.clauses[-1])
        for clause in self.clauses:
            found = [*(self._ended(clause) if clause.endings else self._given(clause))]
            if not (found or clause.names):
                raise RulesError(Problem.UNFINISHED, self.cursor.text.body)
            skipped = tuple(self.cursor.typed(each, each + 1) for each in clause.skipped)
            yield from (
                each._replace(names=clause.names or None, skipped=skipped)
                for each in found or [Clause(None, None)]
            )

    def _step(self, clause: _Clause) -> None:
        cursor, span, first = self.cursor, self.cursor.peek(), self.cursor.at
        if marker := self._each_round(clause):
            self._take_each_round(clause, marker)
        elif sees_sum(cursor) and clause.items:
            set_field(cursor, clause.items, "stacks", int(cursor.take().key + "1") * cursor.number(), first)
        elif sees_duration(cursor):
            set_field(cursor, clause.items, *take_duration(cursor, self.scene), first)
        elif self._take_subject(clause):
            return
        elif sees_signed(cursor):
            take_signed(cursor, self.scene, clause.items)
        elif span.has_any(_ENDING) and not self._starts_name():
            clause.endings.append(first)
            clause.is_of_all |= cursor.take().has(C.NONE) and cursor.done
        elif span.has(C.EVERYTHING) and (clause.endings or cursor.peek(1).has_any(_ENDING)):
            clause.is_of_all = bool(cursor.take())
        elif self._is_skipped(clause):
            clause.skipped.append(first)
            cursor.take()
        elif span.label in (*WORDS, Label.KEYWORD, Label.NAME):
            self._take_phrase(clause)
        else:
            raise cursor.unread()

    def _each_round(self, clause: _Clause) -> range | None:
        """Finds `a round`, if the change that it repeats starts at the cursor."""
        cursor, span = self.cursor, self.cursor.peek()
        is_named = span.label is Label.ENTRY or span.has_any(STATS) or cursor.gap(2).startswith("=")
        is_change = (
            sees_amount(cursor)
            or span.label is Label.SIGN
            or span.has_any(VERBS)
            or (is_named and clause.items)
        )
        return each_round_ahead(cursor) if is_change else None

    def _take_each_round(self, clause: _Clause, marker: range) -> None:
        cursor, first = self.cursor, self.cursor.at
        found = read_scores(
            cursor.part(first, marker.start), self.scene._replace(own="?", is_gm=False), Kind.HP, []
        )
        cursor.at = marker.stop
        clause.items[:] = clause.items or [Item(range(first, marker.stop))]
        fields = clause.items[-1].fields
        fields["each_round"] = (*fields.get("each_round", ()), *(each.change for each in found))
        if (
            any(each.names or not each.change for each in found)
            or len(fields["each_round"]) > MOST_EACH_ROUND
        ):
            raise cursor.error(Problem.UNREAD, first)

    def _is_skipped(self, clause: _Clause) -> bool:
        cursor, span = self.cursor, self.cursor.peek()
        if span.has(C.AUXILIARY):  # `will be stunned`, but not `can fly`
            return cursor.peek(1).has(C.IS, C.GIVE)
        if span.has_any(_LEAD_IN | {C.FILLER}):
            return not (span.has(C.GIVE) and (cursor.peek(1).has(C.OF) or cursor.sees(Label.END, 1)))
        following = cursor.span(cursor.past(LINKS))
        is_dangling = following.label in (
            Label.NAME,
            Label.END,
            Label.SIGN,
            Label.NUMBER,
        ) or following.has_any(BONUS_WORDS | {C.PARTY, C.EVERYONE})
        if span.has_any(LINKS):
            return is_dangling or (bool(clause.endings) and not span.has(C.ON, C.IN, C.TO))
        return span.key == "-" or span.key in (">", "→")

    def _starts_name(self) -> bool:
        """Tells `off balance` from `off poisoned`, where that is one of the effects."""
        cursor = self.cursor
        is_before_word = cursor.peek(1).label in WORDS or cursor.peek(1).has_any(STATS)
        if cursor.peek().has(C.END) or not is_before_word or cursor.is_parted(cursor.at + 1):
            return False
        return not self._live(range(cursor.at + 1, cursor.at + 2))

    def _live(self, phrase: range) -> bool:
        with suppress(RulesError):
            return bool(match(self.cursor.typed(phrase.start, phrase.stop), self.scene.effects))
        return True

    def _take_subject(self, clause: _Clause) -> bool:
        cursor, first, span = self.cursor, self.cursor.at, self.cursor.peek()
        is_everyone = span.has(C.EVERYONE) and not (
            clause.names or clause.endings or cursor.peek(1).has(C.END)
        )
        if is_everyone and not (cursor.peek(1).has(C.EXCEPT) or lists.sees_mention(cursor, first + 1)):
            if not clause.items or cursor.before(first).has(C.ON, C.TO, C.FOR):
                raise cursor.who_is_everyone(first)
            return False
        if is_everyone and not cursor.peek(1).has(C.EXCEPT):
            return bool(cursor.take())
        if not (is_everyone or lists.sees_mention(cursor)):
            return False
        if (
            span.label is Label.NAME
            and span.key
            and cursor.sees(Label.WORD, 1)
            and not cursor.is_parted(first + 1)
        ):
            return False  # `passed out`
        mention = lists.take_mention(cursor)
        has_colon, is_used = (
            ":" in cursor.text.gap(cursor.peek(-1).stop),
            bool(clause.items or clause.endings),
        )
        is_next = is_used and not cursor.done and (cursor.is_parted(first) or cursor.before(first).has(C.AND))
        is_listed = clause.names and not (is_used or clause.has_colon) and span.form is not Form.LOOSE
        if has_colon and clause.items and not (clause.names or clause.endings or self.has_subject):
            phrase = clause.items[-1].phrase
            raise lists.unknown_name(cursor, phrase.start, phrase.stop)  # Dragon, Mira: prone
        if clause.names and (has_colon or is_next) and is_used:
            self.clauses.append(clause := _Clause())
        elif clause.names and not is_listed:
            cursor.at = first
            return False
        clause.names += lists.names_in(cursor, mention)
        clause.has_colon = has_colon
        return True

    def _take_phrase(self, clause: _Clause) -> None:
        cursor, first = self.cursor, self.cursor.at
        cursor.take()
        while self._goes_on(clause):
            cursor.take()
        while cursor.at > first + 1 and cursor.peek(-1).has_any(_TRAILING):
            cursor.at -= 1
        phrase = range(first, cursor.at)
        has_colon = ":" in cursor.text.gap(cursor.peek(-1).stop)
        is_subject = has_colon or (cursor.peek().has(C.IS) and not cursor.peek(1).has_any(_ENDING))
        is_listed = cursor.is_parted(first) or cursor.before(first).has(C.AND)  # Mira, Dragon: prone
        is_listed &= not clause.has_colon or (has_colon and cursor.sees(Label.WORD))
        has_name_ahead = lists.sees_mention(cursor, cursor.past())
        if is_subject and (is_listed or not clause.names) and not (clause.endings or has_name_ahead):
            raise lists.unknown_name(cursor, cursor.past(frozenset({C.ARTICLE}), first), phrase.stop)
        if not clause.has_colon:
            refuse_slips(cursor, phrase[:2])
        if clause.items and not clause.items[-1].phrase:
            clause.items[-1].phrase = phrase
            return
        if clause.items and clause.items[-1].fields:
            refuse_run_on(cursor, phrase, clause.skipped)
        clause.items.append(Item(phrase))

    def _goes_on(self, clause: _Clause) -> bool:
        cursor, span = self.cursor, self.cursor.peek()
        if cursor.done or cursor.is_parted() or sees_signed(cursor) or sees_duration(cursor):
            return False
        if (sees_amount(cursor) or span.has_any(VERBS)) and each_round_ahead(cursor):
            return False
        if span.label is Label.NAME or span.has(C.PARTY, C.EVERYONE):
            is_cause = cursor.before(cursor.at).has(C.BY, C.OF, C.WITH, C.AGAINST) and not clause.endings
            return bool(clause.names) or is_cause
        return span.label is not Label.SIGN and not span.has(C.AND, C.IS, *_ENDING)

    def _ended(self, clause: _Clause) -> Iterator[Clause]:
        cursor, items, endings = self.cursor, clause.items, clause.endings
        if any(item.fields for item in items) or not (items or clause.is_of_all):
            raise RulesError(Problem.UNREAD if items else Problem.UNFINISHED, cursor.text.body)
        is_unknowable = self.is_a_stake or not cursor.roster.controls(clause.names)
        for phrase in (item.phrase for item in items):
            if not (self._live(phrase) or is_unknowable):
                whole = range(min(phrase.start, endings[0]), max(phrase.stop, endings[-1] + 1))
                error = cursor.error(Problem.NO_SUCH_EFFECT, phrase.start, stop=phrase.stop)
                error.fixes = () if cursor.span(endings[0]).has(C.END) else (cursor.quoted(whole),)
                error.fixes = (
                    (replaced(cursor.text, cursor.bounds(phrase.start, phrase.stop), ""),)
                    if items[1:]
                    else error.fixes
                )
                raise error
            yield Clause(None, Change(Op.END, parse_name(cursor.typed(phrase.start, phrase.stop))))
        yield from () if items else [Clause(None, Change(Op.END))]

    def _given(self, clause: _Clause) -> Iterator[Clause]:
        cursor, items = self.cursor, clause.items
        is_shared = not any(item.fields for item in items[:-1])  # poisoned and prone for 2 rounds
        lasts = items[-1].fields.items() if items and is_shared else ()
        for item in items:
            if not (item.phrase or item.features):
                raise RulesError(Problem.UNFINISHED, cursor.text.body)
            is_placed = clause.has_colon or (self.has_subject and not clause.names)
            is_nameless = each_round_ahead(cursor.part(item.phrase.start, item.phrase.stop))
            if not is_nameless:
                refuse_mixed_name(cursor, item.phrase, is_placed, is_alone=len(items) == 1)
            features = tuple(dict.fromkeys(map(parse_name, item.features)))
            name = parse_name(cursor.name_of(item.phrase)) if item.phrase else features[0]
            fields = {
                key: value for key, value in lasts if key in ("rounds", "until", "reminder")
            } | item.fields
            if "rolls" in fields and "amount" not in fields:
                raise RulesError(Problem.ROLLS_WITHOUT_BONUS, name)
            if len(features) + len(item.other_bonuses) > limits.EFFECTS:
                raise RulesError(Problem.REPEATED, features[-1])
            labels = {cursor.span(at).label for at in item.phrase}
            is_stated = any(cursor.span(at).has(C.IS, C.SELF, C.POSSESSIVE) for at in clause.skipped)
            is_new = (
                item.phrase and not is_nameless and cursor.span(item.phrase.start).form is not Form.QUOTED
            )
            typed = cursor.typed(item.phrase.start, item.phrase.stop) if is_new else ""
            is_marked = bool(is_placed or fields or is_stated) and Label.NAME not in labels
            change = Change(
                Op.GIVE, name, features=features, other_bonuses=tuple(item.other_bonuses), **fields
            )
            yield Clause(None, change, typed, is_marked=is_marked)
