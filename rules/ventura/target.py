"""Reads the part of a call that starts at `against`, `difficulty` or `opponent`.

target  = ("against" | "difficulty" | "opponent") number
        | ("against" | "opponent") (name [feature] | feature [name]) [number]
"""

from collections.abc import Mapping

from rules import limits
from rules.errors import Problem, RulesError
from rules.matching import is_slip_for
from rules.reader import Reader
from rules.ventura.call import Target
from rules.ventura.challenge import Basis
from rules.ventura.keywords import FILLERS, STOPS, TARGETS
from rules.words import Sort

_LONG_KEYWORDS = ("difficulty", "difficolta", "against", "versus", "opponent", "avversario")


def take_target(reader: Reader, names: Mapping[str, str]) -> Target:
    first = reader.at
    basis = TARGETS[reader.take().text]
    _skip_fillers(reader, names)
    if basis is Basis.CALLED and reader.peek().text in TARGETS and not reader.longest(names)[1]:
        basis = TARGETS[reader.take().text]  # against difficulty 21
        _skip_fillers(reader, names)
    if not reader.longest(names)[1] and _sees_number(reader):
        return Target(basis, _take_number(reader))
    if (reader.done or reader.sees_dice()) and reader.token(first - 1).sort is Sort.NUMBER:
        raise reader.error(
            Problem.NO_TARGET, first - 1, f"{reader.typed(first)} {reader.token(first - 1).text}"
        )
    if reader.done or reader.sees_dice():
        raise reader.error(Problem.NO_TARGET, first, f"{reader.typed(first)} 25")
    if basis is Basis.DIFFICULTY:
        raise reader.unread()
    return _take_opponent(reader, names)


def _skip_fillers(reader: Reader, names: Mapping[str, str]) -> None:
    while reader.peek().text in FILLERS and not reader.longest(names)[1]:
        if reader.sees_dice() or _is_constitution(reader):
            return
        reader.take()


def _is_constitution(reader: Reader) -> bool:
    """In `vs con 24` the word is a feature, while in `avversario con 24` it is Italian."""
    return (
        reader.peek().text == "con"
        and TARGETS.get(reader.peek(-1).text) in (None, Basis.CALLED)
        and (reader.peek(1).sort is not Sort.WORD)
    )


def _sees_number(reader: Reader) -> bool:
    return reader.sees_signed() or (reader.peek().sort is Sort.NUMBER and not reader.sees_dice())


def _take_number(reader: Reader) -> int:
    first, is_spaced_dash = reader.at, reader.peek().text == "-" and reader.gap(1)
    number = reader.signed()
    if is_spaced_dash:  # `difficulty - 21` may be punctuation
        raise reader.error(Problem.UNCLEAR_SIGN, first, str(-number), str(number))
    return number


def _take_opponent(reader: Reader, names: Mapping[str, str]) -> Target:
    """`Ogre`, `Guard perception`, `the perception of the Guard`, or `str 24`."""
    first = reader.at
    if opponent := reader.name(names):
        reader.refuse_numbered(first, names)
        _skip_fillers(reader, {})
    feature = _take_feature(reader, {} if opponent else names)
    if not opponent:
        if not feature:
            raise reader.unread()
        reader.refuse_numbered(first, names)
        _skip_fillers(reader, names)
        opponent = reader.name(names)
    if reader.peek().sort is Sort.NUMBER and not reader.sees_dice():
        refuse_misspelt_keyword(reader, first, reader.at)
        return Target(Basis.OPPONENT, reader.number(), feature, opponent)
    if not opponent:
        raise RulesError(Problem.UNKNOWN_NAME, feature)
    return Target(Basis.OPPONENT, None, feature, opponent)


def _take_feature(reader: Reader, names: Mapping[str, str]) -> str:
    """Take the opposing feature, which ends where the opponent's name starts."""
    first = reader.at
    if _is_constitution(reader):
        return reader.take().text
    reader.phrase(STOPS, FILLERS, {})
    stop, end, reader.at = reader.at, first, first
    while reader.at < stop and not reader.longest(names)[1]:
        if reader.take().text not in FILLERS:
            end = reader.at
    reader.at = end
    feature = reader.typed(first)
    if len(feature) > limits.NAME_LENGTH:
        raise reader.error(Problem.BAD_NAME, first)
    return feature


def refuse_misspelt_keyword(reader: Reader, first: int, stop: int) -> None:
    """In `climb dificulty 21` and `vs dificulty 21` the slip must not become part of a feature's name."""
    for index in range(first, stop):
        word = reader.token(index).text
        for keyword in _LONG_KEYWORDS if len(word) > 5 else ():
            if is_slip_for(word, keyword):
                raise reader.error(Problem.UNREAD, index, keyword, stop=index + 1)
