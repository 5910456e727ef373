"""Reads a text that is nothing but characters: a list, in the order that it gives them.

order   = ([rank] (list | copies) [rank] ["first" | "last"] ["," | "then" | ">"])...
"""

from functools import partial

from rules.errors import Problem, RulesError
from rules.reader.classifier import Grammar
from rules.reader.counts import Copies, take_copies
from rules.reader.cursor import Cursor
from rules.reader.deciding import read
from rules.reader.leftover_words import refuse_note
from rules.reader.lists import (
    LIST_WORDS,
    every_name_in,
    sees_mention,
    take_mention,
    unknown_name,
    within_limit,
)
from rules.reader.roster import Roster
from rules.reader.spans import Form, Label
from rules.words.concepts import SMALL, C
from rules.words.tokens import name_key, name_stem

_BETWEEN = (SMALL - {C.BY}) | {C.AND, C.THEN, C.INITIATIVE, C.AGAINST}
ORDER_WORDS = _BETWEEN | LIST_WORDS | {C.FIRST, C.LAST, C.BEFORE, C.AFTER, C.DOWN}
_MARKS = (">", "-", "/", "→")


Entrant = str | Copies


def read_names(typed: str, roster: Roster, own: str = "") -> tuple[str, ...]:
    return read(typed, Grammar(ORDER_WORDS, roster), partial(whole_list, own=own))


def whole_list(cursor: Cursor, own: str = "") -> tuple[str, ...]:
    names = OrderParser(cursor, own=own).take()
    if not cursor.done:
        raise cursor.unread()
    return tuple(name for name in names if isinstance(name, str))


class OrderParser:
    def __init__(
        self,
        cursor: Cursor,
        is_ranked: bool = False,
        takes_counts: bool = False,
        is_placing: bool = False,
        may_lead_with_ranks: bool = True,
        own: str = "",
    ) -> None:
        self.cursor = cursor
        self.is_ranked = is_ranked
        self.is_placing = is_placing
        self.own = own  # whom `me` names
        self.ranks: dict[Entrant, int | None] = {}
        self.stated_ranks: dict[Entrant, int] = {}
        self.firsts: set[Entrant] = set()
        self.lasts: set[Entrant] = set()
        self.latest: list[Entrant] = []
        self.plurals: dict[tuple[int, int], tuple[str, ...]] = {}
        self.ranked_at = range(0)
        starts_with_number = cursor.span(cursor.past(_BETWEEN)).label is Label.NUMBER
        self.has_leading_ranks = is_ranked and may_lead_with_ranks and starts_with_number
        self.takes_counts = takes_counts and not self.has_leading_ranks

    def take(self) -> tuple[Entrant, ...]:
        cursor = self.cursor
        while not (cursor.done or self._sees_place() or self._sees_formula()):
            self._step()
        refuse_note(cursor)
        if not self.ranks:
            raise RulesError(Problem.UNFINISHED, cursor.text.body)
        if self.has_leading_ranks and None in self.ranks.values():  # `4 Goblins, party` has a count
            raise RulesError(Problem.UNREAD, cursor.text.body)
        if self.ranked_at and None in self.ranks.values():  # then it is likelier a copy that does not exist
            raise unknown_name(cursor, self.ranked_at.start, self.ranked_at.stop)
        numbers = [*dict.fromkeys(self.ranks.values())]
        is_counted = self.has_leading_ranks and numbers == [*range(1, len(numbers) + 1)]  # 1. Mira 2. Ogre

        self.stated_ranks = {
            name: rank for name, rank in self.ranks.items() if rank is not None and not is_counted
        }

        def place(name: Entrant) -> tuple[int, int]:
            return (name in self.lasts) - (name in self.firsts), 0 if is_counted else -(self.ranks[name] or 0)

        within_limit(map(str, self.ranks))
        return tuple(sorted(self.ranks, key=place))

    def _sees_formula(self) -> bool:
        """Tells the Italian `per agilità` from `per Mira` and `per iniziativa`, which order nobody."""
        cursor = self.cursor
        if (
            self.ranks
            and self.is_ranked
            and not self.is_placing
            and cursor.span(cursor.past()).label is Label.DICE
        ):
            return True  # roll d20 + agi
        if not (self.ranks and cursor.peek().has(C.RANKED_BY)):
            return False
        following = cursor.past(_BETWEEN, cursor.at + 1)
        return not (
            cursor.peek().has(C.FOR) and (following == len(cursor.spans) or sees_mention(cursor, following))
        )

    def _sees_place(self) -> bool:
        cursor = self.cursor
        is_beside = cursor.peek().has(C.BEFORE, C.AFTER) and cursor.past(SMALL, cursor.at + 1) < len(
            cursor.spans
        )
        return self.is_placing and is_beside and bool(self.ranks)

    def _step(self) -> None:
        cursor, span = self.cursor, self.cursor.peek()
        if self.has_leading_ranks and span.label is Label.NUMBER:
            rank = cursor.number()
            while cursor.peek().key in _MARKS or cursor.peek().has(C.ARTICLE):
                cursor.take()
            self._take_names(rank)
        elif self._take_copies():
            return
        elif sees_mention(cursor):
            self._take_names(None)
        elif span.has(C.SELF) and self.own and self._names_own():
            cursor.take()
            self.latest, self.ranks[self.own] = [self.own], None
        elif span.has(C.ROLL) and self.is_ranked and cursor.span(cursor.past(SMALL)).has(C.INITIATIVE):
            raise cursor.error(Problem.UNREAD, cursor.at, "by d20", stop=cursor.past(SMALL) + 1)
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

    def _names_own(self) -> bool:
        """Tells whether `me` is one of the list."""
        cursor = self.cursor
        is_listed = cursor.peek(1).has(C.AND) or (cursor.peek(-1).has(C.AND) and cursor.sees(Label.END, 1))
        return is_listed or not (self.ranks or self._sees_another())

    def _sees_another(self) -> bool:
        """Tells `I add Brand` from `me after Brand`."""
        cursor, following = self.cursor, self.cursor.past(_BETWEEN)
        return sees_mention(cursor, following) and not cursor.before(following).has(C.BEFORE, C.AFTER)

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
        if self._take_copies() or self._take_original():
            return
        if not sees_mention(cursor):
            raise self._unknown()
        self._refuse_bare_stem()
        mention = take_mention(cursor)
        if not mention.excepted:  # each item has its own rank
            mention = mention._replace(stop=mention.first + 1, listed=mention.listed[:1])
            cursor.at = mention.stop
        self.latest = [*(names := every_name_in(cursor, mention))]
        if (
            cursor.span(mention.first).form is Form.GROUP
            and not cursor.text.token(cursor.peek(-1).stop - 1).text.isdecimal()
        ):
            self.plurals[cursor.bounds(mention.first)] = tuple(names)
        if (
            cursor.span(mention.first).form is not Form.GROUP
            and len(self.latest) == 1
            and self.latest[0] in self.ranks
        ):
            raise cursor.error(Problem.REPEATED, mention.first)
        if rank is None and self.is_ranked and not self.has_leading_ranks:
            rank = self._take_rank(mention.first)
        self.ranks |= {name: rank for name in self.latest if name not in self.ranks}

    def _refuse_bare_stem(self) -> None:
        """Offers all the copies first for `goblin`, which in Italian is a plural too."""
        cursor, names = self.cursor, self.cursor.peek().names
        if cursor.peek().form is not Form.GROUP and names[1:] and len({*map(name_stem, names)}) == 1:
            error = cursor.error(
                Problem.AMBIGUOUS,
                cursor.at,
                f"{names[0]}-{names[-1].split()[-1]}",
                *names[:3],
                stop=cursor.at + 1,
            )
            error.options = names
            raise error

    def _take_copies(self) -> bool:
        first = self.cursor.at
        if not (copies := take_copies(self.cursor) if self.takes_counts else None):
            return False
        if copies in self.ranks:
            raise self.cursor.error(Problem.REPEATED, first)
        self.latest = [copies]
        self.ranks[copies] = self._take_rank(first) if self.is_ranked else None
        return True

    def _take_original(self) -> bool:
        """Takes `Goblin 7` as the Goblin and a rank, where that copy does not exist."""
        cursor, span = self.cursor, self.cursor.peek()
        name = (
            cursor.roster.by_key.get(name_key(cursor.text.typed(span.first, span.stop - 1)))
            if span.stop > span.first + 1
            else None
        )
        digits = cursor.text.token(span.stop - 1).text
        if not (self.is_placing and self.is_ranked and name and not span.names and digits.isdecimal()):
            return False
        self.latest, self.ranks[name], self.ranked_at = [name], int(digits), range(cursor.at, cursor.at + 1)
        cursor.take()
        return True

    def _take_rank(self, first: int) -> int | None:
        cursor = self.cursor
        ahead = cursor.past(SMALL | {C.INITIATIVE}) - cursor.at
        ahead += cursor.peek(ahead).key == "-" and bool(cursor.gap(ahead + 1))
        is_negative = cursor.peek(ahead).key == "-" and cursor.sees_signed(ahead) and bool(cursor.gap(ahead))
        if not (cursor.sees(Label.NUMBER, ahead) or is_negative) or "," in cursor.gap():
            return None
        cursor.at += ahead
        self.ranked_at = range(first, cursor.at + 1 + is_negative)
        return cursor.signed()

    def _unknown(self) -> RulesError:
        cursor, first = self.cursor, self.cursor.at
        if cursor.done:
            return cursor.unread()
        if cursor.peek().has(C.EVERYONE) and cursor.roster.has_party:
            return cursor.who_is_everyone(first)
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
