"""Reads an attack or spell such as `12 ar 3 dmg 8` or `Goblin with axe`.

call    = part... ["#" note]                parts come in any order, among filler words
part    = list | ["with"] weapon | [skill] number | "matrix" column | defence | damage | "missile"
skill   = "to hit" | "cast"
defence = ("ar" | "st") number
damage  = "dmg" (number | range | dice) | number "dmg" | range | dice

Of two lists of names, the first acts on the second. Each keyword has an Italian form too.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rules import limits
from rules.asides import SEVERAL_TIMES, moved_to_note
from rules.errors import Problem, RulesError
from rules.names import AND, Form, Names, Naming, within_limit
from rules.reader import Reader, by_key, parse_checking_fixes
from rules.reading.tokens import ARTICLES, Sort, split_note, vocabulary
from rules.sheets.sheet import EMPTY_SHEET, STAND_INS, STAT_NAMES, Sheet, Stat, Weapon
from rules.sheets.text import MISSILE, take_separating_dash, take_value
from rules.two_d10.action import Kind
from rules.two_d10.call import Call, Line

_DAMAGE = vocabulary("dmg damage dam danno danni")
_WITH = vocabulary("with using con col coll colla usando")
_BONUSES = vocabulary("bonus malus penalty penalita")
_AGAINST = vocabulary("vs versus against contro at on su sul sullo sulla sull sui sugli sulle")
_FILLERS = ARTICLES | _AGAINST | vocabulary("my and attack attacks casts spell mio mia e attacco attacca")
_MATRIX = vocabulary("matrix matrice")
_STOPS = (
    _MATRIX | _DAMAGE | _WITH | MISSILE | _BONUSES | _AGAINST | vocabulary("ar st armour armor saving to")
)
_STATS = {
    **STAND_INS,
    **STAT_NAMES,
    "armour": Stat.AR,
    "armor": Stat.AR,
    "save": Stat.ST,
    "salvezza": Stat.ST,
    "hit": Stat.TO_HIT,
}
_IN_WEAPONS = STAND_INS.keys() | {"attacco"}  # keywords that give way to Attacco furtivo on the sheet


def parse_call(
    text: str, kind: Kind = Kind.ATTACK, *, sheet: Sheet = EMPTY_SHEET, names: Iterable[str] = ()
) -> Call:
    """Read an action, or raise `RulesError`. Of two `names` in the text, the first acts on the second."""
    line = parse_line(text, kind, sheet=sheet, names=names)
    if several := line.actors[1:] or line.opponents[1:]:
        raise RulesError(Problem.TWO_TARGETS, several[0])
    return line.call


def parse_line(
    text: str, kind: Kind = Kind.ATTACK, *, sheet: Sheet = EMPTY_SHEET, names: Iterable[str] = ()
) -> Line:
    """As `parse_call`, for a text that may list several actors or opponents."""
    known = Names.of(names)
    return parse_checking_fixes(
        lambda text: _Parser(Reader(*split_note(text)), kind, sheet, known).line(), text
    )


class _Parser:
    def __init__(self, reader: Reader, kind: Kind, sheet: Sheet, names: Names) -> None:
        self.reader = reader
        self.names = names
        self.weapons = by_key(sheet.weapons)
        self.so_far = Call(kind=kind, note=reader.note)
        self.armour_at: int | None = None
        self.actors: tuple[str, ...] = ()
        self.opponents: tuple[str, ...] = ()
        self.may_be_pair = False  # `Ogre, Mira`
        self.has_target = False  # the opponent is certain, and not perhaps the actor

    def line(self) -> Line:
        while not self.reader.done:
            self._step()
        if self.armour_at is not None and self.so_far.kind is not Kind.ATTACK:
            raise self.reader.error(Problem.UNREAD, self.armour_at, stop=self.armour_at + 1)
        if not self.opponents and self.so_far == Call(kind=self.so_far.kind, note=self.reader.note):
            raise RulesError(Problem.UNFINISHED, self.reader.text)
        actors, opponents = self.actors, self.opponents
        if self.may_be_pair and self.names.are_opposed(*opponents):
            actors, opponents = opponents[:1], opponents[1:]
        call = replace(self.so_far, actor="".join(actors[:1]), opponent="".join(opponents[:1]))
        return Line(call, actors, opponents)

    def _step(self) -> None:
        reader, first = self.reader, self.reader.at
        if (naming := self.names.at(reader)) and not self._is_other(naming):
            self._take_names(naming)
        elif reader.longest(self.weapons)[1] or self._sees_weapon_word() or reader.accept(_WITH):
            self._set(first, weapon=self._take_phrase(self.weapons))
        elif stat := reader.name(_STATS):
            self._take_stat(first, Stat(stat))
        elif reader.accept(_DAMAGE) or reader.sees_dice() or self._sees_range():
            self._take_damage(first)
        elif reader.accept(_MATRIX):
            self._set(first, column=self._take_phrase({}))
        elif reader.sees_signed():
            raise reader.error(Problem.BONUS, first, stop=first + 2)
        elif reader.peek().sort is Sort.NUMBER:
            self._take_bare_number(first)
        elif self.so_far.kind is not Kind.SPELL and reader.accept(MISSILE):
            self.so_far = replace(self.so_far, kind=Kind.MISSILE)
        elif not reader.accept(_FILLERS | {"-"}):
            raise self._unknown()

    def _take_names(self, naming: Naming) -> None:
        """A second list makes the first the actors, unless the words say otherwise."""
        reader, first = self.reader, self.reader.at
        listed: list[str] = []
        following: Naming | None = naming
        while following:
            ahead = following.length
            if following.form is Form.WHOLE and (
                reader.peek(ahead + 1).text in _DAMAGE or self._sees_range(ahead)
            ):
                reader.at += ahead  # Goblin 6 damage
                listed += following.names
            else:
                listed += self.names.take(reader, following)
            is_simple = (
                following.form is not Form.GROUP and reader.peek(-following.length - 1).text not in AND
            )
            following = self.names.next_in_list(
                reader, listed, lambda naming, _: self._is_other(naming), True
            )
        before = reader.token(first - 1).text
        if self.opponents and (self.has_target or before in AND):
            raise reader.error(Problem.TWO_TARGETS, first)
        self.has_target = bool(self.opponents) or before in _AGAINST
        self.actors, self.opponents = self.opponents, within_limit(listed)
        self.may_be_pair = len(self.opponents) == 2 and is_simple and not self.has_target

    def _is_other(self, naming: Naming) -> bool:
        """Less than a whole name gives way to a keyword, a weapon or a number of damage."""
        reader, word = self.reader, self.reader.peek().text
        if naming.form is Form.WHOLE:  # even one called `vs`, unless it stands between two others
            return (
                word in _AGAINST
                and naming.length == 1
                and bool(reader.longest(self.names.by_key, reader.at + 1)[1])
                and bool(self.opponents)
            )
        if word.isdecimal():
            return reader.peek(1).text in _DAMAGE or self._sees_range()
        is_keyword = word in _STOPS or word in _STATS or (word in _FILLERS and naming.form is not Form.GROUP)
        return is_keyword or reader.sees_dice() or self._sees_weapon_word()

    def _has_role(self, index: int) -> bool:
        word = self.reader.token(index).text
        is_weapon = word not in _FILLERS and any(word in weapon.split() for weapon in self.weapons)
        return bool(is_weapon or word in MISSILE | _WITH or self.reader.longest(self.names.by_key, index)[1])

    def _sees_weapon_word(self) -> bool:
        word = self.reader.peek()
        is_free = word.sort is Sort.WORD and word.text not in _STOPS | _FILLERS and word.text not in _STATS
        is_free |= word.text in _IN_WEAPONS and not self._sees_italian_stat()
        return is_free and any(word.text in weapon.split() for weapon in self.weapons)

    def _sees_range(self, start: int = 0) -> bool:
        """`1-8` on its own is damage, while `12-1` is a malus."""
        low, dash, high = (self.reader.peek(start + ahead).text for ahead in range(3))
        is_joined = dash == "-" and not (self.reader.gap(start + 1) or self.reader.gap(start + 2))
        return is_joined and low.isdecimal() and high.isdecimal() and int(low) < int(high)

    def _set(self, first: int, **fields: Any) -> None:
        call = self.so_far
        is_repeated = any(getattr(call, field) not in (None, "") for field in fields)
        self.so_far = call = replace(call, **fields)
        if is_repeated or (call.column and call.target is not None):
            raise self.reader.error(Problem.REPEATED, first)

    def _take_bare_number(self, first: int) -> None:
        number = self.reader.number()
        if self._accept_closing_damage():
            self._set(first, damage=Weapon(1, number))
        else:
            self._set(first, target=number)

    def _take_stat(self, first: int, stat: Stat) -> None:
        reader, kind = self.reader, self.so_far.kind
        if stat is kind.skill and reader.peek().sort is Sort.WORD and reader.peek().text not in ("of", "di"):
            return  # cast on Shaman, or hit the Ogre
        if stat not in (kind.skill, Stat.AR, Stat.ST):
            raise reader.error(Problem.UNREAD, first)
        reader.skip({"of", "di"})
        if reader.peek().text == "+":
            reader.signed()
            raise reader.error(Problem.BONUS, first)
        take_separating_dash(reader)
        number = reader.signed()
        self._set(first, **{"target" if stat is kind.skill else "defence": number})
        if stat is Stat.AR:
            self.armour_at = first
        elif stat is Stat.ST and kind is Kind.ATTACK:
            self.so_far = replace(self.so_far, kind=Kind.MISSILE)

    def _take_damage(self, first: int) -> None:
        reader = self.reader
        if reader.peek(1).text == "-" and reader.gap(1) and not reader.gap(2):
            damage: int | Weapon = reader.number()  # `dmg 6 -1` is a malus, not a range
        else:
            damage = take_value(reader)
        self._set(first, damage=damage if isinstance(damage, Weapon) else Weapon(1, damage))
        self._accept_closing_damage()

    def _accept_closing_damage(self) -> bool:
        """The word in `6 damage`, which in `12 damage 6` belongs to the next number."""
        following = self.reader.peek(1)
        return (
            following.sort in (Sort.WORD, Sort.END) and following.text != "d" and self.reader.accept(_DAMAGE)
        )

    def _take_phrase(self, known: dict[str, str]) -> str:
        """A weapon's or column's name, which may be a keyword, as in `matrix missile`."""
        reader = self.reader
        if not (reader.longest(known)[1] or self._sees_weapon_word()):
            reader.skip(_FILLERS)
        first = reader.at
        if reader.peek().sort is not Sort.WORD or (
            reader.peek().text in _BONUSES and not reader.longest(known)[1]
        ):
            raise self._unknown()
        reader.at += reader.longest(known)[1] or 1
        while (
            reader.peek().text not in _STOPS
            and not reader.longest(self.names.by_key)[1]
            and not reader.sees_dice()
            and not self._sees_italian_stat()
            and not (reader.peek().text == "a" and reader.peek(1).text in MISSILE)
            and not (reader.peek().text in ARTICLES and reader.longest(self.names.by_key, reader.at + 1)[1])
        ):
            is_hyphen = reader.peek().text == "-" and reader.peek(1).sort is Sort.WORD
            if reader.peek().sort is not Sort.WORD and not is_hyphen:
                break
            reader.take()
        if len(reader.typed(first)) > limits.NAME_LENGTH:
            raise reader.error(Problem.BAD_NAME, first)
        return reader.typed(first)

    def _sees_italian_stat(self) -> bool:
        """With its number, since a weapon's name may hold the same word."""
        length = self.reader.longest(STAND_INS)[1]
        return (
            bool(length)
            and self.reader.peek(length + (self.reader.peek(length).text == "di")).sort is Sort.NUMBER
        )

    def _unknown(self) -> RulesError:
        reader, first = self.reader, self.reader.at
        if reader.peek().text in _BONUSES or reader.sees_signed():
            return RulesError(Problem.BONUS, reader.text[reader.peek().start :])
        if repeats := SEVERAL_TIMES.match(reader.text, reader.peek().start):
            return RulesError(Problem.ROLLED_ONCE, repeats[0])
        is_listed = reader.peek(-1).text in AND or (self.opponents and reader.peek(-1).text in _AGAINST)
        if not is_listed and (self.opponents or self.so_far.defence is not None):
            fixes, error = (
                moved_to_note(reader, first, _STOPS | _STATS.keys(), _FILLERS | {"to"}, self._has_role),
                reader.unread(),
            )
            error.fixes = tuple(fixes)
            return error
        if not reader.phrase(_STOPS, (), {}):
            return reader.unread()
        reader.refuse_numbered(first, self.names.by_key)
        return reader.error(Problem.UNKNOWN_NAME, first)
