"""Reads orders for the foes, `Goblin 1-2 on Brand, Ogre waits`, and a fight's sides, `party vs 4 Goblins`.

orders = ([list] ("waits" | ["attacks"] ["on"] [list] ["with" entry] rest))...
sides  = "fight" [order "against"] order
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.errors import Problem, RulesError
from rules.reader import lists
from rules.reader.classifier import Grammar
from rules.reader.cursor import WORDS, Cursor
from rules.reader.deciding import read
from rules.reader.entries import entry_names
from rules.reader.name_lists import ORDER_WORDS, Entrant, OrderParser
from rules.reader.roster import Roster
from rules.reader.scene import Scene
from rules.reader.spans import Label, Text
from rules.words.concepts import SMALL, C

_AIMING = frozenset({C.ATTACK, C.ATTACKS, C.SHOOTS, C.AGAINST, C.ON, C.TO, C.ARTICLE, C.AUXILIARY, C.BOTH})
_WITH = frozenset({C.WITH, C.THEIR, C.ARTICLE})
_CONCEPTS = SMALL | lists.LIST_WORDS | _AIMING | _WITH | {C.WAITS}


class FoeOrder(NamedTuple):
    names: tuple[str, ...]  # with none, it is for all
    waits: bool = False
    targets: tuple[str, ...] | None = None  # empty for the party, over whom they spread
    use: str = ""
    rest: str = ""  # as in the box of Act


def read_orders(typed: str, scene: Scene) -> list[FoeOrder]:
    entries = entry_names(name for sheet in scene.sheets for name in (*sheet.weapons, *sheet.features))
    grammar = Grammar(_CONCEPTS, scene.roster, entries, by_any_word=True)
    return read(typed, grammar, lambda cursor: [*_orders(cursor)])


def _orders(cursor: Cursor) -> Iterator[FoeOrder]:
    while not cursor.done:
        first = cursor.at = cursor.past(frozenset({C.AND, C.ARTICLE}))
        names: tuple[str, ...] = ()
        if lists.sees_mention(cursor) or (cursor.peek().has(C.EVERYONE) and cursor.peek(1).has(C.EXCEPT)):
            names = _take_actors(cursor)
        elif cursor.sees(Label.WORD):
            raise lists.unknown_name(cursor, first, cursor.phrase(frozenset()).stop)
        else:
            cursor.accept(C.EVERYONE)
        order = FoeOrder(names, waits=True) if cursor.accept(C.WAITS) else _take_attack(cursor, names)
        if order == FoeOrder(names) or cursor.at == first or not (cursor.done or _starts_order(cursor)):
            raise cursor.unread()
        yield order


def _take_actors(cursor: Cursor) -> tuple[str, ...]:
    is_everyone, mention = cursor.peek().has(C.EVERYONE), lists.take_mention(cursor)
    if not is_everyone:
        return lists.names_in(cursor, mention)
    left_out = {name for at in mention.excepted for name in lists.names_at(cursor, at)}
    return tuple(
        name for name, each in cursor.roster.people.items() if each.is_controlled and name not in left_out
    )


def _take_attack(cursor: Cursor, names: tuple[str, ...]) -> FoeOrder:
    targets, use = _take_targets(cursor), ""
    if cursor.peek().has(C.WITH) or cursor.sees(Label.ENTRY):
        cursor.at = cursor.past(_WITH)
        if cursor.peek().label not in WORDS:
            raise cursor.unread()
        use = cursor.take().names[0] if cursor.peek().names else cursor.name_of(cursor.phrase(frozenset()))
        targets = _take_targets(cursor) if targets is None else targets
    first = cursor.at
    while not (cursor.done or _starts_order(cursor)):
        cursor.take()
    return FoeOrder(names, False, targets, use, cursor.typed(first))


def _take_targets(cursor: Cursor) -> tuple[str, ...] | None:
    """Takes `on Mira and Brand`. A foe after them starts the next order."""
    cursor.accept_arrow()
    start = cursor.past(_AIMING)
    if not lists.sees_mention(cursor, start) or _starts_order(cursor):
        if cursor.span(start).label is Label.WORD and cursor.peek().has(C.ON, C.ATTACKS, C.ATTACK):
            raise lists.unknown_name(cursor, start, start + 1)
        cursor.at = start if cursor.span(start).has(C.WITH) else cursor.at
        return None
    cursor.at = start + 1
    found = [] if cursor.span(start).has(C.PARTY) else [*lists.names_at(cursor, start)]
    while lists.sees_mention(cursor, at := cursor.past(frozenset({C.AND}))) and not _starts_order(cursor):
        found, cursor.at = [*found, *lists.names_at(cursor, at)], at + 1
    return tuple(dict.fromkeys(found))


def _starts_order(cursor: Cursor) -> bool:
    span = cursor.span(at := cursor.past(frozenset({C.AND, C.ARTICLE})))
    is_foe = lists.sees_mention(cursor, at) and span.names and cursor.roster.controls(span.names)
    return bool(is_foe or span.has(C.EVERYONE)) and (cursor.is_parted() or cursor.peek().has(C.AND))


def after_fight(typed: str) -> str | None:
    """Gives what follows the word `fight`, if a line starts with it."""
    text = Text(typed)
    return text.body[text.token(0).end :].lstrip(" :,") if text.means(0, C.FIGHT) else None


def read_sides(typed: str, roster: Roster) -> tuple[tuple[Entrant, ...], tuple[Entrant, ...]]:
    """Reads two sides. With one, the other is the party."""

    def sides(cursor: Cursor) -> tuple[tuple[Entrant, ...], tuple[Entrant, ...]]:
        size = len(cursor.spans)
        cut = next((at for at in range(size) if cursor.span(at).has(C.AGAINST)), -1)
        first, second = (cursor.part(0, cut) if cut > 0 else None), cursor.part(cut + 1, size)
        party = OrderParser(first, takes_counts=True).take() if first else roster.party
        foes = OrderParser(second, takes_counts=True).take()
        if any(each and not each.done for each in (first, second)):
            raise RulesError(Problem.UNREAD, typed)
        named = {each for each in foes if isinstance(each, str)}
        return tuple(each for each in party if each not in named), foes

    return read(typed, Grammar(ORDER_WORDS, roster), sides)
