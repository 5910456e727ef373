"""The one way that any command's text names characters.

    list    = naming (("," | "and" | "e") (naming | number))...      a number is another copy: Goblin 1 and 2
    naming  = whole name | stem number "-" number | plural | "all" stem | "party" | beginning [number]

A whole name wins over every other form.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from rules import limits
from rules.errors import Problem, RulesError
from rules.reader import Reader, by_key
from rules.reading.matching import is_slip_for
from rules.reading.tokens import ARTICLES, Sort, name_key, name_stem, tokens, vocabulary

AND = vocabulary("and e ed &")
_ALL = vocabulary("all every tutti tutte")
_PLURAL_ARTICLES = vocabulary("i gli le ai agli alle dei degli delle sui sugli sulle")
_TO = vocabulary("to through a")
PARTY = vocabulary("party gruppo")
_MOST_WORDS = 6  # of a name, in any form but the whole
# The ending of a singular, and that of its plural, in English and Italian.
_PLURALS = [
    pair.split(">")
    for pair in sorted(vocabulary(">s >es y>ies f>ves fe>ves man>men o>i e>i a>e a>i io>i o>hi a>he"))
]


class Form(Enum):
    WHOLE = auto()
    GROUP = auto()
    NUMBERED = auto()  # gob 1
    BEGINNING = auto()


class Naming(NamedTuple):
    """What stands at the cursor. A beginning with several names is ambiguous."""

    names: tuple[str, ...]
    length: int  # in tokens
    form: Form

    def has_copy(self, number: str) -> bool:
        return any(name.endswith(f" {number}") for name in self.names)


IsOther = Callable[[Naming, Sequence[str]], bool]
"""Whether a parser has another use for what would be a naming, given the names before it in the list."""


class Names:
    """The characters that a text may name. By default only by whole names: a table overrides the hooks."""

    takes_beginnings = True
    takes_any_feature = False  # as a GM's call does, since players can add what they lack

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.by_key = by_key(names)
        self._beginnings: dict[object, Naming | None] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_key.values())

    @staticmethod
    def of(names: Iterable[str]) -> "Names":
        return names if isinstance(names, Names) else Names(names)

    def public(self) -> Iterable[str]:
        """Those that less than a whole name may reach."""
        return ()

    def party(self) -> Sequence[str] | None:
        """None where there is no table, and so the word means nothing."""
        return None

    def is_feature(self, text: str, whose: Sequence[str] = ()) -> bool:
        """Whether the text finds a feature of these characters, or of anyone who may be asked to roll."""
        return False

    def are_opposed(self, first: str, second: str) -> bool:
        """Whether `first, second` is an attacker and a target, rather than a list."""
        return True

    def at(self, reader: Reader) -> Naming | None:
        whole = self._whole(reader)
        if reader.peek().sort is not Sort.WORD or not (self.by_key or reader.peek().text in PARTY):
            return whole
        loose = self._group(reader) or (self._beginning(reader) if self.takes_beginnings else None)
        is_longer = loose and (
            not whole or (loose.length > whole.length and loose.form is not Form.BEGINNING)
        )
        return loose if is_longer else whole

    def take(self, reader: Reader, naming: Naming, takes_number: bool = False) -> tuple[str, ...]:
        """Move past a naming. Unless `takes_number`, `Ogre 24` is refused even if no ogre is numbered."""
        first = reader.at
        reader.at += naming.length
        if not naming.names:
            raise reader.error(Problem.UNKNOWN_NAME, first)
        is_numbered = reader.peek(-1).sort is Sort.WORD and reader.peek().sort is Sort.NUMBER
        if (
            is_numbered
            and not reader.sees_dice()
            and self._may_be_part(reader.peek().text, naming, takes_number)
        ):
            raise reader.error(Problem.UNKNOWN_NAME, first, stop=reader.at + 1)
        is_counted = reader.peek().text in ("uno", "una") and reader.peek(1).sort is not Sort.WORD
        if is_counted and f"{name_key(naming.names[0])} 1" in self.by_key:  # which is an article too
            raise reader.error(Problem.UNREAD, reader.at, "1", stop=reader.at + 1)
        if (size := _range_size(reader, -1)) and reader.peek().text not in ("-", "a"):  # of secret copies
            raise reader.error(Problem.UNKNOWN_NAME, first, stop=reader.at + size - 1)
        if naming.form is not Form.GROUP and len(naming.names) > 1:
            raise RulesError(Problem.AMBIGUOUS, reader.typed(first), options=naming.names)
        return naming.names

    def is_misspelt(self, word: str) -> bool:
        return any(word != parts[0] and is_slip_for(word, parts[0]) for parts in self._public.values())

    def _may_be_part(self, number: str, naming: Naming, takes_number: bool) -> bool:
        """Whether the number after a naming may have been meant as part of a name."""
        if naming.form is Form.GROUP:  # Goblins 2
            return naming.has_copy(number)
        stems = set(map(name_stem, naming.names))
        copies = sum(name[-1].isdecimal() and name_stem(name) in stems for name in self)
        is_low = number.isdecimal() and len(number) < 5 and int(number) < max(copies + 2, 10)
        return not takes_number or bool(copies and is_low)

    def next_in_list(
        self, reader: Reader, so_far: Sequence[str], is_other: IsOther, needs_mark: bool
    ) -> Naming | None:
        """The list's next naming, with the cursor moved to it. A mark is a comma or `and`."""
        before = reader.at
        has_and = not self._whole(reader) and reader.accept(AND)
        is_marked = has_and or "," in reader.gap()
        while is_marked and reader.peek().text in ARTICLES and not self.at(reader):
            reader.take()
        naming = self.at(reader) or (self._copy(reader, so_far[-1]) if is_marked else None)
        is_listed = naming and (is_marked or not (needs_mark or naming.form is Form.BEGINNING))
        if naming and is_listed and (has_and or not is_other(naming, so_far)):
            return naming
        reader.at = before
        return None

    def take_list(
        self,
        reader: Reader,
        naming: Naming,
        is_other: IsOther,
        needs_mark: bool = True,
        takes_number: Callable[[Naming], bool] = lambda naming: False,
    ) -> tuple[str, ...]:
        found: list[str] = []
        following: Naming | None = naming
        while following:
            found += self.take(reader, following, takes_number(following))
            following = self.next_in_list(reader, found, is_other, needs_mark)
        return within_limit(found)

    @cached_property
    def _public(self) -> dict[str, list[str]]:
        """The words of each, from the first that is no article."""
        return {name: _without_articles(name_key(name).split()) for name in self.public()}

    @cached_property
    def _with_signs(self) -> dict[tuple[str, ...], str]:
        """Names such as `C++`, of which a key holds only a part."""
        signed = (name for name in self if not name.replace(" ", "").isalnum())
        return {tuple(token.text for token in tokens(name)): name for name in signed}

    def _whole(self, reader: Reader) -> Naming | None:
        name, length = reader.longest(self.by_key)
        ahead = tuple(token.text for token in reader.tokens[reader.at :]) if self._with_signs else ()
        for size in range(min(len(ahead), limits.NAME_LENGTH), length, -1):
            if ahead[:size] in self._with_signs:
                return Naming((self._with_signs[ahead[:size]],), size, Form.WHOLE)
        return Naming((name,), length, Form.WHOLE) if name else None

    def _group(self, reader: Reader) -> Naming | None:
        if reader.peek().text in PARTY:
            return None if (party := self.party()) is None else Naming(tuple(party), 1, Form.GROUP)
        skipped = int(is_all := reader.peek().text in _ALL or self._sees_plural_article(reader))
        while is_all and reader.peek(skipped).text in ARTICLES:
            skipped += 1
        words = _words(reader, skipped)
        for size in range(len(words), 0, -1):
            typed, length = " ".join(words[:size]), skipped + size
            if not is_all and (copies := self._range(reader, words[:size])) is not None:
                return Naming(copies, length + _range_size(reader, size), Form.GROUP)
            for stem in [typed] * is_all + _singulars(typed):
                if stem in self._by_stem:
                    return Naming(tuple(self._by_stem[stem].values()), length, Form.GROUP)
            if is_all and f"{typed} 1" in self.by_key:  # not public, and not the original either
                return Naming((), length, Form.GROUP)
        return None

    def _sees_plural_article(self, reader: Reader) -> bool:
        """`i goblin`, where the noun does not change."""
        name, length = (
            reader.longest(self.by_key, reader.at + 1) if reader.peek().text in _PLURAL_ARTICLES else ("", 0)
        )
        return (
            bool(name) and name_key(name) in self._by_stem and reader.peek(length + 1).sort is not Sort.NUMBER
        )

    @cached_property
    def _by_stem(self) -> dict[str, dict[int, str]]:
        """The numbered copies, in order."""
        numbered = [
            (words, name) for name, words in self._public.items() if len(words) > 1 and words[-1].isdecimal()
        ]
        stems: dict[str, dict[int, str]] = {}
        for words, name in sorted(numbered, key=lambda each: int(each[0][-1])):
            stems.setdefault(" ".join(words[:-1]), {})[int(words[-1])] = name
        return stems

    def _range(self, reader: Reader, words: list[str]) -> tuple[str, ...] | None:
        """None if it is no range of copies, and nobody if it runs past the last."""
        if not (size := _range_size(reader, len(words))):
            return None
        low, high = reader.peek(len(words)).text, reader.peek(len(words) + size - 1).text
        typed = " ".join(words)
        stems = [stem for stem in (typed, *_singulars(typed)) if stem in self._by_stem]
        stems = stems[:1] or [
            stem for stem in self._by_stem if stem.startswith(words[0]) and _begins(words, stem.split())
        ]
        copies = self._by_stem[stems[0]] if len(stems) == 1 else {}
        is_article = reader.peek(len(words) + 1).text == "a" and int(high) not in copies
        if int(low) not in copies or is_article:
            return None
        listed = (name for number, name in copies.items() if int(low) <= number <= int(high))
        return tuple(listed) if int(high) in copies else ()

    def _beginning(self, reader: Reader) -> Naming | None:
        words = tuple(_words(reader, 0))
        if len(words[0]) < 2 or words[0] in ARTICLES:
            return None
        after = reader.peek(len(words))
        asked = words, after.text if after.sort is Sort.NUMBER else None
        if asked not in self._beginnings:  # a parser asks of one place many times
            self._beginnings[asked] = self._begun_by(*asked)
        return self._beginnings[asked]

    def _begun_by(self, words: tuple[str, ...], number: str | None) -> Naming | None:
        found, best = self._public, None
        for at, word in enumerate(words):
            found = {
                name: parts for name, parts in found.items() if at < len(parts) and parts[at].startswith(word)
            }
            if not found:
                return best
            # Once it is unique only whole words go on, so that `Sir agi` is Sir Agilulf's agility.
            if not best or len(best.names) > 1 or all(parts[at] == word for parts in found.values()):
                best = Naming(tuple(found), at + 1, Form.BEGINNING)
        numbered = tuple(name for name, parts in found.items() if parts[-1] == number)
        return Naming(numbered, len(words) + 1, Form.NUMBERED) if numbered else best

    def _copy(self, reader: Reader, last: str) -> Naming | None:
        is_copy = last[-1].isdecimal() and reader.peek().sort is Sort.NUMBER and not reader.sees_dice()
        name = self.by_key.get(f"{name_stem(last)} {reader.peek().text}") if is_copy else None
        return Naming((name,), 1, Form.NUMBERED) if name else None


def within_limit(names: Iterable[str]) -> tuple[str, ...]:
    once = tuple(dict.fromkeys(names))
    if len(once) > limits.LISTED:
        raise RulesError(Problem.TOO_MANY_NAMES)
    return once


def _range_size(reader: Reader, ahead: int) -> int:
    """The tokens in `1-3`, `1 to 3` or `1..3`, and 0 for anything else."""
    between = reader.peek(ahead + 1).text
    is_dash = between == "-" and not reader.gap(ahead + 1) + reader.gap(ahead + 2)
    size = 3 if is_dash or between in _TO else 2 if reader.gap(ahead + 1).strip() in ("..", "...", "…") else 0
    low, high = reader.peek(ahead).text, reader.peek(ahead + size - 1).text
    return size if low.isdecimal() and high.isdecimal() and int(low) < int(high) else 0


def _words(reader: Reader, skipped: int) -> list[str]:
    """The run of words that could be one name."""
    words: list[str] = []
    while (token := reader.peek(skipped + len(words))).sort is Sort.WORD and len(words) < _MOST_WORDS:
        if words and "," in reader.gap(skipped + len(words)):
            break
        words.append(token.text)
    return words


def _begins(typed: list[str], words: list[str]) -> bool:
    return len(typed) <= len(words) and all(map(str.startswith, words, typed))


def _singulars(plural: str) -> list[str]:
    return [plural.removesuffix(many) + one for one, many in _PLURALS if plural.endswith(many)]


def _without_articles(words: list[str]) -> list[str]:
    return _without_articles(words[1:]) if len(words) > 1 and words[0] in ARTICLES else words
