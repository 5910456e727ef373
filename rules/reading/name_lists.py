"""Reads a text that is nothing but characters: a list, a turn order, or a place in one.

order   = ([rank] list [rank] ["first" | "last"] ["," | "then" | ">"])...
placed  = order [("before" | "after") order]
"""

from dataclasses import dataclass
from functools import partial

from rules.errors import Problem, RulesError
from rules.reading.asides import refuse_note
from rules.reading.classifier import Classifier, Grammar
from rules.reading.concepts import SMALL, C
from rules.reading.cursor import Cursor
from rules.reading.deciding import read
from rules.reading.lists import (
    LIST_WORDS,
    every_name_in,
    sees_mention,
    take_mention,
    unknown_name,
    within_limit,
)
from rules.reading.roster import Roster
from rules.reading.spans import Form, Label, Text
from rules.reading.tokens import tidy

_BETWEEN = (SMALL - {C.BY}) | {C.AND, C.THEN, C.INITIATIVE}
_CONCEPTS = _BETWEEN | LIST_WORDS | {C.FIRST, C.LAST, C.BEFORE, C.AFTER, C.DOWN}
_MARKS = (">", "-", "/", "→")


@dataclass(frozen=True, slots=True)
class Placement:
    names: tuple[str, ...]
    beside: tuple[str, ...] = ()  # with none, the names go at one end
    is_after: bool = True
    is_stated: bool = False  # so that those who are in the order already are moved


def read_names(typed: str, roster: Roster, is_ranked: bool = False) -> tuple[str, ...]:
    """Reads names in their order. If `is_ranked`, `Mira 17, Brand 19` puts the highest first."""
    return read(typed, Grammar(_CONCEPTS, roster), partial(_whole_order, is_ranked=is_ranked))


def leading_names(typed: str, roster: Roster) -> tuple[tuple[str, ...], str]:
    """Splits off the list that a text starts with, if any."""
    text = Text(tidy(typed))
    cursor = Cursor(text, Classifier(text, Grammar(_CONCEPTS, roster)).spans({}), roster)
    cursor.at = cursor.past(frozenset({C.ARTICLE}))
    if not sees_mention(cursor):
        return (), text.body
    names = within_limit(every_name_in(cursor, take_mention(cursor)))
    return names, text.body[text.token(cursor.peek(-1).stop - 1).end :].lstrip(" :,")


def read_placement(typed: str, roster: Roster) -> Placement:
    return read(typed, Grammar(_CONCEPTS, roster), _placement)


def _whole_order(cursor: Cursor, is_ranked: bool) -> tuple[str, ...]:
    names = _Order(cursor, is_ranked).take()
    if not cursor.done:
        raise cursor.unread()
    return names


def _placement(cursor: Cursor) -> Placement:
    order = _Order(cursor, is_ranked=False, stops_at_a_place=True)
    names = order.take()
    if cursor.done:
        return Placement(names, is_after=not order.firsts, is_stated=bool(order.firsts or order.lasts))
    is_after = cursor.take().has(C.AFTER)
    return Placement(names, _whole_order(cursor, is_ranked=False), is_after, is_stated=True)


class _Order:
    def __init__(self, cursor: Cursor, is_ranked: bool, stops_at_a_place: bool = False) -> None:
        self.cursor = cursor
        self.is_ranked = is_ranked
        self.stops_at_a_place = stops_at_a_place
        self.ranks: dict[str, int | None] = {}
        self.firsts: set[str] = set()
        self.lasts: set[str] = set()
        self.latest: list[str] = []
        self.ranked_at = range(0)
        self.has_leading_ranks = is_ranked and cursor.span(cursor.past(_BETWEEN)).label is Label.NUMBER

    def take(self) -> tuple[str, ...]:
        cursor = self.cursor
        while not (cursor.done or self._sees_place()):
            self._step()
        refuse_note(cursor)
        if not self.ranks:
            raise RulesError(Problem.UNFINISHED, cursor.text.body)
        if self.ranked_at and None in self.ranks.values():  # then it is likelier a copy that does not exist
            raise unknown_name(cursor, self.ranked_at.start, self.ranked_at.stop)
        numbers = [*dict.fromkeys(self.ranks.values())]
        is_counted = self.has_leading_ranks and numbers == [*range(1, len(numbers) + 1)]  # 1. Mira 2. Ogre

        def place(name: str) -> tuple[int, int]:
            return (name in self.lasts) - (name in self.firsts), 0 if is_counted else -(self.ranks[name] or 0)

        return tuple(sorted(within_limit(self.ranks), key=place))

    def _sees_place(self) -> bool:
        cursor = self.cursor
        is_beside = cursor.peek().has(C.BEFORE, C.AFTER) and cursor.past(SMALL, cursor.at + 1) < len(
            cursor.spans
        )
        return self.stops_at_a_place and is_beside and bool(self.ranks)

    def _step(self) -> None:
        cursor, span = self.cursor, self.cursor.peek()
        if self.has_leading_ranks and span.label is Label.NUMBER:
            rank = cursor.number()
            while cursor.peek().key in _MARKS or cursor.peek().has(C.ARTICLE):
                cursor.take()
            self._take_names(rank)
        elif sees_mention(cursor):
            self._take_names(None)
        elif span.has(C.FIRST, C.LAST) and not (span.has(C.BEFORE) and self._is_between()):
            cursor.take()
            is_trailing = self.latest and not self._starts_clause(cursor.at - 1)
            if not is_trailing:
                cursor.at = cursor.past(SMALL | {C.THEN})
                self._take_names(None)
            if is_trailing or span.has(C.FIRST) or cursor.done:
                (self.firsts if span.has(C.FIRST) else self.lasts).update(self.latest)
        elif span.has(C.AFTER) and self._is_between():
            raise cursor.unread()  # `Mira dopo Brand` is the reverse of `Mira, dopo Brand`
        elif (
            (span.has(C.DOWN) and cursor.peek(-1).has(C.IS) and cursor.sees(Label.END, 1))
            or span.has_any(_BETWEEN)
            or span.has(C.BEFORE)
            or span.key in _MARKS
        ):
            cursor.take()
        else:
            raise self._unknown()

    def _is_between(self) -> bool:
        cursor = self.cursor
        has_next = sees_mention(cursor, cursor.past(SMALL, cursor.at + 1)) and not cursor.is_parted(
            cursor.at + 1
        )
        return has_next and bool(self.latest) and not self._starts_clause(cursor.at)

    def _starts_clause(self, index: int) -> bool:
        return self.cursor.is_parted(index) or self.cursor.before(index, SMALL).has(C.AND)

    def _take_names(self, rank: int | None) -> None:
        cursor = self.cursor
        if not sees_mention(cursor):
            raise self._unknown()
        mention = take_mention(cursor)
        if not mention.excepted:  # each item has its own rank
            mention = mention._replace(stop=mention.first + 1, listed=mention.listed[:1])
            cursor.at = mention.stop
        self.latest = every_name_in(cursor, mention)
        if (
            cursor.span(mention.first).form is not Form.GROUP
            and len(self.latest) == 1
            and self.latest[0] in self.ranks
        ):
            raise cursor.error(Problem.REPEATED, mention.first)
        if rank is None and self.is_ranked and not self.has_leading_ranks:
            rank = self._take_rank(mention.first)
        self.ranks |= {name: rank for name in self.latest if name not in self.ranks}

    def _take_rank(self, first: int) -> int | None:
        cursor = self.cursor
        ahead = cursor.past(SMALL | {C.INITIATIVE}) - cursor.at
        ahead += cursor.peek(ahead).key == "-" and bool(cursor.gap(ahead + 1))
        if not cursor.sees(Label.NUMBER, ahead) or "," in cursor.gap():
            return None
        cursor.at += ahead
        self.ranked_at = range(first, cursor.at + 1)
        return cursor.number()

    def _unknown(self) -> RulesError:
        cursor, first = self.cursor, self.cursor.at
        if cursor.done:
            return cursor.unread()
        if cursor.peek().has(C.EVERYONE) and cursor.roster.has_party:
            return cursor.error(Problem.WHO_IS_EVERYONE, first, "party", stop=first + 1)
        first -= cursor.sees(Label.NUMBER) and cursor.sees(Label.NAME, -1) and not cursor.is_parted()
        cursor.take()
        while not (
            cursor.done
            or cursor.gap().strip()
            or cursor.peek().has(C.AND, C.THEN, C.BEFORE, C.AFTER)
            or sees_mention(cursor)
        ):
            cursor.take()
        return unknown_name(cursor, first, cursor.at)
