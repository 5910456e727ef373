"""Words that are no part of a call, such as `to jump the gap`, and so can move into its note."""

import re
from collections.abc import Callable, Container

from rules.reader import Reader
from rules.reading.tokens import ARTICLES, Sort, vocabulary

_PREPOSITIONS = vocabulary("in within after before during over under by from for per tra fra entro dopo da")
# With any of these, the words probably change the roll, and a note would hide that they were ignored.
MODIFIERS = vocabulary(
    "plus minus times half double twice thrice x or not no without instead except bonus malus"
    " penalty modifier mod adv advantage dis disadv disadvantage reroll piu meno"
    " volte meta doppio o oppure non senza vantaggio svantaggio"
)
NUMBER_WORDS = MODIFIERS | vocabulary("threshold soglia dc cd")  # without these, a number changes its meaning
# At either end of a line, such a word asks for the option. As a note it would make the roll public.
_SECRET = r"(?:in )?(?:secret(?:ly)?|hidden|private(?:ly)?|segret[oa]|(?:di )?nascost[oa])"
SECRECY = re.compile(rf"^{_SECRET}\b[ ,:]+|(?:^|[ ,(]+){_SECRET}[ .)]*$", re.IGNORECASE)
MULTIPLIER = re.compile(r"(?<![^\W\d])[x×] ?\d+\b|\b\d+[x×](?!\w)", re.IGNORECASE)
SEVERAL_TIMES = re.compile(rf"{MULTIPLIER.pattern}|\b\d+ (?:times|volte)\b|\btwice\b", re.IGNORECASE)


def moved_to_note(
    reader: Reader,
    first: int,
    keywords: Container[str],
    fillers: Container[str],
    has_role: Callable[[int], bool],
) -> list[str]:
    """The text with the words from `first` on in its note, unless a name or number would lose its role.

    `has_role` tells whether the word at an index means something to the parser, as a name does.
    """
    start = stop = first
    while reader.token(start - 1).text in _PREPOSITIONS or (
        reader.token(start - 1).text in fillers and not has_role(start - 1)
    ):
        start -= 1
    while _goes_on(reader, stop, keywords):
        stop += 1
    follower = reader.token(stop)
    while follower.sort is not Sort.END and stop > first and reader.token(stop - 1).text in fillers:
        stop -= 1
    words = [index for index in range(start, stop) if reader.token(index).sort is Sort.WORD]
    if stop == first or follower.sort in (Sort.NUMBER, Sort.SYMBOL) or _counts(reader, start - 1):
        return []
    if any(reader.token(index).text in NUMBER_WORDS or has_role(index) for index in words):
        return []
    return [reader.noted(start, stop)]


def _goes_on(reader: Reader, index: int, keywords: Container[str]) -> bool:
    token, following = reader.token(index), reader.token(index + 1)
    if token.sort is Sort.NUMBER:  # 2 rounds, but not 2d6
        return (
            following.sort is Sort.WORD
            and following.start > token.end
            and not _has_number(reader, index + 1, keywords)
        )
    return token.sort is Sort.WORD and not _has_number(reader, index, keywords)


def _has_number(reader: Reader, index: int, keywords: Container[str]) -> bool:
    """Whether this is a die, or a keyword with its number."""
    word = reader.token(index).text
    while reader.token(index + 1).text in ARTICLES and reader.token(index + 1).text != "d":
        index += 1
    return (word in keywords or word == "d") and reader.token(index + 1).sort in (Sort.NUMBER, Sort.SIGN)


def _counts(reader: Reader, index: int) -> bool:
    """Whether a number that was read as the call's belongs to the words after it: `against 2 goblins`."""
    number, word = reader.token(index), reader.token(index + 1)
    if number.sort is not Sort.NUMBER or reader.text[number.end : word.start].strip():
        return False
    is_plural = (
        len(number.text) == 1 and word.text.endswith("s") and reader.token(index - 1).sort is Sort.WORD
    )
    is_whole = reader.token(index - 1).text not in _PREPOSITIONS and number.end < word.start
    return is_plural or not is_whole
