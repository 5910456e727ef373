"""Reads a call such as `Trial on AGIlity against 25`. Every word is either understood or refused.

call    = [actor] part... ["#" note]        parts come in any order, among filler words
part    = kind | feature ("or" feature)... | number | target | bonus | die
kind    = "trial" | "clash"
bonus   = ("+" | "-" | "bonus" | "malus") number
number  = the own score before a target, and otherwise the called number
"""

from collections.abc import Iterable

from rules import limits
from rules.errors import Problem, RulesError
from rules.matching import same_names
from rules.reader import Reader, by_key, parse_checking_fixes
from rules.sheet import EMPTY_SHEET, Sheet
from rules.ventura.call import Call, Target
from rules.ventura.challenge import Basis, Kind
from rules.ventura.die import DEFAULT_DIE, check_die
from rules.ventura.keywords import ARITHMETIC, BONUSES, CONNECTIVES, FILLERS, KINDS, OR, SIGNS, STOPS, TARGETS
from rules.ventura.target import refuse_misspelt_keyword, take_target
from rules.words import Sort, name_key, split_note, whole_number


def parse_call(
    text: str, kind: Kind | None = None, *, sheet: Sheet = EMPTY_SHEET, names: Iterable[str] = ()
) -> Call:
    """Read a call, or raise `RulesError`.

    `kind` applies unless the text names its own; without either, an opponent makes it a clash.
    `names` are the characters that the text may mention. `sheet` lets a feature's name hold a keyword.
    """
    known = by_key(names)
    return parse_checking_fixes(
        lambda text: _Parser(Reader(*split_note(text)), sheet, known).call(kind), text
    )


class _Parser:
    def __init__(self, reader: Reader, sheet: Sheet, names: dict[str, str]) -> None:
        self.reader = reader
        self.names = names
        self.known = by_key(sheet)
        self.kind: Kind | None = None
        self.actor = ""
        self.features: list[str] = []
        self.features_end: int | None = None
        self.fillers: list[str] = []
        self.numbers: list[tuple[int, int]] = []  # bare numbers, each with its token's index
        self.target: Target | None = None
        self.bonus = 0
        self.die: int | None = None

    def call(self, default_kind: Kind | None) -> Call:
        while not self.reader.done:
            self._step()
        self.features = self.features or self._filler_as_feature()
        target = self.target or self._bare_target()
        own_score = self.numbers[0][0] if self.numbers else None
        if own_score is None and not self.features:
            fixes = [] if self.actor else self.reader.with_note(f"agi {self.reader.text}")
            raise RulesError(Problem.NO_FEATURE, fixes=fixes)
        if target.number is None and not (target.feature or self.features):  # 19 vs Ogre, but on what?
            raise RulesError(Problem.NO_TARGET, fixes=self.reader.with_note(f"{self.reader.text} str"))
        if own_score is not None and len(self.features) > 1:
            raise self.reader.error(Problem.UNREAD, self.numbers[0][1], "", stop=self.numbers[0][1] + 1)
        if abs(self.bonus) > limits.NUMBER:
            raise RulesError(Problem.OUT_OF_RANGE, str(self.bonus))
        return Call(
            kind=self._kind(default_kind, target),
            target=target,
            features=tuple(self.features),
            own_score=own_score,
            bonus=self.bonus,
            die=self.die,
            actor=self.actor,
            note=self.reader.note,
        )

    def _step(self) -> None:
        reader = self.reader
        token = reader.peek()
        if not self.features and (self._take_actor() or self._take_known_feature()):
            return
        if reader.sees_dice():
            self._take_die()
        elif token.sort is Sort.NUMBER:
            self._take_bare_number()
        elif reader.sees_signed() or token.text in BONUSES:
            self._take_bonus()
        elif token.text in TARGETS:
            self._take_target()
        elif token.text in KINDS:
            self._take_kind()
        elif token.text in SIGNS and reader.peek(1).sort is Sort.NUMBER:
            signed = SIGNS[token.text] + reader.peek(1).text
            raise reader.error(Problem.UNREAD, reader.at, signed, stop=reader.at + 2)
        elif self._sees_filler():
            self.fillers.append(reader.take().text)
        elif token.text in OR and reader.at == self.features_end and reader.peek(1).sort is Sort.WORD:
            reader.take()
            self._take_feature()
        elif self.features or (self.target and self.numbers) or token.text in ARITHMETIC | {"and", "e", "&"}:
            refuse_misspelt_keyword(reader, reader.at, reader.at + 1)
            raise reader.unread()
        else:
            self._take_feature()

    def _sees_filler(self) -> bool:
        reader = self.reader
        word, following = reader.peek().text, reader.peek(1)
        if word == "-":  # punctuation, except in -d6
            return bool(reader.gap(1)) or following.text != "d"
        if word == "in":
            return following.sort is Sort.WORD and following.text not in STOPS | FILLERS
        return word in FILLERS or (word in (">", "/") and reader.at == 0)

    def _take_actor(self) -> bool:
        """A leading name says who acts, unless it is the feature: a character may be called Luck."""
        reader = self.reader
        length = reader.longest(self.names)[1]
        if self.actor or self.numbers or self.target or length <= reader.longest(self.known)[1]:
            return False
        after = reader.peek(length)
        gives_score = after.sort is Sort.NUMBER and reader.peek(length + 1).text in TARGETS
        is_numbered = reader.peek(length - 1).sort is Sort.NUMBER
        if (
            is_numbered
            or gives_score
            or (after.sort is Sort.WORD and after.text not in TARGETS and after.text not in OR)
        ):
            self.actor = reader.name(self.names)
        return bool(self.actor)

    def _take_known_feature(self) -> bool:
        """A whole name on the sheet wins over the keywords in it, as in `Trial by Fire`."""
        if self.reader.longest(self.known)[1] < 2 or (self.target and self.numbers):
            return False
        self._take_feature()
        return True

    def _take_feature(self) -> None:
        reader = self.reader
        while reader.peek().text in FILLERS and not reader.longest(self.known)[1]:
            reader.take()
        first = reader.at
        if not (feature := reader.phrase(STOPS, FILLERS, self.known)):
            raise reader.unread()
        if name_key(feature) not in self.known:
            refuse_misspelt_keyword(reader, first, reader.at)
        if len(feature) > limits.NAME_LENGTH:
            raise reader.error(Problem.BAD_NAME, first)
        if self.names and reader.peek(1).sort is Sort.WORD and reader.peek(1).text not in STOPS | FILLERS:
            reader.refuse_numbered(first, self.names)
        self.features.append(feature)
        self.features_end = reader.at

    def _filler_as_feature(self) -> list[str]:
        """`con 25` is a call on CONstitution, although `con` is usually the Italian for `with`."""
        if self.target and self.numbers:
            return []
        return [word for word in self.fillers if word == "con" or same_names(word, self.known.values())][-1:]

    def _take_die(self) -> None:
        first = self.reader.at
        count, sides = self.reader.dice()
        if self.die:
            raise self.reader.error(Problem.REPEATED, first, "")
        try:
            self.die = check_die(sides if count == 1 else 0)
        except RulesError:
            is_odd = count == 1 and limits.SMALLEST_DIE < sides < limits.LARGEST_DIE
            nearest = (sides - 1, sides + 1) if is_odd else (DEFAULT_DIE,)
            raise self.reader.error(Problem.BAD_DIE, first, *(f"d{die}" for die in nearest)) from None

    def _take_bare_number(self) -> None:
        reader, first = self.reader, self.reader.at
        number = reader.number()
        if self.target:
            raise reader.error(Problem.TWO_NUMBERS, first, f"+{number}", "")
        if self.numbers:
            earlier, start = self.numbers[0]
            error = reader.error(Problem.TWO_NUMBERS, first, f"vs {number}", f"+{number}")
            if start == first - 1 and max(earlier, number) < 10:  # a stray space in 25
                error.fixes = reader.error(error.problem, start, f"{earlier}{number}").fixes + error.fixes
            raise error
        self.numbers.append((number, first))

    def _take_bonus(self) -> None:
        """`+2`, `bonus 2`, `malus of 2` or `-2 penalty`. The word and the sign must agree."""
        reader, first = self.reader, self.reader.at
        word = BONUSES.get(reader.peek().text, 0)
        if word:
            reader.take()
            reader.skip(FILLERS)
            if not reader.sees_signed() and reader.peek().sort is not Sort.NUMBER:
                raise reader.error(Problem.UNREAD, first, "+2" if word > 0 else "-2")
        bonus = self._take_signed() if reader.sees_signed() else word * reader.number()
        if not word and reader.peek().text in BONUSES and reader.peek(1).sort not in (Sort.NUMBER, Sort.SIGN):
            word = BONUSES[reader.take().text]
        if word * bonus < 0:
            raise reader.error(Problem.UNCLEAR_SIGN, first, f"+{abs(bonus)}", f"-{abs(bonus)}")
        self.bonus += bonus

    def _take_signed(self) -> int:
        """A signed number, unless its dash may mark a range or a pause."""
        reader, first = self.reader, self.reader.at
        before = reader.peek(-1)
        is_joined = before.sort is Sort.NUMBER and not (reader.gap() or reader.gap(1))
        is_pause = reader.peek().text == "-" and reader.gap(1)
        number = reader.signed()
        if is_joined and -number > whole_number(before.text):  # 20-25
            raise reader.error(Problem.UNCLEAR_SIGN, first, "")
        if is_pause and reader.done and not (self.target or self.numbers):  # agi - 25
            raise reader.error(Problem.UNCLEAR_SIGN, first, str(-number))
        following = reader.peek()
        if is_pause and following.sort is Sort.WORD and following.text not in STOPS | FILLERS | CONNECTIVES:
            raise reader.error(Problem.UNCLEAR_SIGN, first, "", stop=len(reader.tokens))  # 25 - 3 orcs come
        return number

    def _take_target(self) -> None:
        first = self.reader.at
        target = take_target(self.reader, self.names)
        if self.target:
            raise self.reader.error(Problem.TWO_TARGETS, first, "")
        self.target = target

    def _take_kind(self) -> None:
        kind = KINDS[self.reader.take().text]
        if self.kind not in (None, kind):
            raise self.reader.error(Problem.REPEATED, self.reader.at - 1, "")
        self.kind = kind

    def _bare_target(self) -> Target:
        if not self.numbers:
            fixes = self.reader.with_note(f"{self.reader.text} vs 25") if self.features else []
            raise RulesError(Problem.NO_TARGET, fixes=fixes)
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


def parse_target(text: str) -> tuple[Basis, int]:
    """Read a target with its number alone: `against 22`, `difficulty 22` or `opponent 22`."""
    reader = Reader(*split_note(text))
    reader.skip(FILLERS)
    if reader.peek().text not in TARGETS:
        raise RulesError(
            Problem.UNREAD if text else Problem.NO_TARGET, text, fixes=[f"against {text}"] * text.isdecimal()
        )
    target = take_target(reader, {})
    if not reader.done or target.number is None:
        raise reader.unread()
    return target.basis, target.number
