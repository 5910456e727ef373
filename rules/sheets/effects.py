"""Reads an effect such as `blessed, VOlontà +8, 3 rolls`.

effect  = name ([","] part)...
part    = [feature] ("+" | "-") number [feature] | ["for"] number ("rounds" | "rolls")
"""

from collections.abc import Callable
from dataclasses import dataclass

from rules.errors import Problem, RulesError
from rules.reader import Reader
from rules.reading.tokens import ARTICLES, Sort, name_key, parse_name, split_note, vocabulary

_UNITS = {
    **dict.fromkeys(vocabulary("round rounds turn turns giro giri turno turni"), "rounds"),
    **dict.fromkeys(vocabulary("roll rolls trial trials tiro tiri prova prove"), "rolls"),
}
_SPELT = {
    word: count
    for count, words in enumerate(("one un una", "two due", "three tre"), 1)
    for word in words.split()
}
_FOR = vocabulary("for per")
_TO = ARTICLES | vocabulary("to on in su sul sulla sullo sull")
_EVERYTHING = ("all", "all rolls", "everything", "tutto", "tutti i tiri")


@dataclass(frozen=True, slots=True)
class TypedEffect:
    name: str
    bonus: int = 0
    feature: str = ""
    rounds: int | None = None
    rolls: int | None = None


def parse_effect(text: str, is_feature: Callable[[str], bool]) -> TypedEffect:
    """`is_feature` tells where the name ends in `blessed VO +8`."""
    reader = Reader(*split_note(text))
    if reader.note:
        raise RulesError(Problem.UNREAD, f"# {reader.note}")
    name, feature, numbers = _take_words(reader), "", dict[str, int]()
    if reader.sees_signed() and not _is_parted(reader):
        name, feature = _split_feature(name, is_feature)
    while not reader.done:
        first = reader.at
        if _sees_duration(reader):
            reader.accept(_FOR)
            number = _SPELT[reader.take().text] if reader.peek().text in _SPELT else reader.number()
            kind = _UNITS[reader.take().text]
        else:
            before = _take_words(reader)
            if not reader.sees_signed() or (before and _is_parted(reader)):
                raise reader.error(Problem.UNREAD, first, stop=max(reader.at, first + 1))
            number, kind = reader.signed(), "bonus"
            feature = before or feature or _take_feature_after(reader)
        if kind in numbers or not number:
            raise reader.error(Problem.REPEATED if number else Problem.UNREAD, first)
        numbers[kind] = number
    feature = "" if name_key(feature) in _EVERYTHING else feature
    if not (name or feature):
        raise RulesError(Problem.UNFINISHED, reader.text)
    return TypedEffect(
        parse_name(name or feature),
        numbers.get("bonus", 0),
        feature and parse_name(feature),
        numbers.get("rounds"),
        numbers.get("rolls"),
    )


def _is_parted(reader: Reader) -> bool:
    return any(mark in reader.gap() for mark in ",;")


def _sees_duration(reader: Reader) -> bool:
    ahead = int(reader.peek().text in _FOR)
    is_number = reader.peek(ahead).sort is Sort.NUMBER or (
        reader.at > 0 and reader.peek(ahead).text in _SPELT
    )
    return is_number and reader.peek(ahead + 1).text in _UNITS


def _take_words(reader: Reader) -> str:
    first = reader.at
    while not (reader.done or reader.sees_signed() or _sees_duration(reader)) and (
        reader.at == first or not _is_parted(reader)
    ):
        reader.take()
    return reader.typed(first)


def _take_feature_after(reader: Reader) -> str:
    """`+2 to agi`"""
    if _is_parted(reader):
        return ""
    while reader.peek().text in _TO and reader.peek(1).sort is Sort.WORD and reader.peek().text != "all":
        reader.take()
    return _take_words(reader)


def _split_feature(words: str, is_feature: Callable[[str], bool]) -> tuple[str, str]:
    parts = words.split()
    cut = next((index for index in range(len(parts)) if is_feature(" ".join(parts[index:]))), len(parts))
    return " ".join(parts[:cut]).rstrip(":( "), " ".join(parts[cut:])
