"""Whether a title or a heading is a character's name."""

import re

from rules import RulesError
from rules.reading.tokens import DASHES, name_key, parse_name, vocabulary
from rules.sheets.sheet import is_known

_COMMON = vocabulary(
    "my our hero heroes character characters npc npcs pc pcs sheet sheets name party roster bestiary monsters"
    " campaign session ventura export exported copy final draft untitled table list page version notes"
    " features scores stats skills attributes abilities traits weapons combat attacks actions spells magic"
    " equipment gear inventory background description scheda personaggio personaggi"
    " abilita caratteristiche armi value values data info details summary overview report"
    " score points rating rank ranks base bonus modifier mod total number amount grado livello punti"
    " val dice result percent current max"
)
_LINKS = vocabulary("the of for di del della il la de von van")
_BREAK = re.compile(
    rf"[,:(|]| [{DASHES}] |['’]s (?=\w+ ?\w*$)(?=character|sheet|stats|scores)", re.IGNORECASE
)
_MOST_WORDS = 5


def name_in(title: str) -> str:
    """`Mira` for `# Mira`, `Mira's sheet` or `Character sheet: Mira`. Nothing for `My hero` or a sentence."""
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
