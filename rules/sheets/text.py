"""Sheets as people type them: `AGIlity 19, STRength 14, Long sword 1-8`.

sheet   = ([bullet] entry ["," | ";" | "and"])...
entry   = (words | quoted name) [":" | "=" | " - " | "to" | "is"] value
value   = ["-"] number | weapon ["missile"] | hit points "/" maximum
weapon  = number ("-" | "to") number | [number] "d" number [("+" | "-") number]
change  = (words | quoted name) ("+=" | "-=") number            in place of an entry, where a sheet is changed
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules import limits
from rules.errors import Problem, RulesError
from rules.reader import Reader, parse_checking_fixes
from rules.reading.matching import by_initials
from rules.reading.tokens import DASHES, QUOTES, Sort, name_key, parse_name, tidy, vocabulary
from rules.sheets.hit_dice import HitDice
from rules.sheets.sheet import Sheet, Value, Weapon, is_known, names_hp

_BULLET = re.compile(rf"^(?:[{DASHES}*+>#]+ |[•◦▪·]|\d+[.)] |[{DASHES}](?=[^\W\d]))\s*")
MISSILE = vocabulary("missile missiles distanza")
_CONJUNCTIONS = vocabulary("and e & / • ·")
_SUMS = vocabulary("piu meno")
_SMALL_WORDS = _CONJUNCTIONS | _SUMS | vocabulary("of to is a da di su")
_SEPARATOR = re.compile("[,;:=|]")
_QUOTED_NAME = re.compile(rf"[^{QUOTES}]*[{QUOTES}](?=[{DASHES}\s:=+]*d?\d)")


def parse_sheet(text: str) -> Sheet:
    """Read a typed sheet, or raise `RulesError`."""
    if len(text) > limits.SHEET_LENGTH:
        raise RulesError(Problem.SHEET_TOO_LONG)
    return parse_checking_fixes(_parse, text)


def parse_changes(text: str, sheet: Sheet) -> Sheet:
    """The new values that a text gives for a sheet. `agi += 1` is read from it, and so are initials."""
    if len(text) > limits.SHEET_LENGTH:
        raise RulesError(Problem.SHEET_TOO_LONG)
    return parse_checking_fixes(lambda text: _parse(text, sheet), text)


def parse_npc(text: str, sheet: Sheet | None = None) -> tuple[Sheet, HitDice | None]:
    """As `parse_sheet`, or `parse_changes`, where hit points may be dice. They stand as 1 until rolled."""
    if len(text) > limits.SHEET_LENGTH:
        raise RulesError(Problem.SHEET_TOO_LONG)
    return parse_checking_fixes(lambda text: _parse_npc(text, sheet), text)


def _parse(text: str, changed: Sheet | None = None) -> Sheet:
    return _parse_npc(text, changed, takes_dice=False)[0]


def _parse_npc(text: str, changed: Sheet | None, takes_dice: bool = True) -> tuple[Sheet, HitDice | None]:
    lines = (without_bullet(line) for line in text.splitlines())
    entries = list(_entries(Reader("; ".join(filter(None, lines))), changed, takes_dice))
    sheet = Sheet().extended((name, 1 if isinstance(value, HitDice) else value) for name, value in entries)
    return sheet, next((value for _name, value in entries if isinstance(value, HitDice)), None)


def format_sheet(sheet: Sheet) -> str:
    """Text that `parse_sheet` reads back as the same sheet."""
    return "\n".join(f"{_written(name)} {value}" for name, value in sheet.items())


def parse_value(text: str) -> Value:
    """A score (`19`, `-3`) or a weapon (`1-8`, `d6`) on its own."""
    if len(text) > limits.TEXT_LENGTH:
        raise RulesError(Problem.TEXT_TOO_LONG)
    reader = Reader(tidy(text))
    value = _take_entry_value(reader)
    if not reader.done:
        raise reader.unread()
    return value


def split_name(text: str) -> tuple[str, str]:
    """`Mira: AGI 19` as its name and its scores. In `AGI: 19` and `AGI 19, STR: 14` there is no name."""
    name, colon, scores = text.partition(":")
    if not colon or re.match(rf"[{DASHES}\s*+(]*[dD]?\d", scores) or re.search(r"\d\s*[,;\n]", name):
        return "", text
    return name.strip(), scores.strip()


def without_bullet(line: str) -> str:
    return _BULLET.sub("", tidy(line))


def take_value(reader: Reader) -> Value:
    if reader.sees_dice():
        count, sides = reader.dice()
        return Weapon(count, count * sides)
    low = reader.signed()
    is_range = reader.peek().text in ("-", "to") or reader.typed(reader.at, reader.at + 1) == "a"
    if is_range and reader.peek(1).sort is Sort.NUMBER and not reader.gap().strip():
        reader.take()
        return Weapon(low, reader.number())
    return low


def _written(name: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d_]+( [^\W\d_]+)*", name) and _SMALL_WORDS.isdisjoint(
        name_key(name).split()
    )
    return name if is_plain else f'"{name}"'


def _entries(
    reader: Reader, changed: Sheet | None, takes_dice: bool
) -> Iterator[tuple[str, Value | HitDice]]:
    while not reader.done:
        first = reader.at
        name = typed = parse_name(_take_quoted_name(reader) or _take_name(reader))
        if changed is not None and not (changed.spelling(name) or is_known(name)):
            name = by_initials(name, changed.features) or name
        if _sees_change(reader):
            yield _take_change(reader, name, changed)
        elif names_hp(name) and takes_dice and reader.sees_dice():
            count, sides = reader.dice()
            yield name, HitDice(count, sides, reader.signed() if reader.sees_signed() else 0)
        else:
            take_separating_dash(reader, may_change=changed is not None)
            if reader.peek().sort is Sort.END:
                raise reader.error(Problem.NO_SCORE, first)
            start, value = reader.at, _take_entry_value(reader)
            name = typed if isinstance(value, Weapon) else name
            if isinstance(value, Weapon) and is_known(name):
                raise reader.error(Problem.NOT_WHOLE, start)
            yield name, value
            if names_hp(name) and reader.peek(1).sort is Sort.NUMBER and reader.accept({"/"}):
                yield f"Max {name}", reader.number()
        if reader.peek(1).sort is Sort.WORD and not _is_quoted(reader):
            reader.accept(_CONJUNCTIONS | {"-"})


def _sees_change(reader: Reader) -> bool:
    return reader.peek().sort is Sort.SIGN and reader.gap(1).startswith("=")


def _take_change(reader: Reader, typed: str, sheet: Sheet | None) -> tuple[str, int]:
    first = reader.at
    amount = reader.signed()
    if sheet is None:
        raise reader.error(Problem.UNREAD, first)
    name = sheet.spelling(typed) or typed
    score = sheet.get(name, 0)
    if isinstance(score, Weapon):
        raise RulesError(Problem.NOT_WHOLE, name)
    if abs(score + amount) > limits.NUMBER:
        raise RulesError(Problem.OUT_OF_RANGE, str(score + amount))
    return name, score + amount


def _take_entry_value(reader: Reader) -> Value:
    """On a sheet, `2d6+3` is the range 5-15. In an attack it would be a bonus, which that game has not."""
    is_dice, value = reader.sees_dice(), take_value(reader)
    if is_dice and isinstance(value, Weapon) and reader.sees_signed() and not reader.gap().strip():
        bonus = reader.signed()
        value = Weapon(max(value.low + bonus, 0), value.high + bonus)
    if isinstance(value, Weapon) and reader.peek(1).text == "distanza" and not reader.gap().strip():
        reader.accept({"a"})
    # In `Bow d6, Missile Lore 3` the word starts the next entry.
    ends_entry = (
        reader.peek(1).sort is Sort.END
        or reader.peek(1).text in _CONJUNCTIONS
        or re.search("[,;]", reader.gap(1))
    )
    if isinstance(value, Weapon) and ends_entry and reader.accept(MISSILE):
        return replace(value, is_missile=True)
    return value


def _is_quoted(reader: Reader) -> bool:
    return any(quote in reader.gap() for quote in QUOTES)


def _take_quoted_name(reader: Reader) -> str:
    quoted = _QUOTED_NAME.match(reader.text, reader.peek().start) if _is_quoted(reader) else None
    if not quoted:
        return ""
    start = max(reader.text.rfind(quote, 0, quoted.start()) for quote in QUOTES)
    while not reader.done and reader.peek().start < quoted.end():
        reader.take()
    return reader.text[start : quoted.end()]


def _take_name(reader: Reader) -> str:
    first = reader.at
    if reader.peek().sort is Sort.NUMBER:
        reader.take()
        raise reader.error(Problem.NO_NAME, first)
    if reader.peek().sort is not Sort.WORD:
        raise reader.unread()
    reader.take()
    while not reader.done:
        so_far = reader.text[reader.token(first).start : reader.peek().start]
        in_brackets = "(" in so_far.rpartition(")")[2] and ")" in reader.text[reader.peek().end :]
        if _sees_change(reader):
            break
        if _sees_value(reader):
            # A number belongs to the name in `Tier 2: 19` and in `Lore (2nd Age) 12`.
            is_numbered = reader.gap(1).strip() in (":", "=") and not _SEPARATOR.search(reader.gap())
            if not (is_numbered or (in_brackets and _brackets_hold_words(reader))):
                break
        elif _SEPARATOR.search(reader.gap()) and not in_brackets:
            raise reader.error(Problem.NO_SCORE, first)
        reader.take()
    if reader.typed(first).lower() in ("of", "out of", "su") or (
        reader.at > first + 1 and reader.peek(-1).text in _SUMS
    ):
        raise reader.error(Problem.UNREAD, first, stop=reader.at + 1)  # HP 8 of 12
    has_verb = reader.at > first + 1 and (
        reader.peek(-1).text in ("to", "is") or reader.typed(reader.at - 1) in ("a", "da", "di")
    )  # AGI to 20, but Vitamina A 20
    return reader.typed(first, reader.at - has_verb)


def _brackets_hold_words(reader: Reader) -> bool:
    position = reader.peek().start
    inside = reader.text[reader.text.rfind("(", 0, position) : reader.text.find(")", position)]
    return bool(re.search(r"[^\W\d]{2}", inside))


def _sees_value(reader: Reader) -> bool:
    is_hyphen = reader.peek(1).sort is Sort.WORD and not (reader.gap() or reader.gap(1))
    return (
        reader.sees_dice()
        or reader.peek().sort is Sort.NUMBER
        or (reader.peek().sort is Sort.SIGN and not is_hyphen)
    )


def take_separating_dash(reader: Reader, may_change: bool = False) -> None:
    """`AGI - 19` is 19 and `Luck -3` is negative. `AGI-19` could be either; `AGI +2` could be a change."""
    sign = reader.peek().text if reader.peek().sort is Sort.SIGN else ""
    after_colon = ":" in reader.gap() or "=" in reader.gap()
    if sign == "-" and reader.gap(1) and not after_colon:
        reader.take()
    elif sign and reader.sees_signed() and (sign == "+" or not reader.gap()):
        number = reader.peek(1).text
        fixes = (
            (number, f"-{number}") if sign == "-" else (f"+= {number}", number) if may_change else (number,)
        )
        raise reader.error(Problem.UNCLEAR_SIGN, reader.at, *fixes, stop=reader.at + 2)
