"""Reads a call such as `Trial on AGIlity against 25`. Every word is either understood or refused.

call    = [list] part... ["for" list] ["#" note]        parts come in any order, among filler words
part    = kind | feature (("or" | "/") feature)... | number | target | bonus | die
kind    = "trial" | "clash"
bonus   = ("+" | "-" | "bonus" | "malus") number
number  = the own score before a target, and otherwise the called number
"""

import re
from collections.abc import Iterable

from rules import limits
from rules.asides import SEVERAL_TIMES, moved_to_note
from rules.errors import Problem, RulesError
from rules.names import AND, PARTY, Names
from rules.reader import Reader, parse_checking_fixes
from rules.reading.matching import leading_capitals, same_names
from rules.reading.tokens import ARTICLES, Sort, name_key, split_note
from rules.sheets.sheet import EMPTY_SHEET, Sheet, is_known
from rules.ventura.actors import ActorReader
from rules.ventura.bonus import take_bonus
from rules.ventura.call import Call, Line, Target
from rules.ventura.challenge import Basis, Kind
from rules.ventura.die import check_die
from rules.ventura.keywords import (
    ARITHMETIC,
    BONUSES,
    FILLERS,
    FOR,
    KINDS,
    OF,
    OR,
    SIGNS,
    STOPS,
    TARGETS,
)
from rules.ventura.target import TargetReader, refuse_misspelt_keyword


def parse_call(
    text: str, kind: Kind | None = None, *, sheet: Sheet = EMPTY_SHEET, names: Iterable[str] = ()
) -> Call:
    """Read a call, or raise `RulesError`.

    `kind` applies unless the text names its own; without either, an opponent makes it a clash.
    `names` are the characters that the text may mention. `sheet` lets a feature's name hold a keyword.
    """
    line = parse_line(text, kind, sheet=sheet, names=names)
    if several := line.actors[1:] or tuple(target.opponent for target in line.targets[1:]):
        raise RulesError(Problem.TWO_TARGETS, several[0])
    return line.call


def parse_line(
    text: str, kind: Kind | None = None, *, sheet: Sheet = EMPTY_SHEET, names: Iterable[str] = ()
) -> Line:
    """As `parse_call`, for a text that may list several actors or opponents."""
    known = Names.of(names)
    return parse_checking_fixes(
        lambda text: _Parser(Reader(*split_note(text)), sheet, known).line(kind), text
    )


class _Parser:
    def __init__(self, reader: Reader, sheet: Sheet, names: Names) -> None:
        self.reader = reader
        self.names = names
        self.sheet = sheet
        self.actor_reader = ActorReader(reader, names, sheet)
        self.known = self.actor_reader.known
        self.kind: Kind | None = None
        self.actors: tuple[str, ...] = ()
        self.features: list[str] = []
        self.features_end: int | None = None
        self.fillers: list[str] = []
        self.numbers: list[tuple[int, int]] = []  # bare numbers, each with its token's index
        self.targets: tuple[Target, ...] = ()
        self.bonus = 0
        self.die: int | None = None

    def line(self, default_kind: Kind | None) -> Line:
        self._refuse_repeats()
        self.actor_reader.refuse_misspelt()
        while not self.reader.done:
            self._step()
        self.features = self.features or self._filler_as_feature()
        targets = self.targets or (self._bare_target(),)
        own_score = self.numbers[0][0] if self.numbers else None
        if own_score is None and not self.features:
            raise RulesError(Problem.NO_FEATURE)
        if not self.features and any(each.number is None and not each.feature for each in targets):
            raise RulesError(Problem.NO_TARGET)  # 19 vs Ogre, but on what?
        if own_score is not None and len(self.features) > 1:
            raise self.reader.error(Problem.UNREAD, self.numbers[0][1], stop=self.numbers[0][1] + 1)
        if abs(self.bonus) > limits.NUMBER:
            raise RulesError(Problem.OUT_OF_RANGE, str(self.bonus))
        call = Call(
            kind=self._kind(default_kind, targets[0]),
            target=targets[0],
            features=tuple(self.features),
            own_score=own_score,
            bonus=self.bonus,
            die=self.die,
            actor=self.actors[0] if self.actors else "",
            note=self.reader.note,
        )
        return Line(call, self.actors, targets, self.actor_reader.is_party)

    def _refuse_repeats(self) -> None:
        repeats = SEVERAL_TIMES.search(self.reader.text)
        if repeats and not any(name_key(repeats[0]) in key for key in (*self.known, *self.names.by_key)):
            raise RulesError(Problem.ROLLED_ONCE, repeats[0])

    def _step(self) -> None:
        reader = self.reader
        token = reader.peek()
        if self._take_actors() or (not self.features and self._take_known_feature()):
            return
        if reader.sees_dice():
            self._take_die()
        elif token.sort is Sort.NUMBER:
            self._take_bare_number()
        elif reader.sees_signed() or token.text in BONUSES:
            self.bonus += take_bonus(reader, bool(self.targets or self.numbers), self._noting)
        elif token.text in TARGETS:
            self._take_target()
        elif token.text in KINDS:
            self._take_kind()
        elif token.text in SIGNS and reader.peek(1).sort is Sort.NUMBER:
            signed = SIGNS[token.text] + reader.peek(1).text
            fixes = [] if self.targets else [signed]  # `difficulty 11 plus 2` may raise the difficulty
            raise reader.error(Problem.UNREAD, reader.at, *fixes, stop=reader.at + 2)
        elif self._sees_filler():
            self.fillers.append(reader.take().text)
        elif token.text in OR | {"/"} and reader.at == self.features_end and reader.peek(1).sort is Sort.WORD:
            reader.take()
            self._take_feature()
        elif token.text in OR and (self.targets or self.numbers):
            raise self._either()
        elif self.features or (self.targets and self.numbers) or token.text in ARITHMETIC | AND:
            refuse_misspelt_keyword(reader, reader.at, reader.at + 1)
            raise self._unread()
        else:
            self._take_feature()

    def _sees_filler(self) -> bool:
        reader = self.reader
        word, following = reader.peek().text, reader.peek(1)
        if not self.features and self._is_short(word):
            return False
        if word == "-":  # punctuation, except in -d6
            return bool(reader.gap(1)) or following.text != "d"
        if word == "in":
            return following.sort is Sort.WORD and following.text not in STOPS | FILLERS
        is_for = word in FOR and (bool(self.features) or not self.actors) and self._sees_whom(reader.at + 1)
        is_please = word == "favore" and reader.peek(-1).text == "per"
        return word in FILLERS or is_for or is_please or (word in (">", "/") and reader.at == 0)

    def _sees_whom(self, index: int) -> bool:
        """What may follow `for`: a name, the party or everyone. Or the `favore` of `per favore`."""
        reader = self.reader
        if reader.longest(self.names.by_key, index)[1]:
            return True
        word = reader.token(index + (reader.token(index).text in ARTICLES)).text
        return word in ("tutti", "favore") or (word in PARTY and self.names.party() is not None)

    def _unread(self) -> RulesError:
        fixes, error = self._noting(self.reader.at), self.reader.unread()
        error.fixes = tuple(fixes)
        return error

    def _noting(self, first: int) -> list[str]:
        return moved_to_note(self.reader, first, STOPS, FILLERS, self._has_role)

    def _has_role(self, index: int) -> bool:
        reader, word = self.reader, self.reader.token(index).text
        is_feature = word not in FILLERS | {"in"} and (is_known(word) or same_names(word, self.sheet))
        return bool(is_feature or word in KINDS or reader.longest(self.names.by_key, index)[1])

    def _either(self) -> RulesError:
        """`agi vs 35 or dodge vs 25` is two calls, if each half is one."""
        reader = self.reader
        halves = reader.typed(0), reader.typed(reader.at + 1, len(reader.tokens))
        try:
            first, second = (_Parser(Reader(half), self.sheet, self.names).line(None) for half in halves)
        except RulesError:
            return reader.unread()
        prefix = [Kind.CLASH] if self.kind is Kind.CLASH and second.call.kind is not Kind.CLASH else []
        if first.actors != second.actors:
            return reader.unread()
        return RulesError(
            Problem.SEVERAL_CALLS, fixes=reader.with_note(halves[0], " ".join([*prefix, halves[1]]))
        )

    def _take_actors(self) -> bool:
        is_leading = not (self.features or self.numbers or self.targets)
        before, earlier = self.reader.peek(-1).text, self.reader.peek(-2).text
        is_for = (
            before in FOR
            or (before in ARTICLES and earlier in FOR)
            or (before in OF and self.reader.at - 1 == self.features_end)
        )
        if self.actors or self.actor_reader.is_party or not (is_leading or is_for):
            return False
        self.actors = self.actor_reader.take(is_leading)
        return bool(self.actors) or self.actor_reader.is_party

    def _take_known_feature(self) -> bool:
        """A whole name on the sheet wins over the keywords in it, as in `Trial by Fire`."""
        if self.reader.longest(self.known)[1] < 2 or (self.targets and self.numbers):
            return False
        self._take_feature()
        return True

    def _take_feature(self) -> None:
        reader = self.reader
        while reader.peek().text in FILLERS and not (
            reader.longest(self.known)[1] or self._is_short(reader.peek().text)
        ):
            reader.take()
        first = reader.at
        if self._is_short(reader.peek().text) and not reader.longest(self.known)[1]:
            feature = reader.typed(first, first + 1)
            reader.take()
        elif not (feature := reader.phrase(STOPS, FILLERS, self.known)):
            raise reader.unread()
        elif name_key(feature) not in self.known:
            refuse_misspelt_keyword(reader, first, reader.at)
            feature = self._without_names(first)
        if len(feature) > limits.NAME_LENGTH:
            raise reader.error(Problem.BAD_NAME, first)
        if reader.peek(1).sort is Sort.WORD and reader.peek(1).text not in STOPS | FILLERS:
            reader.refuse_numbered(first, self.names.by_key)
        self.features.append(feature)
        self.features_end = reader.at

    def _without_names(self, first: int) -> str:
        """The feature that was just passed, cut before `for Mira`. No other name or sentence may be in it."""
        reader, stop = self.reader, self.reader.at
        for index in range(first, stop):
            word, is_name = reader.token(index).text, reader.longest(self.names.by_key, index)[1]
            is_whose = (
                word in OF
                and not (self.actors or self.targets)
                and reader.longest(self.names.by_key, index + 1)[1]
            )
            is_cut = index > first and (is_whose or (word in FOR and self._sees_whom(index + 1)))
            if is_cut and not self.actor_reader.is_feature(reader.typed(first)):
                reader.at = index
                break
            is_sentence = index > first and re.search("[?!]", reader.gap(index - stop))
            if (is_name or is_sentence) and not self.actor_reader.is_feature(reader.typed(first)):
                if is_sentence:
                    has_role = any(map(self._has_role, range(first, index))) or self.numbers or self.targets
                    error = reader.error(Problem.UNREAD, first, stop=index)
                    error.fixes = () if has_role else (reader.noted(0 if not self.actors else first, index),)
                    raise error
                raise reader.error(Problem.NAME_IN_FEATURE, index, stop=index + is_name)
        return reader.typed(first)

    def _is_short(self, word: str) -> bool:
        """Whether a filler word is the short form of a feature, as `for` is of FORza."""
        following = self.reader.peek(1)
        if (
            word not in FILLERS
            or len(word) < 3
            or (following.sort is Sort.WORD and following.text not in STOPS)
        ):
            return False
        return any(
            leading_capitals(name) == word or (word == "for" and name_key(name) == "forza")
            for name in self.sheet
        )

    def _filler_as_feature(self) -> list[str]:
        """`con 25` is a call on CONstitution, although `con` is usually the Italian for `with`."""
        if self.targets and self.numbers:
            return []
        return [
            word
            for word in self.fillers
            if word == "con"
            or same_names(word, self.sheet)
            or (word == "for" and self.names.is_feature(word))
        ][-1:]

    def _take_die(self) -> None:
        first = self.reader.at
        count, sides = self.reader.dice()
        if self.die:
            raise self.reader.error(Problem.REPEATED, first)
        try:
            self.die = check_die(sides if count == 1 else 0)
        except RulesError:
            raise self.reader.error(Problem.BAD_DIE, first) from None

    def _take_bare_number(self) -> None:
        reader, first = self.reader, self.reader.at
        number = reader.number()
        if not (self.targets or self.numbers):
            self.numbers.append((number, first))
            return
        # Only a number that stands alone after another has a likely role. In `for 2 rounds` it is an aside.
        is_alone = reader.token(first - 1).sort is Sort.NUMBER and (
            reader.peek().sort is not Sort.WORD or reader.sees_dice()
        )
        likely = f"+{number}" if self.targets or number < min(self.numbers[0][0], 10) else f"vs {number}"
        error = reader.error(Problem.TWO_NUMBERS, first, *[likely] * is_alone)
        error.fixes = error.fixes or tuple(self._noting(first))
        raise error

    def _take_target(self) -> None:
        first = self.reader.at
        targets = TargetReader(self.reader, self.names, self.sheet).take()
        if self.targets:
            raise self.reader.error(Problem.TWO_TARGETS, first)
        self.targets = targets

    def _take_kind(self) -> None:
        kind = KINDS[self.reader.take().text]
        if self.kind not in (None, kind):
            raise self.reader.error(Problem.REPEATED, self.reader.at - 1)
        self.kind = kind

    def _bare_target(self) -> Target:
        if not self.numbers:
            raise RulesError(Problem.NO_TARGET)
        return Target(Basis.CALLED, self.numbers.pop()[0])

    def _kind(self, default: Kind | None, target: Target) -> Kind:
        has_opponent = target.basis is Basis.OPPONENT
        kind = self.kind or default or (Kind.CLASH if has_opponent else Kind.TRIAL)
        if has_opponent and kind is Kind.TRIAL:
            words = [word for word in self.reader.text.split() if word.lower() not in KINDS]
            raise RulesError(
                Problem.OPPONENT_IN_TRIAL, fixes=self.reader.with_note(" ".join(["clash", *words]))
            )
        return kind
