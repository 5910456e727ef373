"""Reads what a sheet's entries carry, and what is in its pack.

trigger = "(" moment ":" changes (";" moment ":" changes)... ")"       after an entry's value
moment  = "hit" | "use" | "rest"
pack    = "pack:" thing ("," thing)...                                 to the end of its line
thing   = [number] name | entry
"""

import re
from collections.abc import Iterator

from rules import limits
from rules.errors import Problem, RulesError
from rules.sheets.stats import Mark
from rules.words import lexicon
from rules.words.concepts import C
from rules.words.tokens import DASHES, name_key, parse_name

_MOMENTS = {
    phrase: mark
    for concept, mark in ((C.ON_HIT, Mark.HIT), (C.ON_USE, Mark.USE), (C.REST, Mark.REST))
    for phrase in lexicon.phrases(concept)
}
_MOMENT = rf"({'|'.join(_MOMENTS)}) ?:"
_TRIGGERS = re.compile(rf"(?: ?\((?={_MOMENT})(?:[^()]|\([^()]*\))*+\))++", re.IGNORECASE)
_BETWEEN = re.compile(rf"(?:^ ?\(|\) ?\(|[,;] ?){_MOMENT}", re.IGNORECASE)
_PACK = re.compile(rf"(?:^|(?<=[,;:]) ?)(?:{'|'.join(lexicon.phrases(C.PACK))}) ?:", re.IGNORECASE)
_THING = re.compile(r"(?:[^,;()]|\((?:[^()]|\([^()]*\))*+\)|[()])+")
_VALUE_LAST = re.compile(r"(.+?) (?:[x×] ?)?(d?\d[-\dd/+]*(?: .*)?)", re.IGNORECASE)


def split_triggers(line: str) -> Iterator[tuple[str, dict[Mark, str]]]:
    """Cuts a line after each entry that has triggers. Gives each stretch, with those of its last entry."""
    at = 0
    for found in _TRIGGERS.finditer(line):
        _before, *parts = _BETWEEN.split(found[0][:-1])
        texts = {
            _MOMENTS[moment.lower()]: text.strip()
            for moment, text in zip(parts[::2], parts[1::2], strict=True)
        }
        if bad := [text for text in texts.values() if not 0 < len(text) <= limits.TRIGGER_LENGTH]:
            raise RulesError(Problem.BAD_TRIGGER, bad[0])
        yield line[at : found.start()], texts
        at = found.end()
    yield line[at:], {}


def split_pack(line: str) -> tuple[str, list[str]]:
    """Gives what stands before `pack:`, and each thing after it as an entry: `"Rope" 1`."""
    before, *packed = _PACK.split(line, maxsplit=1)
    things = (each.strip(" .") for each in _THING.findall("".join(packed)))
    return before, [_as_entry(each) for each in things if each]


def starts_with_a_mark(text: str) -> bool:
    """Tells whether a text's first colon belongs to `pack:` or to a trigger, and so ends no name."""
    return bool(
        re.fullmatch(rf".*\({_MOMENT}", text.partition(":")[0] + ":", re.IGNORECASE | re.DOTALL)
        or _PACK.search(text.partition(":")[0] + ":")
    )


def _as_entry(thing: str) -> str:
    typed = next(split_triggers(thing))[0].strip()
    triggers, (first, _space, rest) = thing[len(typed) :], typed.partition(" ")
    if rest and re.fullmatch(rf"[{DASHES}]\d+", first):
        raise RulesError(Problem.BY_OR_TO, typed, fixes=[f"{rest} -= {first[1:]}"])
    count = (
        "1" if lexicon.means(first, C.ONE) else str(lexicon.NUMBERS.get(name_key(first), first.rstrip("x×")))
    )
    if rest and count.isdecimal() and not lexicon.means(rest.split()[0], C.UNIT):  # but not `50 ft rope`
        name, value = rest, count
    elif (found := _VALUE_LAST.fullmatch(typed)) and not lexicon.means(typed.split()[-1], C.UNIT):
        name, value = found[1], found[2]
    else:
        name, value = typed, "1"
    return f'"{parse_name(name.rstrip(":= "))}" {value}{triggers}'
