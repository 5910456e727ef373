"""Finds which stored name a typed one means."""

import difflib
import heapq
import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules import limits
from rules.errors import Problem, RulesError
from rules.words.concepts import C
from rules.words.lexicon import PUBLISHED_FEATURES, phrases
from rules.words.tokens import cached_for_names, name_key

_PARTICLES = phrases(C.PARTICLE)
_COMPARED = 25


def leading_capitals(name: str) -> str:
    match = re.fullmatch(r"([A-Z]{2,})[^\W\dA-Z]+", name)
    return match[1].lower() if match else ""


_PUBLISHED = {form: name for name in PUBLISHED_FEATURES for form in (name_key(name), leading_capitals(name))}


class _Forms(NamedTuple):
    words: tuple[str, ...]  # without articles
    whole: str
    spelled_out: str  # agility, for AGI
    short: str  # agi, for AGIlity
    initials: str  # ms, for Move Silently
    numbers: tuple[str, ...]


@cached_for_names
def _forms(name: str) -> _Forms:
    *before, last = name_key(name).split(" ")
    words = (*(word for word in before if word not in _PARTICLES), last)
    whole = "".join(words)
    published = _PUBLISHED.get(whole)
    return _Forms(
        words,
        whole,
        spelled_out=name_key(published) if published else whole,
        short=leading_capitals(published or name),
        initials=name_key("".join(filter(str.isupper, name))) if len(words) > 1 else "",
        numbers=tuple(re.findall(r"\d+", whole)),
    )


def published_name(typed: str) -> str | None:
    """Gives `AGIlity` for `agi` or `agility`, or None for a feature that the game does not name."""
    return _PUBLISHED.get(_forms(typed).whole)


class NameIndex:
    """Finds the names that are the same as a typed one, in a time that does not grow with their number."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names: dict[tuple[str, str], list[str]] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for key in self._keys(name):
            self._names.setdefault(key, []).append(name)

    def remove(self, name: str) -> None:
        for key in self._keys(name):
            self._names[key].remove(name)

    def same(self, typed: str) -> list[str]:
        """Lists the names that are the same as this one, in full or else in short form."""
        query, names = _forms(typed), self._names
        if found := names.get(("spelled out", query.spelled_out)):
            return list(found)
        return list(
            dict.fromkeys(names.get(("short", query.whole), []) + names.get(("whole", query.short), []))
        )

    @staticmethod
    def _keys(name: str) -> list[tuple[str, str]]:
        forms = _forms(name)
        keys = ("spelled out", forms.spelled_out), ("short", forms.short), ("whole", forms.whole)
        return [key for key in keys if key[1]]


def same_names(typed: str, names: Iterable[str]) -> list[str]:
    return NameIndex(names).same(typed)


def match(typed: str, names: Iterable[str]) -> str | None:
    """Finds a name by its whole spelling, then its capitals, then a beginning, then a near spelling."""
    query = _forms(typed)
    candidates = [(name, _forms(name)) for name in names] if query.whole else []
    for fits in (_is_whole, _is_short, _begins, _is_near):
        found = [name for name, forms in candidates if fits(query, forms)]
        if len(found) > 1:
            raise RulesError(Problem.AMBIGUOUS, typed, options=found)
        if found:
            return found[0]
    return None


def match_any_word(typed: str, names: Sequence[str]) -> str | None:
    """Finds a name as `match` does, or else the first that holds the word: Long sword for `sword`."""
    return match(typed, names) or next(
        (each for each in names if name_key(typed) in name_key(each).split()), None
    )


def by_initials(typed: str, names: Iterable[str]) -> str | None:
    """Finds a name by its initials: Move Silently for `ms`."""
    found = [name for name in names if len(typed) > 1 and _forms(name).initials == _forms(typed).whole]
    if len(found) > 1:
        raise RulesError(Problem.AMBIGUOUS, typed, options=found)
    return found[0] if found else None


def suggestions(typed: str, names: Iterable[str]) -> list[str]:
    """Lists up to three names that are too far off to use without asking, nearest first."""
    query, longest = _forms(typed), limits.NAME_LENGTH
    by_spelling = {_forms(name).whole[:longest]: name for name in names}
    # A close comparison is slow, so only the names with the most letters in common get one.
    wanted = query.whole[:longest]
    letters = set(wanted)
    likely = heapq.nsmallest(
        _COMPARED, by_spelling, key=lambda whole: len(letters.symmetric_difference(whole))
    )
    close = difflib.get_close_matches(wanted, likely, cutoff=0.65)
    begun = [whole for whole in by_spelling if len(query.words[0]) > 1 and whole.startswith(query.words[0])]
    ended = [  # `longbow` for Bow, and `law` for Trial Law
        whole
        for whole in by_spelling
        if min(len(whole), len(wanted)) > 2 and (wanted.endswith(whole) or whole.endswith(wanted))
    ]
    shortened = [whole for whole in by_spelling if len(whole) > 2 and wanted.startswith(whole)]  # PER
    jumbled = [whole for whole in likely if sorted(whole) == sorted(wanted)]
    return [by_spelling[whole] for whole in dict.fromkeys(close + jumbled + begun + ended + shortened)][:3]


def is_slip_for(typed: str, word: str) -> bool:
    return typed[:1] == word[:1] and (typed == word or _is_near(_forms(typed), _forms(word)))


def resembles(typed: str, word: str) -> bool:
    """Tells whether a word is another misspelt, or has its letters out of order."""
    return is_slip_for(typed, word) or (typed[:1] == word[:1] and sorted(typed) == sorted(word))


def _is_whole(query: _Forms, name: _Forms) -> bool:
    return query.whole == name.whole


def _is_short(query: _Forms, name: _Forms) -> bool:
    return (
        query.spelled_out == name.spelled_out
        or query.whole in (name.short, name.initials)
        or query.short == name.whole
    )


def _begins(query: _Forms, name: _Forms) -> bool:
    return name.spelled_out.startswith(query.whole) or (
        len(query.words) <= len(name.words) and all(map(str.startswith, name.words, query.words))
    )


def _is_near(query: _Forms, name: _Forms) -> bool:
    typed, stored = query.whole, name.spelled_out
    # Hiding is not Riding, ABilità is not AGilità, and a further word or another number is no slip.
    start = 2 if typed in _PUBLISHED and stored in _PUBLISHED else 1
    if typed[:start] != stored[:start] or len(query.words) > len(name.words):
        return False
    if abs(len(typed) - len(stored)) > 2 or query.numbers != name.numbers:
        return False
    shortest = min(len(typed), len(stored))
    if shortest <= 4:
        return shortest == 4 and sorted(typed) == sorted(stored) and _within(1, typed, stored)
    return _within(2 if shortest >= 9 else 1, typed, stored)


def _within(slips: int, one: str, other: str) -> bool:
    """Tells whether up to `slips` letters added, dropped, changed or swapped turn one word into the other."""
    if one == other or not slips:
        return one == other
    # A search by halves, since comparing a letter at a time is slow on names made to be alike.
    shared = bisect_left(range(len(one) + 1), True, key=lambda size: one[: size + 1] != other[: size + 1])
    one, other = one[shared:], other[shared:]
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within(slips - 1, *rest) for rest in rests)
