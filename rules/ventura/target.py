"""Reads the part of a call that starts at `against`, `difficulty` or `opponent`.

target  = ("against" | "difficulty" | "opponent") number
        | ("against" | "opponent") (feature number | feature list [number] | (list [feature] [number])...)
"""

from collections.abc import Sequence

from rules import limits
from rules.errors import Problem, RulesError
from rules.names import AND, Form, Names, Naming, within_limit
from rules.reader import Reader
from rules.reading.matching import is_slip_for, published_name, same_names
from rules.reading.tokens import ARTICLES, Sort, name_key, split_note, vocabulary
from rules.sheets.sheet import EMPTY_SHEET, Sheet, is_known
from rules.ventura.call import Target
from rules.ventura.challenge import Basis
from rules.ventura.keywords import FILLERS, FOR, STOPS, TARGETS

_WITH = vocabulary("with con")
_LONG_KEYWORDS = ("difficulty", "difficolta", "against", "versus", "opponent", "avversario")


class TargetReader:
    def __init__(self, reader: Reader, names: Names, sheet: Sheet = EMPTY_SHEET) -> None:
        self.reader = reader
        self.names = names
        self.sheet = sheet  # the roller's

    def take(self) -> tuple[Target, ...]:
        reader, first = self.reader, self.reader.at
        basis = TARGETS[reader.take().text]
        self._skip_fillers()
        if basis is Basis.CALLED and reader.peek().text in TARGETS and not self._opponent():
            basis = TARGETS[reader.take().text]  # against difficulty 21
            self._skip_fillers()
        if not self._opponent():
            if reader.sees_signed() or self._sees_number():
                return (Target(basis, self._take_number()),)
            if (reader.done or reader.sees_dice()) and reader.token(first - 1).sort is Sort.NUMBER:
                raise reader.error(
                    Problem.NO_TARGET, first - 1, f"{reader.typed(first)} {reader.token(first - 1).text}"
                )
            if reader.done or reader.sees_dice():
                raise reader.error(Problem.NO_TARGET, first)
        if basis is Basis.DIFFICULTY:
            raise reader.unread()
        return self._take_opponents()

    def _take_opponents(self) -> tuple[Target, ...]:
        """`Ogre and Guard`, `Guard perception`, `the perception of the Guards`, or `str 24`."""
        reader, first = self.reader, self.reader.at
        leading = "" if self._opponent() else self._take_feature(())
        if leading:
            reader.refuse_numbered(first, self.names.by_key)
            self._skip_fillers()
        naming = self._opponent()
        if not naming:
            if not leading:
                raise reader.unread()
            if not self._sees_number():
                raise RulesError(Problem.UNKNOWN_NAME, leading)
            return (Target(Basis.OPPONENT, self._take_score(first), leading),)
        targets: dict[str, Target] = {}
        while naming:
            listed = self.names.take_list(
                reader, naming, self._is_feature, False, lambda naming: bool(leading)
            )
            after = reader.at
            self._skip_fillers()
            feature = leading or self._take_feature(listed)
            if feature and not leading:
                self._refuse_copy(after, feature, listed)
            number = self._take_score(after) if self._sees_number() else None
            targets |= {name: Target(Basis.OPPONENT, number, feature, name) for name in listed}
            naming = (
                None
                if reader.peek(-1).text in FILLERS
                else self.names.next_in_list(reader, listed, self._is_feature, True)
            )
        return tuple(targets[name] for name in within_limit(targets))

    def _opponent(self) -> Naming | None:
        """The opponent at the cursor. Less than a whole name gives way to a feature and its score."""
        reader, naming = self.reader, self.names.at(self.reader)
        if naming is None or naming.form is Form.WHOLE:
            return naming
        word, after = reader.peek().text, reader.peek(naming.length)
        if is_known(word) or same_names(word, self.sheet):
            return None
        if naming.form is not Form.BEGINNING:
            is_scored = after.sort is Sort.NUMBER and reader.peek(naming.length - 1).sort is Sort.WORD
            return None if is_scored and not naming.has_copy(after.text) else naming
        if word in FILLERS or word in STOPS:
            return None
        if after.text in AND or "," in reader.gap(naming.length) or is_known(after.text):
            return naming
        start = reader.at
        reader.at += naming.length
        while reader.peek().sort is Sort.WORD and not (
            reader.peek().text in STOPS or reader.sees_dice() or self._whole_name()
        ):
            reader.take()
        is_feature = self._sees_number() or (self._whole_name() and reader.peek(-1).text not in FOR)
        reader.at = start
        return None if is_feature else naming

    def _whole_name(self) -> bool:
        return bool(self.reader.longest(self.names.by_key)[1])

    def _is_feature(self, naming: Naming, listed: Sequence[str]) -> bool:
        """In `Ogre guard` the second word is a feature, and in `Ogre, guard` it is if the ogre has it."""
        reader = self.reader
        if naming.form is Form.GROUP or reader.peek(naming.length - 1).sort is Sort.NUMBER:
            return False
        typed = reader.typed(reader.at, reader.at + naming.length)
        is_marked = "," in reader.gap() or reader.peek(-1).text in AND | FOR | _WITH
        return not is_marked or is_known(typed) or self.names.is_feature(typed, listed)

    def _take_feature(self, listed: Sequence[str]) -> str:
        """Take the opposing feature, which ends where an opponent's name starts."""
        reader, first = self.reader, self.reader.at
        if self._sees_short_feature():
            return reader.take().text
        if listed and reader.accept(AND):
            reader.skip(ARTICLES)
            unknown = reader.at
            reader.phrase(STOPS, FILLERS, {})
            raise (
                reader.error(Problem.UNKNOWN_NAME, unknown, stop=reader.at + self._sees_number())
                if reader.at > unknown
                else reader.unread()
            )
        reader.phrase(STOPS, FILLERS, {})
        stop, end, reader.at = reader.at, first, first
        while reader.at < stop and not self._ends_feature(first, listed):
            if reader.take().text not in FILLERS | AND:
                end = reader.at
            if len(reader.typed(first, end)) > limits.NAME_LENGTH:
                raise reader.error(Problem.BAD_NAME, first, stop=stop)
        reader.at = end
        return reader.typed(first)

    def _ends_feature(self, first: int, listed: Sequence[str]) -> bool:
        reader, naming = self.reader, self._opponent()
        if naming is None:
            return False
        if listed:
            typed = reader.typed(first, reader.at + naming.length)
            return not (self._is_feature(naming, listed) or self.names.is_feature(typed, listed))
        return naming.form is not Form.BEGINNING or reader.peek(-1).text in FILLERS

    def _refuse_copy(self, first: int, feature: str, listed: Sequence[str]) -> None:
        """In `Sentry 1, sen 2` the number is a sentry's, even if that one cannot be named so."""
        word = name_key(feature).rpartition(" ")[2]
        is_feature = same_names(feature, self.sheet) or self.names.is_feature(feature, listed)
        if self._sees_number() and word in self.names.by_key and not is_feature:
            raise RulesError(Problem.NAME_IN_FEATURE, self.names.by_key[word])
        if (
            self._sees_number()
            and any(name[-1].isdecimal() and name_key(name).startswith(word) for name in listed)
            and not is_known(word)
        ):
            raise self.reader.error(Problem.UNKNOWN_NAME, first, stop=self.reader.at + 1)

    def _skip_fillers(self) -> None:
        reader = self.reader
        while reader.peek().text in FILLERS and not (
            reader.sees_dice() or self._opponent() or self._sees_short_feature()
        ):
            reader.take()

    def _sees_short_feature(self) -> bool:
        """In `vs con 24` the word is a feature, while in `avversario con 24` it is Italian."""
        reader, word = self.reader, self.reader.peek().text
        is_short = word == "con" or (
            word == "for" and any(published_name(name) == "FOrza" for name in self.sheet)
        )
        return (
            is_short
            and TARGETS.get(reader.peek(-1).text) in (None, Basis.CALLED)
            and reader.peek(1).sort is not Sort.WORD
        )

    def _sees_number(self) -> bool:
        return self.reader.peek().sort is Sort.NUMBER and not self.reader.sees_dice()

    def _take_score(self, first: int) -> int:
        refuse_misspelt_keyword(self.reader, first, self.reader.at)
        return self.reader.number()

    def _take_number(self) -> int:
        reader = self.reader
        first, is_spaced_dash = reader.at, reader.peek().text == "-" and reader.gap(1)
        number = reader.signed()
        if is_spaced_dash:  # `difficulty - 21` may be punctuation
            raise reader.error(Problem.UNCLEAR_SIGN, first, str(-number), str(number))
        return number


def refuse_misspelt_keyword(reader: Reader, first: int, stop: int) -> None:
    """In `climb dificulty 21` and `vs dificulty 21` the slip must not become part of a feature's name."""
    for index in range(first, stop):
        word = reader.token(index).text
        for keyword in _LONG_KEYWORDS if len(word) > 5 else ():
            if is_slip_for(word, keyword):
                raise reader.error(Problem.UNREAD, index, keyword, stop=index + 1)


def parse_target(text: str) -> tuple[Basis, int]:
    """Read a target with its number alone: `against 22`, `difficulty 22` or `opponent 22`."""
    reader = Reader(*split_note(text))
    reader.skip(FILLERS)
    if reader.peek().text not in TARGETS:
        raise RulesError(
            Problem.UNREAD if text else Problem.NO_TARGET, text, fixes=[f"against {text}"] * text.isdecimal()
        )
    target = TargetReader(reader, Names()).take()[0]
    if not reader.done or target.number is None:
        raise reader.unread()
    return target.basis, target.number
