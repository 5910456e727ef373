"""Reads a list of characters, such as `Mira, Goblin 1 and Brand`.

names   = name (["," | "and" | "then" | ">"] name)...
"""

from collections.abc import Iterable

from rules.errors import Problem, RulesError
from rules.reader import Reader, by_key
from rules.words import split_note, vocabulary

_SEPARATORS = vocabulary("and e then poi & > - /")


def parse_names(text: str, names: Iterable[str]) -> list[str]:
    """Each of `names` that the text lists, in the text's order."""
    reader, known, found = Reader(*split_note(text)), by_key(names), list[str]()
    while not reader.done:
        first = reader.at
        if name := reader.name(known):
            reader.refuse_numbered(first, known)
            if name in found:
                raise reader.error(Problem.REPEATED, first, "")
            found.append(name)
        elif not reader.accept(_SEPARATORS):
            reader.take()
            while not reader.done and not reader.gap().strip() and not reader.longest(known)[1]:
                reader.take()
            raise reader.error(Problem.UNKNOWN_NAME, first)
    if reader.note:
        raise RulesError(Problem.UNREAD, f"# {reader.note}", fixes=[reader.text])
    if not found:
        raise RulesError(Problem.UNFINISHED, reader.text)
    return found
