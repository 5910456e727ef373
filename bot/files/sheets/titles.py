"""Tells whether a title or a heading is a character's name."""

import re

from rules import RulesError
from rules.reading.concepts import C
from rules.reading.lexicon import phrases
from rules.reading.tokens import DASHES, name_key, parse_name
from rules.sheets.sheet import is_known

_COMMON = phrases(C.COMMON_TITLE)
_LINKS = phrases(C.NAME_LINK)
_BREAK = re.compile(
    rf"[,:(|]| [{DASHES}] |['’]s (?=\w+ ?\w*$)(?=character|sheet|stats|scores)", re.IGNORECASE
)
_MOST_WORDS = 5


def name_in(title: str) -> str:
    """Finds `Mira` in `# Mira`, `Mira's sheet` or `Character sheet: Mira`.

    Finds nothing in `My hero` or a sentence.
    """
    label, colon, _rest = title.lstrip("# ")[:200].partition(":")
    if colon and _COMMON.isdisjoint(name_key(label).split()):  # Source: the wiki
        return ""
    for part in _BREAK.split(title.lstrip("# ")[:200]):
        words = part.strip("*_#) ").split()
        has_preamble = bool(words) and name_key(words[0]) in _COMMON
        while has_preamble and words and name_key(words[0]) in _COMMON | _LINKS:
            words.pop(0)
        while words and name_key(words[-1]) == "sheet":
            words.pop()
        if any(map(str.isalpha, "".join(words))):
            return _name(words, is_heading=title.startswith("#") and not has_preamble)
    return ""


def _name(words: list[str], is_heading: bool) -> str:
    keys, text = [name_key(word) for word in words], " ".join(words)
    is_capitalised = all(
        not word[0].islower() or key in _LINKS for word, key in zip(words, keys, strict=True)
    )
    has_epithet = words[0].istitle() and len(keys) > 2 and keys[1] in ("the", "il", "la")  # Zora the thief
    is_short_heading = is_heading and len(words) <= 1 + words[0].istitle()
    if len(words) > _MOST_WORDS or not _COMMON.isdisjoint(keys) or is_known(text):
        return ""
    try:
        return parse_name(text) if is_capitalised or has_epithet or is_short_heading else ""
    except RulesError:
        return ""
