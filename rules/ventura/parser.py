"""Reads a call such as `Trial on AGIlity against 25`. Every word is either understood or refused.

call    = part... ["#" note]                parts come in any order, among small words
part    = kind | list | feature (("or" | "/") feature)... | number | target | bonus | die
kind    = "trial" | "clash"
number  = the own score before a target, and otherwise the called number

A list before the feature, or after `for`, names who rolls. With no target, one after it is the opponent.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain

from rules import limits
from rules.errors import Problem, RulesError
from rules.reading import lists
from rules.reading.asides import refuse_asides, refuse_repeats
from rules.reading.bonus import BONUS_WORDS, sees_bonus, take_bonus
from rules.reading.classifier import Grammar
from rules.reading.concepts import LINKS, SMALL, C
from rules.reading.cursor import WORDS, Cursor
from rules.reading.deciding import Parser, read
from rules.reading.entries import entry_names
from rules.reading.fixes import replaced, with_note
from rules.reading.lists import LIST_WORDS, Mention
from rules.reading.roster import Roster
from rules.reading.scene import Scene
from rules.reading.spans import Form, Label
from rules.sheets.sheet import EMPTY_SHEET, Sheet
from rules.ventura import features
from rules.ventura.alternatives import read_alternatives
from rules.ventura.call import Call, Line, Target
from rules.ventura.challenge import Basis, Kind
from rules.ventura.die import check_die
from rules.ventura.target import (
    TARGET_WORDS,
    accept_closing_difficulty,
    refuse_misspelt_keyword,
    take_targets,
)

KINDS = {C.TRIAL: Kind.TRIAL, C.CLASH: Kind.CLASH}
_CONCEPTS = SMALL | LIST_WORDS | BONUS_WORDS | TARGET_WORDS | {*KINDS}
_CONCEPTS |= {C.OR, C.SHORT_FORM, C.TIMES, C.REPEATED, C.ARITHMETIC, C.GETS}
_WEAK = frozenset({C.TAKE, C.OFF, C.PLUS, C.MINUS, C.GETS, C.EXCEPT})
_IN_A_FEATURE = LINKS | {C.AND, C.POSSESSIVE}
_LIKELY_BONUS = 10  # a smaller number after another is offered as one


@dataclass(frozen=True, slots=True)
class Given:
    """Holds what the command or the form has settled before the text is read."""

    kind: Kind | None = None
    is_for_players: bool = False  # as a GM's call is, in which no NPC rolls
    feature: str = ""
    opponents: tuple[str, ...] = ()


def parse_call(
    text: str, kind: Kind | None = None, *, sheet: Sheet = EMPTY_SHEET, names: Iterable[str] = ()
) -> Call:
    """Reads a call, or raises `RulesError`.

    `kind` applies unless the text names its own; without either, an opponent makes it a clash.
    `names` are the characters that the text may mention. `sheet` lets a feature's name hold a keyword.
    """
    line = parse_line(text, kind, sheet=sheet, names=names)
    if line.alternatives:
        raise RulesError(Problem.SEVERAL_CALLS)
    if several := line.actors[1:] or tuple(target.opponent for target in line.targets[1:]):
        raise RulesError(Problem.TWO_TARGETS, several[0])
    return line.call


def parse_line(
    text: str, kind: Kind | None = None, *, sheet: Sheet = EMPTY_SHEET, names: Iterable[str] = ()
) -> Line:
    """Reads a text as `parse_call` does, but lets it list several actors or opponents."""
    return read_line(text, Scene(Roster.of(names), sheet), Given(kind))


def read_line(text: str, scene: Scene, given: Given) -> Line:
    return read(text, grammar_of(scene), parser_for(scene, given))


def parser_for(scene: Scene, given: Given) -> Parser[Line]:
    return lambda cursor: _Parser(cursor, scene, given).line()


def grammar_of(scene: Scene) -> Grammar:
    entries = entry_names(chain.from_iterable(sheet.features for sheet in scene.sheets), has_published=True)
    concepts = _CONCEPTS if scene.roster.has_party else _CONCEPTS - {C.PARTY}
    return Grammar(concepts, scene.roster, entries, weak=_WEAK)


class _Parser:
    def __init__(self, cursor: Cursor, scene: Scene, given: Given) -> None:
        self.cursor = cursor
        self.scene = scene
        self.given = given
        self.kind_at: int | None = None
        self.mentions: list[Mention] = []
        self.phrases: list[features.Alternatives] = []
        self.numbers: dict[int, int] = {}  # the bare ones, by their span
        self.targets: tuple[Target, ...] = ()
        self.target_at = range(0)
        self.bonuses: dict[int, int] = {}
        self.opposing_bonus = 0
        self.excepted: tuple[str, ...] = ()
        self.die: int | None = None
        self.spare: set[int] = set()

    def line(self) -> Line:
        cursor = self.cursor
        refuse_repeats(cursor)
        if either := read_alternatives(cursor, self._part):
            return either
        while not cursor.done:
            self._step()
        own, opposing = self._choose_phrases()
        self._settle_numbers(own)
        self._settle_opponents(opposing)
        actors, is_for_party = self._choose_actors()
        has_score = len(self.numbers) > (not self.targets)
        names = tuple(features.feature_named(cursor, phrase, has_score) for phrase in own)
        refuse_asides(cursor, self.spare)
        bare_at = None if self.targets else self._use_bare_target()
        call = self._call(names, actors)
        return Line(call, actors, self.targets, is_for_party, bare_at)

    def _step(self) -> None:
        cursor, span, first = self.cursor, self.cursor.peek(), self.cursor.at
        if span.label in WORDS:
            self._take_phrases()
        elif lists.sees_mention(cursor) or (span.has(C.EVERYONE) and cursor.roster.has_party):
            self.mentions.append(lists.take_mention(cursor))
        elif span.has(C.EXCEPT) and cursor.span(cursor.past(SMALL, first + 1)).label is Label.NAME:
            cursor.at = cursor.past(SMALL, first + 1)
            self.excepted += lists.names_in(cursor, lists.take_mention(cursor))
        elif span.label is Label.DICE:
            self._take_die()
        elif sees_bonus(cursor):
            self._take_bonus()
        elif span.label is Label.NUMBER:
            self._take_number()
        elif span.has_any(TARGET_WORDS):
            self._set_targets(first, take_targets(cursor, bool(self.phrases), self.scene.is_gm))
        elif span.has(*KINDS):
            self._take_kind()
        elif (
            span.has_any(SMALL)
            or span.has(C.EVERYONE)
            or self._sees_punctuation()
            or (
                span.has(C.GETS)
                and (
                    cursor.peek(1).label in (Label.SIGN, Label.NUMBER)
                    or cursor.peek(1).has(C.ARTICLE, C.BONUS, C.MALUS)
                )
            )
            or (span.has(C.AND) and not cursor.sees(Label.NUMBER, 1))
        ):
            cursor.take()
        elif span.label is Label.KEYWORD:
            self.spare.add(first)
            cursor.take()
        else:
            raise cursor.unread()

    def _sees_punctuation(self) -> bool:
        cursor = self.cursor
        if cursor.peek().key == "-":
            return bool(cursor.gap(1)) or not cursor.sees(Label.DICE, 1)
        return cursor.at == 0 and cursor.peek().key in (">", "/")

    def _take_phrases(self) -> None:
        cursor = self.cursor
        alternatives = [cursor.phrase(_IN_A_FEATURE)]
        while cursor.peek().has(C.OR) or cursor.peek().key == "/":
            if cursor.span(following := cursor.past(SMALL, cursor.at + 1)).label not in WORDS:
                raise cursor.error(Problem.UNREAD, cursor.at, stop=following + 1)
            cursor.at = following
            alternatives.append(cursor.phrase(_IN_A_FEATURE))
        for phrase in alternatives:
            refuse_misspelt_keyword(cursor, phrase)
        self.phrases.append(alternatives)

    def _take_number(self) -> None:
        cursor, first = self.cursor, self.cursor.at
        number = cursor.number()
        if accept_closing_difficulty(cursor):
            self._set_targets(first, (Target(Basis.DIFFICULTY, number),))
        else:
            self.numbers[first] = number

    def _set_targets(self, first: int, targets: tuple[Target, ...]) -> None:
        if self.targets:
            raise self.cursor.error(Problem.TWO_TARGETS, first)
        self.targets, self.target_at = targets, range(first, self.cursor.at)

    def _take_bonus(self) -> None:
        """Takes a bonus, unless its sign may mark a range or a pause, or its word may mark a sum."""
        cursor, first, before = self.cursor, self.cursor.at, self.cursor.peek(-1)
        is_dash, is_spaced = cursor.peek().key == "-", bool(cursor.gap(1))
        is_joined = is_dash and not (cursor.gap() or is_spaced)
        is_sum = cursor.peek().has(C.ARITHMETIC) and before.label is Label.NUMBER and not cursor.is_parted()
        bonus, last = take_bonus(cursor), cursor.text.token(before.stop - 1).text
        if is_joined and last.isdecimal() and -bonus > int(last):  # 20-25
            raise cursor.error(Problem.UNCLEAR_SIGN, first)
        if is_dash and is_spaced and cursor.done and not (self.targets or self.numbers):  # agi - 25
            raise cursor.error(Problem.UNCLEAR_SIGN, first, str(-bonus))
        if is_dash and is_spaced and cursor.sees(Label.WORD) and not cursor.is_parted():  # 25 - 3 orcs come
            error = cursor.error(Problem.UNCLEAR_SIGN, first, stop=len(cursor.spans))
            note = "; ".join(filter(None, [cursor.text.note, cursor.typed(first + 1, len(cursor.spans))]))
            is_all_words = all(
                span.label in (Label.WORD, Label.KEYWORD) for span in cursor.spans[cursor.at :]
            )
            error.fixes = (with_note(cursor.typed(0, first), note),) if is_all_words else ()
            raise error
        if is_sum and first - 1 in self.target_at:  # `difficulty 11 plus 2` may raise the difficulty
            number = self.targets[-1].number or 0
            raise cursor.error(Problem.UNCLEAR_SIGN, first - 1, f"{number} {bonus:+}", str(number + bonus))
        if self._accept_opponent():
            self.opposing_bonus += bonus
        elif self.targets and self.targets[0].basis is Basis.OPPONENT and self._is_anothers(first):
            start = max(
                self.target_at.stop,
                next(each for each in range(first, -1, -1) if not self._is_lead_in(each - 1)),
            )
            raise cursor.error(Problem.WHOSE_BONUS, start, f"{bonus:+} to the opponent", f"{bonus:+}")
        else:
            self.bonuses[first] = bonus

    def _accept_opponent(self) -> bool:
        """Takes the end of `+2 to the opponent` or `+2 for the Ogre`."""
        cursor = self.cursor
        whose = cursor.span(following := cursor.past())
        is_named = whose.label is Label.NAME and {*whose.names} == {each.opponent for each in self.targets}
        is_found = (
            cursor.peek().has(C.TO, C.FOR) and bool(self.targets) and (is_named or whose.has(C.OPPONENT))
        )
        cursor.at = following + 1 if is_found else cursor.at
        return is_found

    def _is_anothers(self, bonus_at: int) -> bool:
        """Tells whether `he gets` or `who has` leads up to a bonus."""
        verb = bonus_at - 1 - self.cursor.span(bonus_at - 1).has(C.ARTICLE)
        return self.cursor.span(verb).has(C.GETS) and not self.cursor.span(verb - 1).has(C.SELF)

    def _is_lead_in(self, index: int) -> bool:
        return self.cursor.span(index).has_any(SMALL | {C.GETS})

    def _take_die(self) -> None:
        first = self.cursor.at
        count, sides = self.cursor.dice()
        if self.die:
            raise self.cursor.error(Problem.REPEATED, first)
        if self.cursor.text.means(self.cursor.peek().first, C.DAMAGE) and not self.cursor.is_parted():
            raise self.cursor.error(Problem.MAY_ALTER, first, stop=first + 2)
        try:
            self.die = check_die(sides if count == 1 else 0)
        except RulesError:
            raise self.cursor.error(Problem.BAD_DIE, first) from None

    def _take_kind(self) -> None:
        cursor = self.cursor
        span = cursor.take()
        if self.kind_at is not None and span.has(C.TRIAL) != cursor.span(self.kind_at).has(C.TRIAL):
            raise cursor.error(Problem.REPEATED, cursor.at - 1)
        self.kind_at = cursor.at - 1

    @property
    def _kind(self) -> Kind | None:
        if self.kind_at is None:
            return self.given.kind
        return Kind.TRIAL if self.cursor.span(self.kind_at).has(C.TRIAL) else Kind.CLASH

    def _part(self, cursor: Cursor, kind: Kind | None) -> Line:
        return _Parser(cursor, self.scene, replace(self.given, kind=kind or self.given.kind)).line()

    def _choose_phrases(self) -> tuple[features.Alternatives, str]:
        """Picks the own feature, and any opposing one that stands apart from the target."""
        cursor, phrases, opposing = self.cursor, list(self.phrases), ""
        first_number = min([*self.numbers, *self.target_at[:1], len(cursor.spans)])
        follows_name = (
            self.mentions
            and phrases[1:]
            and cursor.past(SMALL, self.mentions[-1].stop) == phrases[-1][0].start
        )
        is_scoreless = not (self.targets or self.numbers)
        if self.given.feature and self.given.opponents and phrases and not self.targets:
            opposing = cursor.name_of(phrases.pop(0)[0])
        elif follows_name and is_scoreless and features.entries_in(cursor, phrases[-2][0]):
            opposing = cursor.name_of(phrases.pop()[0])
        complete_at = (
            max(first_number, self.target_at.start) if self.targets and self.numbers else len(cursor.spans)
        )
        usable = [
            each for each in phrases if each[0].start < complete_at or features.entries_in(cursor, each[0])
        ]
        own = features.likeliest(cursor, usable, first_number) if usable and not self.given.feature else []
        said = [cursor.span(each.start).names for each in own if len(each) == 1]
        for other in (each for each in phrases if each is not own):
            is_repeated = len(other[0]) == 1 and [cursor.span(other[0].start).names] == said != [()]
            self.spare.update(() if is_repeated else range(other[0].start, other[-1].stop))
        return own, opposing

    def _settle_numbers(self, own: features.Alternatives) -> None:
        """Sets aside any number that counts a spare word, and refuses one too many."""
        cursor, numbers = self.cursor, self.numbers
        for index in list(numbers):
            follows_feature = own and not self.targets and cursor.past(SMALL, own[-1].stop) == index
            is_in_aside = index + 1 in self.spare and not cursor.is_parted(index + 1) and not follows_feature
            is_last = not self.targets and len(numbers) == 1
            if (is_in_aside or self._follows_aside(index)) and not is_last:
                self.spare.add(index)
                del numbers[index]
            elif is_in_aside and numbers[index] < _LIKELY_BONUS:
                raise cursor.error(Problem.UNREAD, index, stop=index + 2)
        extra = [index for index in numbers if index > self.target_at.start] if self.targets else []
        if self.given.opponents and numbers and not self.targets:
            return
        if extra := extra or [*numbers][1:]:
            index, number = extra[0], numbers[extra[0]]
            is_alone = cursor.span(index - 1).label is Label.NUMBER
            is_small = self.targets or number < min(next(iter(numbers.values())), _LIKELY_BONUS)
            likely = [f"+{number}" if is_small else f"vs {number}"] if is_alone else []
            raise cursor.error(Problem.TWO_NUMBERS, index, *likely, stop=index + 1)

    def _follows_aside(self, index: int) -> bool:
        return not self.cursor.is_parted(index) and index - 1 in self.spare

    def _settle_opponents(self, opposing: str) -> None:
        """Takes the opponents from the form, or else from a list that no `against` marks."""
        cursor, given = self.cursor, self.given
        pending = self.targets[0] if self.targets else Target(Basis.OPPONENT, feature=opposing)
        if given.opponents and self.mentions:
            raise cursor.error(Problem.TWO_TARGETS, self.mentions[0].first, stop=self.mentions[0].stop)
        if given.opponents:
            if pending.opponent or pending.basis is not Basis.OPPONENT:
                raise cursor.error(Problem.TWO_TARGETS, self.target_at.start, stop=self.target_at.stop)
            self.targets = tuple(replace(self._scored(pending), opponent=name) for name in given.opponents)
        elif not (pending.opponent or pending.number is not None or (self.numbers and not self.targets)):
            if self.mentions and self._is_opponent(self.mentions[-1]):
                names = lists.names_in(cursor, self.mentions.pop())
                self.targets = tuple(replace(pending, opponent=name) for name in names)
            elif self.targets:
                raise cursor.error(Problem.NO_OPPONENT, self.target_at.start, stop=self.target_at.stop)

    def _scored(self, target: Target) -> Target:
        """Gives a form's opponents the score that follows their feature in its box."""
        if not self.numbers or self.targets or target.number is not None:
            return target
        index = max(self.numbers)
        if not target.feature:
            raise self.cursor.error(Problem.TWO_NUMBERS, index, stop=index + 1)
        return replace(target, number=self.numbers[index])

    def _is_opponent(self, mention: Mention) -> bool:
        cursor, span = self.cursor, self.cursor.span(mention.first)
        if span.label is not Label.NAME or cursor.before(mention.first).has(C.FOR, C.OF):
            return False
        if not (self._kind is Kind.CLASH or self.targets or self._is_npc(mention)):
            return False
        is_subject = self._is_leading(mention) and not cursor.before(mention.first).has(C.WITH)
        return len(self.mentions) > 1 or not (is_subject and self._may_roll(mention))

    def _is_npc(self, mention: Mention) -> bool:
        people = self.cursor.roster.people
        return any(people[name].is_npc for index in mention.listed for name in self.cursor.span(index).names)

    def _may_roll(self, mention: Mention) -> bool:
        return lists.is_controlled(self.cursor, mention) and not (
            self.given.is_for_players and self._is_npc(mention)
        )

    def _is_leading(self, mention: Mention) -> bool:
        """Tells whether nothing but small words and whole asides stands before a list."""
        taken = (index for each in self.phrases for index in each[0] if index not in self.spare)
        earliest = min([*taken, *self.numbers, *self.target_at[:1], len(self.cursor.spans)])
        return mention.first < earliest and not self._is_beside_aside(mention.first, way=-1)

    def _is_beside_aside(self, index: int, way: int) -> bool:
        cursor = self.cursor
        while not cursor.is_parted(index + (way > 0)):
            index += way
            if index in self.spare or not cursor.span(index).has_any(SMALL | {C.AND}):
                return index in self.spare
        return False

    def _choose_actors(self) -> tuple[tuple[str, ...], bool]:
        """Gives those who roll, and whether one word for the party named them."""
        cursor, chosen = self.cursor, list[Mention]()
        named = [
            each
            for each in self.mentions
            if each.excepted or each.listed[1:] or not cursor.span(each.first).has(C.EVERYONE)
        ]
        for mention in named:
            is_inside = self._is_beside_aside(mention.first, -1)
            is_aside = is_inside or self._is_beside_aside(mention.stop - 1, 1)
            is_listed = self.given.is_for_players and chosen and chosen[-1].stop == mention.first
            is_noted = (
                (is_inside or self._is_npc(mention))
                if chosen
                else not self._rolls_in_aside(mention, is_inside)
            )
            if is_aside and is_noted:
                self.spare.update(range(mention.first, mention.stop))
            elif (chosen and not is_listed) or not (is_aside or self._is_placed_as_actor(mention)):
                raise cursor.error(Problem.WHO_ACTS, mention.first, stop=mention.stop)
            else:
                chosen.append(mention)
        has_everyone = len(named) < len(self.mentions) and self.scene.is_gm and not self.given.is_for_players
        last = self.mentions[-1] if chosen else None
        if last and last not in named and not (chosen[-1].listed[1:] and chosen[-1].stop == last.first):
            raise cursor.error(
                Problem.WHO_ACTS, chosen[0].first, stop=chosen[0].stop
            )  # a name, then everyone
        if self.excepted:
            listed = [name for each in chosen for name in lists.every_name_in(cursor, each)]
            is_party = self.given.is_for_players or has_everyone
            if kept := [
                name
                for name in listed or (cursor.roster.party if is_party else ())
                if name not in self.excepted
            ]:
                return lists.within_limit(kept), False
            raise RulesError(Problem.WHO_ACTS, self.excepted[0])
        if (has_everyone and not chosen) or (len(chosen) == 1 and lists.is_party(cursor, chosen[0])):
            return cursor.roster.party, True  # which has no limit, and may be empty
        return lists.within_limit(name for each in chosen for name in lists.names_in(cursor, each)), False

    def _rolls_in_aside(self, mention: Mention, is_inside: bool) -> bool:
        """Tells `Brand leaps, agi 25` from `agi 25 to dodge the ogre`."""
        span = self.cursor.span(mention.first)
        if self.cursor.before(mention.first).has(C.WITH):
            return False
        following = self.cursor.past(frozenset({C.ROLL, C.AUXILIARY, C.ARTICLE}), mention.stop)
        is_subject = self.cursor.span(following).label is Label.ENTRY and following not in self.spare
        if is_subject and span.form is not Form.LOOSE and not self.cursor.is_parted(mention.stop):
            return True
        if not self._may_roll(mention):
            is_anothers = not is_inside and not self._is_npc(mention) and span.form is Form.WHOLE
            return is_anothers and self.cursor.typed(mention.first, mention.first + 1)[0].isupper()
        if span.form is Form.LOOSE and (is_inside or len(span.names) > 1):
            return False
        is_own = (
            not self.scene.own or span.names == (self.scene.own,) or not (is_inside or self._is_npc(mention))
        )
        return self._is_leading(mention) or self.given.is_for_players or is_own

    def _is_placed_as_actor(self, mention: Mention) -> bool:
        if self._is_leading(mention) or self.cursor.before(mention.first).has(C.FOR, C.OF, C.BY):
            return True
        is_plain = self.cursor.span(mention.first).form is not Form.LOOSE
        is_opposed = self.cursor.before(mention.first).has(C.WITH, C.ON, C.FROM)
        has_own_bonus = (
            self.cursor.past(SMALL | {C.GETS}, mention.stop) in self.bonuses
        )  # agi 22, Brand at -2
        return (
            is_plain
            and not (is_opposed or has_own_bonus)
            and self._may_roll(mention)
            and self._kind is not Kind.CLASH
        )

    def _use_bare_target(self) -> tuple[int, int]:
        if not self.numbers:
            has_feature = bool(self.phrases or self.given.feature)
            raise RulesError(
                Problem.NO_TARGET, span=(len(self.cursor.text.body),) * 2 if has_feature else None
            )
        index, number = self.numbers.popitem()
        self.targets = (Target(Basis.CALLED, number),)
        return self.cursor.bounds(index, index + 1)

    def _call(self, names: tuple[str, ...], actors: tuple[str, ...]) -> Call:
        cursor, target = self.cursor, self.targets[0]
        scores = [] if self.given.opponents and not self.target_at else [*self.numbers]
        own_score = self.numbers[scores[0]] if scores else None
        names = names or tuple(filter(None, [self.given.feature]))
        if own_score is None and not names:
            if not (target.feature and target.number is None):
                raise RulesError(Problem.NO_FEATURE)
            names = (target.feature,)  # Mira against Brand in agility
        if not names and any(each.number is None and not each.feature for each in self.targets):
            raise RulesError(Problem.NO_TARGET)  # 19 vs Ogre, but on what?
        if scores and names[1:]:
            raise cursor.error(Problem.UNREAD, scores[0], stop=scores[0] + 1)
        bonus, opposing_bonus = self._bonus_of_each_side()
        return Call(
            kind=self._checked_kind(),
            target=target,
            features=names,
            own_score=own_score,
            bonus=bonus,
            opposing_bonus=opposing_bonus,
            die=self.die,
            actor=actors[0] if actors else "",
            note=cursor.text.note,
        )

    def _bonus_of_each_side(self) -> tuple[int, int]:
        """Gives each side's bonus.

        One after the target is the opponent's only if the roller has one before it, as in `str +2 vs Ogre
        +4`.
        """
        is_mirrored = (
            self.targets[0].basis is Basis.OPPONENT and min(self.bonuses, default=0) < self.target_at.start
        )
        theirs = self.bonuses.get(self.target_at.stop, 0) if is_mirrored else 0
        own = sum(self.bonuses.values()) - theirs
        theirs += self.opposing_bonus
        if abs(largest := max(own, theirs, key=abs)) > limits.NUMBER:
            raise RulesError(Problem.OUT_OF_RANGE, str(largest))
        return own, theirs

    def _checked_kind(self) -> Kind:
        cursor, has_opponent = self.cursor, self.targets[0].basis is Basis.OPPONENT
        kind = self._kind or (Kind.CLASH if has_opponent else Kind.TRIAL)
        if has_opponent and kind is Kind.TRIAL:
            word = (0, 0) if self.kind_at is None else cursor.bounds(self.kind_at, self.kind_at + 1)
            raise RulesError(Problem.OPPONENT_IN_TRIAL, fixes=[f"clash {replaced(cursor.text, word, '')}"])
        return kind
