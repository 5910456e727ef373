"""Reads an attack or spell such as `12 ar 3 dmg 8` or `Goblin with axe`.

call    = part... ["#" note]                parts come in any order, among small words and verbs
part    = list | ["with"] weapon | [skill] number | "matrix" column | defence | damage | "missile" | spell
skill   = "to hit" | "cast"
defence = ("ar" | "st") number
damage  = "dmg" (number | range | dice) | number "dmg" | range | dice
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from rules.errors import Problem, RulesError
from rules.reading import lists
from rules.reading.asides import alters, refuse_asides, refuse_repeats, refuse_slips
from rules.reading.bonus import BONUS_WORDS, sees_bonus, take_bonus
from rules.reading.classifier import Grammar
from rules.reading.concepts import LINKS, SMALL, STATS, C
from rules.reading.cursor import WORDS, Cursor
from rules.reading.deciding import read
from rules.reading.entries import entry_names
from rules.reading.lists import LIST_WORDS, Mention
from rules.reading.matching import resembles
from rules.reading.roster import Roster
from rules.reading.scene import Scene
from rules.reading.spans import Form, Label
from rules.reading.tokens import name_key
from rules.sheets.sheet import EMPTY_SHEET, Sheet, Weapon
from rules.sheets.text import take_separating_dash, take_value
from rules.two_d10.action import DIE, Kind
from rules.two_d10.call import Call, Line
from rules.two_d10.sides import actors_and_targets

_VERBS = frozenset({C.ATTACK, C.ATTACKS, C.ATTACKED, C.SPELL})
_SKIPPED = SMALL | _VERBS | {C.AGAINST, C.AND}
_CONCEPTS = _SKIPPED | LIST_WORDS | BONUS_WORDS | STATS
_CONCEPTS |= {C.DAMAGE, C.MATRIX, C.PRONOUN, C.TIMES, C.REPEATED, C.THROUGH}
_OF_BLOWS = frozenset({C.SHOOTS, C.MISSILE, C.MELEE})
_WEAK = _VERBS | _OF_BLOWS | {C.TAKE, C.OFF, C.HP, C.LEVEL, C.EXCEPT, C.EVERYONE}
_GAMES_DICE = Weapon(2, 2 * DIE)


@dataclass(frozen=True, slots=True)
class Given:
    """Holds what the command or the form has settled before the text is read."""

    kind: Kind = Kind.ATTACK
    weapon: str = ""
    opponents: tuple[str, ...] = ()
    is_for_players: bool = False  # as a GM's call is
    may_be_bare: bool = False  # with no number, target or weapon


def parse_call(
    text: str, kind: Kind = Kind.ATTACK, *, sheet: Sheet = EMPTY_SHEET, names: Iterable[str] = ()
) -> Call:
    """Reads an action, or raises `RulesError`. Of two `names` in the text, the first acts on the second."""
    line = parse_line(text, kind, sheet=sheet, names=names)
    if several := line.actors[1:] or line.opponents[1:]:
        raise RulesError(Problem.TWO_TARGETS, several[0])
    return line.call


def parse_line(
    text: str, kind: Kind = Kind.ATTACK, *, sheet: Sheet = EMPTY_SHEET, names: Iterable[str] = ()
) -> Line:
    """Reads a text as `parse_call` does, but lets it list several actors or opponents."""
    return read_line(text, Scene(Roster.of(names), sheet), Given(kind))


def read_line(text: str, scene: Scene, given: Given) -> Line:
    weapons = entry_names(chain.from_iterable(sheet.weapons for sheet in scene.sheets))
    concepts = _CONCEPTS if given.kind is Kind.SPELL else _CONCEPTS | _OF_BLOWS
    grammar = Grammar(
        concepts, scene.roster, weapons, by_any_word=True, has_spells=given.kind is Kind.SPELL, weak=_WEAK
    )
    return read(text, grammar, lambda cursor: _Parser(cursor, scene, given, weapons.names).line())


class _Parser:
    def __init__(self, cursor: Cursor, scene: Scene, given: Given, weapons: tuple[str, ...]) -> None:
        self.cursor = cursor
        self.scene = scene
        self.given = given
        self.weapons = weapons
        self.so_far = Call(kind=given.kind, weapon=given.weapon, note=cursor.text.note)
        self.mentions: list[Mention] = []
        self.tools: list[range] = []  # phrases that may be the weapon
        self.phrases: list[range] = []  # and the others
        self.spare: set[int] = set()
        self.armour_at: int | None = None
        self.games_dice_at: int | None = None

    def line(self) -> Line:
        cursor = self.cursor
        refuse_repeats(cursor)
        while not cursor.done:
            self._step()
        self._settle_weapon()
        mentions = self._mentions_with_roles()
        if self.given.opponents and mentions:
            raise cursor.error(Problem.TWO_TARGETS, mentions[0].first, stop=mentions[0].stop)
        called = self._called(mentions)
        actors, opponents = actors_and_targets(cursor, mentions[bool(called) :], self.scene)
        actors = (*lists.names_in(cursor, called), *actors) if called else actors
        is_for_self_too = opponents and self.given.kind is Kind.SPELL and self._lists_self(mentions[-1])
        opponents = tuple(dict.fromkeys([*opponents, self.scene.own])) if is_for_self_too else opponents
        opponents = opponents or self.given.opponents
        self._settle_phrases(
            mentions, has_actor=bool(actors) or self.given.is_for_players, has_target=bool(opponents)
        )
        refuse_asides(cursor, self.spare)
        call = self.so_far
        if self.armour_at is not None and call.kind is not Kind.ATTACK:
            raise cursor.error(Problem.UNREAD, self.armour_at, stop=self.armour_at + 1)
        is_bare = not opponents and replace(call, note="", is_shot=False) == Call(kind=call.kind)
        if is_bare and not self.given.may_be_bare:
            raise RulesError(Problem.UNFINISHED, cursor.text.body)
        if call.is_shot and call.damage and call.defence is None:
            call = replace(call, kind=Kind.MISSILE)
        call = replace(call, actor="".join(actors[:1]), opponent="".join(opponents[:1]))
        return Line(call, actors, opponents, is_for_party=bool(called and lists.is_party(cursor, called)))

    def _lists_self(self, mention: Mention) -> bool:
        """Finds `me and` before a list, or `and me` at the end of the line."""
        cursor = self.cursor
        is_before = cursor.span(mention.first - 1).has(C.AND) and cursor.span(mention.first - 2).has(C.SELF)
        is_after = cursor.span(mention.stop).has(C.AND) and cursor.span(len(cursor.spans) - 1).has(C.SELF)
        return bool(self.scene.own) and (is_before or is_after)

    def _called(self, mentions: list[Mention]) -> Mention | None:
        """Picks the list that a GM's call starts with, which names who rolls."""
        is_leading = mentions and self.cursor.past(SMALL, 0) == mentions[0].first
        return mentions[0] if is_leading and self.given.is_for_players else None

    def _step(self) -> None:
        cursor, span, first = self.cursor, self.cursor.peek(), self.cursor.at
        if lists.sees_mention(cursor):
            self._take_mention()
        elif span.label is Label.WORD and self._is_healing():
            self._take_healing()
        elif span.label in WORDS:
            self._take_phrase()
        elif span.has_any(STATS) and self._take_stat():
            return
        elif sees_bonus(cursor) or span.has(C.BONUS, C.MALUS):
            take_bonus(cursor) if sees_bonus(cursor) else cursor.take()
            raise cursor.error(Problem.BONUS, first)
        elif cursor.accept(C.DAMAGE) or span.label is Label.DICE or self._sees_range():
            self._take_damage(first)
        elif cursor.accept(C.MATRIX):
            self._take_column(first)
        elif span.label is Label.NUMBER:
            self._take_bare_number()
        elif span.has(C.SHOOTS, C.MISSILE, C.MELEE):
            self._take_manner()
        elif span.has(C.PRONOUN) and cursor.peek(1).label not in WORDS:
            raise cursor.error(Problem.UNKNOWN_NAME, first, stop=first + 1)
        elif span.has(C.EVERYONE) and self.given.is_for_players and first == cursor.past(SMALL, 0):
            self._take_everyone()
        elif span.has(C.EVERYONE) and not lists.sees_mention(cursor, first + 1):
            raise cursor.who_is_everyone(first)
        elif span.has_any(_SKIPPED | {C.CAST, C.TO_HIT, C.EVERYONE}) or span.key in ("-", ">", "→"):
            cursor.take()
            cursor.at += span.has(C.WITH) and cursor.peek().key == "/"  # w/
        elif span.label is Label.KEYWORD and not span.has_any(STATS):
            self.spare.add(first)
            cursor.take()
        else:
            raise cursor.error(Problem.UNREAD, first, stop=first + 1) if span.concepts else cursor.unread()

    def _take_mention(self) -> None:
        cursor = self.cursor
        self.mentions.append(lists.take_mention(cursor))
        is_numbered = cursor.text.token(cursor.peek().first - 1).text.isdecimal()
        has_unit = (
            cursor.peek(1).label is Label.WORD or cursor.peek(1).has(C.DAMAGE, C.TO_HIT) or self._sees_range()
        )
        is_group = cursor.peek(-1).form is Form.GROUP
        if cursor.sees(Label.NUMBER) and not (is_numbered or is_group or has_unit or sees_bonus(cursor)):
            raise lists.unknown_name(cursor, cursor.at - 1, cursor.at + 1)  # Ogre 2

    def _is_healing(self) -> bool:
        """Tells the verb of `heal Brand`, which as a note would leave a spell against him."""
        cursor = self.cursor
        is_verb = self.given.kind is Kind.SPELL and cursor.text.means(cursor.peek().first, C.HEALS)
        has_spell = self.so_far.weapon or any(span.label is Label.ENTRY for span in cursor.spans)
        return (
            is_verb
            and not has_spell
            and cursor.span(cursor.past(SMALL, cursor.at + 1)).label is Label.NAME
            and bool(self._cures)
        )

    @property
    def _cures(self) -> list[str]:
        return [name for name, weapon in self.scene.sheet.weapons.items() if weapon.heals]

    def _take_healing(self) -> None:
        self.cursor.take()
        if self._cures[1:]:
            error = self.cursor.error(Problem.AMBIGUOUS, self.cursor.at - 1)
            error.options = tuple(self._cures)
            raise error
        self._set(self.cursor.at - 1, weapon=self._cures[0])

    def _take_everyone(self) -> None:
        if (mention := lists.take_mention(self.cursor)).excepted:
            self.mentions.append(mention)

    def _take_phrase(self) -> None:
        cursor = self.cursor
        is_marked = cursor.before(cursor.at, SMALL - {C.WITH}).has(C.WITH)
        phrase = cursor.phrase(
            frozenset({C.OF}) if is_marked or cursor.sees(Label.ENTRY) else LINKS - {C.WITH, C.ON}
        )
        entries = [name for index in self._entries(phrase) for name in cursor.span(index).names]
        has_spell = any(
            name in sheet.weapons and name not in sheet.arms
            for sheet in self.scene.sheets
            for name in entries
        )
        is_tool = is_marked or (
            entries and (self.given.kind is not Kind.SPELL or len(phrase) == 1 or has_spell)
        )
        (self.tools if is_tool else self.phrases).append(phrase)

    def _entries(self, phrase: range) -> list[int]:
        spans = ((index, self.cursor.span(index)) for index in phrase)
        return [
            index
            for index, span in spans
            if span.label is Label.ENTRY and (len(span.key) > 2 or len(phrase) == 1)
        ]

    def _take_manner(self) -> None:
        cursor = self.cursor
        is_marked = cursor.before(cursor.at, SMALL - {C.WITH}).has(C.WITH)
        span = cursor.take()
        if is_marked and (cursor.peek().label in WORDS or self._is_damage_typed()):  # with fire dmg 4
            cursor.at -= 1
            self.tools.append(cursor.phrase(frozenset({C.OF})))
        elif span.has(C.MISSILE):
            self.so_far = replace(self.so_far, kind=Kind.MISSILE)
        elif span.has(C.SHOOTS):
            self.so_far = replace(self.so_far, is_shot=True)

    def _is_damage_typed(self) -> bool:
        return any(span.label is Label.DICE or span.has(C.DAMAGE) for span in self.cursor.spans)

    def _take_stat(self) -> bool:
        """Takes a stat with its number. Without one, `cast` and `to hit` are verbs."""
        cursor, first, kind = self.cursor, self.cursor.at, self.so_far.kind
        span, following = cursor.peek(), cursor.span(cursor.past(frozenset({C.OF, C.IS}), first + 1))
        is_skill = span.has(C.CAST if kind is Kind.SPELL else C.TO_HIT)
        has_number = following.label in (Label.NUMBER, Label.SIGN)
        if not (span.has(C.AR, C.ST) or (is_skill and has_number)):
            if has_number:
                raise cursor.error(Problem.UNREAD, first, stop=first + 1)
            return False
        cursor.at = cursor.past(frozenset({C.OF, C.IS}), first + 1)
        if cursor.peek().key == "+":
            cursor.signed()
            raise cursor.error(Problem.BONUS, first)
        take_separating_dash(cursor)
        number = cursor.signed()
        self._set(first, **{"target" if is_skill else "defence": number})
        if span.has(C.AR):
            self.armour_at = first
        elif span.has(C.ST) and kind is Kind.ATTACK:
            self.so_far = replace(self.so_far, kind=Kind.MISSILE)
        return True

    def _take_column(self, first: int) -> None:
        cursor = self.cursor
        cursor.at = cursor.past()
        if cursor.peek().label not in (*WORDS, Label.KEYWORD, Label.NAME):  # a column may be called Missile
            raise cursor.unread()
        start = cursor.at
        cursor.take()
        while cursor.sees(Label.WORD) or (
            cursor.peek().has_any(_VERBS | _OF_BLOWS) and not cursor.is_parted()
        ):
            cursor.take()
        self._set(first, column=cursor.name_of(range(start, cursor.at)))

    def _sees_range(self) -> bool:
        """Tells the damage `1-8` from the malus in `12-1`."""
        cursor = self.cursor
        low, dash, high = (cursor.peek(ahead).key for ahead in range(3))
        is_joined = dash == "-" and not (cursor.gap(1) or cursor.gap(2))
        return is_joined and low.isdecimal() and high.isdecimal() and int(low) < int(high)

    def _take_bare_number(self) -> None:
        cursor, first = self.cursor, self.cursor.at
        number, following = cursor.number(), cursor.peek()
        is_counting = following.label is Label.WORD and not cursor.gap().strip()
        if self._accept_closing_damage():
            self._set(first, damage=Weapon(1, number))
        elif is_counting and (
            self.mentions or self.phrases or cursor.text.means(following.first, C.UNIT)
        ):  # 10 minutes
            self.spare.update([first, *cursor.phrase()])
        elif not cursor.is_parted(first) and any(each.stop == first for each in self.phrases):  # level 3
            self.spare.add(first)
        else:
            self._set(first, target=number)

    def _take_damage(self, first: int) -> None:
        cursor = self.cursor
        is_bare = cursor.at == first
        cursor.at = cursor.past(frozenset({C.OF, C.IS}))
        if cursor.peek(1).key == "-" and cursor.gap(1) and not cursor.gap(2):
            value: int | Weapon = cursor.number()  # `dmg 6 -1` is a malus, not a range
        else:
            value = take_value(cursor)
        damage = value if isinstance(value, Weapon) else Weapon(1, value)
        if (
            not self._accept_closing_damage()
            and is_bare
            and damage == _GAMES_DICE
            and cursor.sees(Label.DICE, -1)
        ):
            self.games_dice_at = first
        else:
            self._set(first, damage=damage)

    def _accept_closing_damage(self) -> bool:
        """Takes the word in `6 damage`, which in `12 damage 6` belongs to the next number."""
        cursor = self.cursor
        word = cursor.past(frozenset({C.OF}))
        is_closing = cursor.span(word).has(C.DAMAGE) and cursor.span(word + 1).label not in (
            Label.NUMBER,
            Label.DICE,
            Label.SIGN,
        )
        cursor.at = word + 1 if is_closing else cursor.at
        return is_closing

    def _set(self, first: int, stop: int | None = None, **fields: Any) -> None:
        call = self.so_far
        is_repeated = any(getattr(call, field) not in (None, "") for field in fields)
        self.so_far = call = replace(call, **fields)
        if is_repeated or (call.column and call.target is not None):
            raise self.cursor.error(Problem.REPEATED, first, stop=stop)

    def _settle_weapon(self) -> None:
        """Picks the weapon. Bare `2d10` is the game's own dice, unless nothing else gives the damage."""
        cursor, call = self.cursor, self.so_far
        known = [each for each in self.tools if self._entries(each)]
        is_sheetless = (self.tools and not known) or (call.defence is not None and not self.weapons)
        if self.games_dice_at is not None and is_sheetless and not call.damage:
            self.so_far = call = replace(call, damage=_GAMES_DICE)
        for phrase in self.tools:
            entries = self._entries(phrase)
            if known and not entries:
                self.phrases.append(phrase)
                continue
            if len(entries) == 1 and not call.damage:  # with my trusty sword
                self.spare.update(
                    index for index in phrase if index not in entries and not cursor.span(index).concepts
                )
                phrase = range(entries[0], entries[0] + 1)
            self._set(phrase.start, phrase.stop, weapon=cursor.name_of(phrase))

    def _mentions_with_roles(self) -> list[Mention]:
        """Leaves to the note any name in a clause of purpose: `Ogre, to protect Brand`."""
        cursor, kept = self.cursor, list[Mention]()
        ends = {phrase.stop: phrase for phrase in self.phrases}
        for mention in self.mentions:
            start = mention.first
            while cursor.span(start - 1).has(C.ARTICLE) and start - 1 not in ends:
                start -= 1
            phrase = ends.get(start)
            is_purpose = (
                phrase and cursor.span(phrase.start - 1).has(C.TO, C.FOR) and not cursor.is_parted(start)
            )
            is_chatter = cursor.span(mention.first).form is Form.LOOSE and self._is_inside_phrase(mention)
            if (is_purpose and kept) or (is_chatter and self.mentions[1:]):
                self.spare.update(range(mention.first, mention.stop))
            else:
                kept.append(mention)
        return kept

    def _is_inside_phrase(self, mention: Mention) -> bool:
        return any(each.stop == mention.first for each in self.phrases)

    def _settle_phrases(self, mentions: list[Mention], has_actor: bool, has_target: bool) -> None:
        """Makes a spell's name the note. Other unknown words are a missing name, a slip or an aside."""
        cursor = self.cursor
        is_complete = has_target or self.so_far.defence is not None
        for phrase in self.phrases:
            refuse_slips(cursor, phrase)
            self._refuse_misspelt_weapon(phrase)
            before = cursor.before(phrase.start)
            is_listed = (
                before.has(C.AND)
                and cursor.before(phrase.start, frozenset({C.AND, C.ARTICLE})).label is Label.NAME
            )
            is_aimed_at = before.has(C.AGAINST, C.ATTACKS) or (before.has(C.ON) and phrase.start < 3)
            if self._is_spell(phrase, mentions, has_actor) and is_complete:
                name = cursor.typed(phrase.start, phrase.stop)
                self.so_far = replace(self.so_far, note="; ".join(filter(None, [name, self.so_far.note])))
            elif not is_complete or is_listed or (is_aimed_at and not has_actor):
                is_numbered = (
                    cursor.span(phrase.stop).label is Label.NUMBER and len(cursor.span(phrase.stop).key) == 1
                )
                stems = is_numbered and cursor.roster.near(cursor.typed(phrase.start, phrase.stop + 1))
                raise lists.unknown_name(cursor, phrase.start, phrase.stop + bool(stems))
            else:
                self.spare.update(phrase)

    def _is_spell(self, phrase: range, mentions: list[Mention], has_actor: bool) -> bool:
        """Takes a GM's unknown word for a spell only once the caster is known, since it may be their name."""
        cursor = self.cursor
        if self.given.kind is not Kind.SPELL or self.phrases[1:] or self._may_alter(phrase):
            return False
        is_aimed = cursor.span(phrase.stop).has(C.ON, C.AGAINST, C.TO) or bool(self.given.opponents)
        is_before_target = not mentions or phrase.stop <= mentions[-1].first
        return (
            is_aimed
            and is_before_target
            and (has_actor or not self.scene.is_gm)
            and not cursor.before(phrase.start).has(C.ON, C.AGAINST, C.AND)
        )

    def _may_alter(self, spell: range) -> bool:
        words = (index for index in spell if self.cursor.span(index).label is not Label.ENTRY)
        return any(alters(self.cursor, range(index, index + 1)) for index in words)

    def _refuse_misspelt_weapon(self, phrase: range) -> None:
        word = self.cursor.span(phrase.start).key
        if len(phrase) == 1 and len(word) > 2 and not self.so_far.weapon:
            near = [
                name
                for name in self.weapons
                if any(
                    resembles(word, part) or (len(part) > 2 and word.endswith(part))
                    for part in name_key(name).split()
                )
            ]
            if near:
                raise self.cursor.error(Problem.MISSING_WEAPON, phrase.start, *near[:3], stop=phrase.stop)
