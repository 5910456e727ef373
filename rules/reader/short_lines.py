"""Reads the short lines that name a character and one thing more: a count, a die, a link or some scores."""

import re
from collections.abc import Iterable, Iterator

from rules import limits
from rules.errors import Problem, RulesError
from rules.open_ended_die import check_die
from rules.reader.calls.terms import split_terms
from rules.reader.classifier import Grammar, token_spans
from rules.reader.cursor import Cursor
from rules.reader.deciding import read
from rules.reader.fixes import with_note
from rules.reader.name_matching import sure_namings
from rules.reader.roster import Roster
from rules.reader.spans import Form, Label, Text
from rules.sheets.sheet import Sheet
from rules.sheets.stats import is_known
from rules.words import lexicon
from rules.words.concepts import C
from rules.words.matching import match, suggestions
from rules.words.tokens import name_key, name_stem, parse_name, split_note, tidy

_COPIES = re.compile(
    r"(?P<name>.+?)[ ,:]+(?:[x×] ?)?(?P<count>\d+)|(?P<first>\d+) ?[x×]? (?P<then>.+)", re.IGNORECASE
)
_NAME_AND_LINK = re.compile(r"(?P<name>.*?)[ :,]*(?P<link><?\w+://.*|\S*)", re.DOTALL)
SECONDS = {C.WEEKS: 7 * 86400, C.DAYS: 86400, C.HOURS: 3600, C.MINUTES: 60}
_SKIPPED = frozenset({C.AND, C.ALL})


def name_and_count(text: str) -> tuple[str, int]:
    """Splits `Goblin x3`, `3 Goblin` or `Goblin 3`."""
    found = _COPIES.fullmatch(tidy(text))
    return (found["name"] or found["then"], int(found["count"] or found["first"])) if found else (text, 1)


def split_at(typed: str, *concepts: C) -> tuple[str, ...]:
    """Splits `my rope to Mira` at its last such word, or gives the whole text. It drops a leading article."""
    text = Text(tidy(typed[: limits.TEXT_LENGTH]))
    first = int(text.means(0, C.ARTICLE, C.SELF) and len(text.tokens) > 1)
    at = next((each for each in range(len(text.tokens) - 2, first, -1) if text.means(each, *concepts)), None)
    return (
        (text.typed(first, len(text.tokens)),)
        if at is None
        else (text.typed(first, at), text.typed(at + 1, len(text.tokens)))
    )


def split_all(typed: str) -> tuple[bool, str]:
    """Tells whether a text is like `all of my gold`, and gives the thing that it names."""
    text, at = Text(typed), 1
    if not text.means(0, C.EVERYTHING):
        return False, typed
    while text.means(at, C.OF, C.ARTICLE, C.SELF):
        at += 1
    return (True, text.typed(at, len(text.tokens))) if at < len(text.tokens) else (False, typed)


def is_multiplied(name: str) -> bool:
    return bool(re.search(r"\S [x×] ?\d+$", tidy(name), re.IGNORECASE))


def readings_of_count(text: str) -> Iterator[tuple[str, int]]:
    """Lists what `ogre 2 more` or `altri due orchi` may mean, with the name as typed first."""
    words = (word for word in name_key(text).split() if not lexicon.means(word, C.MORE))
    for each in (text, " ".join(str(lexicon.NUMBERS.get(word, word)) for word in words)):
        name, count = name_and_count(each)
        yield from ((form, count) for form in (name, *lexicon.singulars(name_key(name))))


def without_number(name: str) -> str:
    return re.sub(r"[\s-]*\d+$", "", name)


def names_and_die(typed: str) -> tuple[str, str]:
    """Splits `Mira, Brand d16` or `Mira default`. A die alone has no names."""
    cursor = Cursor(text := Text(tidy(typed)), token_spans(text))
    last = len(cursor.spans) - 1
    is_die = cursor.span(last).label in (Label.NUMBER, Label.DICE) or cursor.span(last).has(C.DEFAULT)
    has_name = any(span.label is Label.WORD and len(span.key) > 1 for span in cursor.spans[:last])
    if not (is_die and has_name and text.gap(cursor.span(last).first)):
        return "", typed
    return cursor.typed(0, last), cursor.typed(last, last + 1)


def name_and_link(text: str) -> tuple[str, str]:
    found = _NAME_AND_LINK.fullmatch(text.strip())
    return (found["name"], found["link"]) if found else ("", text)


def entries_listed(text: str, sheet: Sheet) -> Iterator[str]:
    """Finds each entry of `Climbing, Axe` on a sheet."""
    parts = [text] if sheet.spelling(text) else re.split(r"[,;\n]", text)
    for typed in (part.strip() for part in parts if part.strip() or len(parts) == 1):
        name = sheet.spelling(typed) or match(typed, [*sheet.features, *sheet.weapons])
        if not name:
            raise RulesError(Problem.MISSING_FEATURE, typed, options=suggestions(typed, sheet))
        yield name


def name_and_scores(text: str) -> tuple[str, str]:
    """Splits `Mira: AGIlity 19`, or a name alone. `Ogre STR 24` and `AGI 19` have lost a colon or a name."""
    name, colon, scores = text.partition(":")
    stem = name_stem(name)
    is_spaced = re.search(r"\s[-−d]?\d", name) and (" " in stem or is_known(stem))
    if not colon and (is_spaced or re.search(r"[=,;].*\d", name)):
        raise RulesError(Problem.NO_COLON, name, fixes=[fix for fix in _with_colon(name) if len(fix) < 200])
    return parse_name(name), scores


def _with_colon(text: str) -> list[str]:
    """Tries the colon before a feature that the game names, or else after the first word."""
    words = list(re.finditer(r"[^\W\d_]+", text))
    known = next((word for word in words if is_known(word[0])), None)
    if len(words) < 2 or known is words[0]:
        return []
    cut = (known or words[1]).start()
    fix = f"{text[:cut].strip(', -–—')}: {text[cut:]}"
    return [fix] if known or re.search(r"\d\D|[=,]", text.strip()) else [fix, f"{text}:"]  # Orc Guard 2


def leading_name(typed: str, roster: Roster) -> tuple[str, str]:
    """Splits off the whole name that a text starts with, if any."""
    text = Text(tidy(typed[: limits.TEXT_LENGTH]))
    whole = next((each for each in sure_namings(text, 0, roster) if each.form is Form.WHOLE), None)
    return (
        (whole.names[0], tidy(typed)[text.token(whole.stop).start :].lstrip("-–— ")) if whole else ("", typed)
    )


def may_list_several(typed: str, roster: Roster) -> bool:
    """Tells whether a name has a form that no new one would: `Goblins`, `gob 2`, `Ogre and Orc`."""
    text = Text(tidy(typed))
    at = next(
        (each for each in range(len(text.tokens)) if not text.means(each, C.ARTICLE, C.FILLER, C.FOR, C.TO)),
        0,
    )
    return any(
        span.names and span.stop == len(text.tokens) for span in sure_namings(text, at, roster)
    ) or any(text.means(index, C.AND, C.PARTY) or text.is_parted(index) for index in range(len(text.tokens)))


def parse_die(text: str) -> int:
    """Reads `16`, `d16` or `1d16`."""
    if len(text) > limits.TEXT_LENGTH:
        raise RulesError(Problem.TEXT_TOO_LONG)
    typed = Text(text)
    *before, sides = [token.text for token in typed.tokens] or [""]
    is_die = not before or (before[:-1] in ([], ["1"]) and typed.means(len(before) - 1, C.DIE_LETTER))
    if not (is_die and sides.isdecimal() and len(sides) < 5):
        raise RulesError(Problem.BAD_DIE, text)
    return check_die(int(sides))


def read_duration(typed: str) -> int:
    """Gives the seconds."""
    return read(typed, Grammar(_SKIPPED | {C.ONE, C.HALF_A, *SECONDS}), _duration)


def _duration(cursor: Cursor) -> int:
    parts: dict[C, int] = {}
    while not (parts and cursor.done):
        cursor.at = first = cursor.past(_SKIPPED)
        count = cursor.number() if cursor.sees(Label.NUMBER) else 1
        is_half = cursor.accept(C.HALF_A)
        if is_half and parts and cursor.done:  # a day and a half
            return sum(parts.values()) + SECONDS[[*parts][-1]] // 2
        cursor.accept(C.ONE)
        unit = next((each for each in SECONDS if cursor.peek().has(each)), None)
        if unit is None:
            raise cursor.unread()
        cursor.take()
        if unit in parts:
            raise cursor.error(Problem.REPEATED, first)
        parts[unit] = count * SECONDS[unit] // (2 if is_half else 1)
    if cursor.text.note:
        raise RulesError(Problem.UNREAD, cursor.text.note)
    return sum(parts.values())


def name_and_line(typed: str) -> tuple[str, str] | None:
    """Splits `Trap = /call agi 25`, or the same with a colon or nothing before the slash."""
    name, slash, line = typed.partition("/")
    is_command = slash and line[:1].isalpha() and (not name or name[-1] in " =:")
    return (name.strip().rstrip("=: "), f"/{line}".strip()) if is_command else None


def name_and_words(typed: str, names: Iterable[str]) -> tuple[str, str] | None:
    """Finds the longest of these names that a text starts with, and the rest of the text."""
    text, by_key = Text(tidy(typed)), {name_key(name): name for name in names}
    for token in reversed(text.tokens):
        is_word = token.text[-1].isalnum() and "#" not in text.body[: token.end]
        start = text.body[: token.end]
        if is_word and (name := by_key.get(name_key(start))) and _signs(start) == _signs(name):
            return name, text.body[token.end :].strip()
    return None


def _signs(text: str) -> int:
    """Tells `Leap +2` from a line called Leap 2."""
    return text.count(" +") + text.count(" -")


def with_words(line: str, words: str) -> str:
    """Adds words to a line: before its stakes and its note, unless they are stakes or a note themselves."""
    if not words:
        return line
    (body, note), (more, aside) = split_note(line), split_note(words)
    call, added = split_terms(body).call, split_terms(f"x {more}").call.removeprefix("x")
    terms = body.removeprefix(call), f" {more}".removeprefix(added).strip(" ,")
    text = f"{call}{added}".replace(" ,", ",") + terms[0] + (terms[1] and f", {terms[1]}")
    return with_note(text.strip(), "; ".join(filter(None, [note, aside])))
