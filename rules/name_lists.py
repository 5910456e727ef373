"""Reads a text that is nothing but a list of characters, such as `Mira, Goblins and Brand`.

text    = naming [number] (["," | "and" | "then" | ">"] naming [number])...
"""

from collections.abc import Iterable

from rules import limits
from rules.errors import Problem, RulesError
from rules.names import AND, Form, Names, within_limit
from rules.reader import Reader
from rules.reading.tokens import ARTICLES, Sort, name_key, split_note, tidy, vocabulary

_BETWEEN = AND | ARTICLES | vocabulary("then poi > - /")


def parse_names(text: str, names: Iterable[str], ranked: bool = False) -> list[str]:
    """In the text's order. If `ranked`, `Mira 17, Brand 19` is sorted by its numbers, highest first."""
    reader, known = Reader(*split_note(text)), Names.of(names)
    ranks: dict[str, int | None] = {}
    with_rank = ""
    while not reader.done:
        following = known.next_in_list(reader, [*ranks], lambda *_: False, needs_mark=True) if ranks else None
        first = reader.at
        if naming := following or known.at(reader):
            listed = known.take(reader, naming, takes_number=ranked)
            if naming.form is not Form.GROUP and listed[0] in ranks:
                raise reader.error(Problem.REPEATED, first)
            rank = reader.number() if ranked and _sees_rank(reader, known) else None
            with_rank = with_rank if rank is None else reader.typed(first)
            ranks |= {name: rank for name in listed if name not in ranks}
        elif not reader.accept(_BETWEEN):
            raise _unknown(reader, known)
    if reader.note:
        raise RulesError(Problem.UNREAD, f"# {reader.note}")
    if not ranks:
        raise RulesError(Problem.UNFINISHED, reader.text)
    if with_rank and None in ranks.values():  # then it is likelier to be a copy that does not exist
        raise RulesError(Problem.UNKNOWN_NAME, with_rank)
    return sorted(within_limit(ranks), key=lambda name: -(ranks[name] or 0))


def _sees_rank(reader: Reader, known: Names) -> bool:
    return reader.peek().sort is Sort.NUMBER and "," not in reader.gap() and not known.at(reader)


def _unknown(reader: Reader, known: Names) -> RulesError:
    first = reader.at
    reader.take()
    while not (
        reader.done or reader.gap().strip() or reader.peek().text in AND or reader.longest(known.by_key)[1]
    ):
        reader.take()
    return reader.error(Problem.UNKNOWN_NAME, first)


def find_name(text: str, names: Iterable[str]) -> str | None:
    """The one of `names` that the text is, or is a unique beginning of."""
    known, reader = AllPublic(names), Reader(tidy(text[: limits.TEXT_LENGTH]))
    naming = known.at(reader)
    if (
        naming
        and naming.length == len(reader.tokens)
        and len(naming.names) == 1
        and naming.form is not Form.GROUP
    ):
        return naming.names[0]
    return known.by_key.get(name_key(text))


class AllPublic(Names):
    def public(self) -> Iterable[str]:
        return self
