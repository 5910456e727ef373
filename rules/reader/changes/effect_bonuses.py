"""Reads an effect's bonus, and the features that it is for: `VO +8`, or `-2 to agi and str`."""

from dataclasses import dataclass, field
from typing import Any

from rules.errors import Problem
from rules.reader.amounts import bracketed, is_number, sees_amount, take_amount
from rules.reader.bonus import sees_bonus, take_bonus
from rules.reader.changes.durations import sees_duration
from rules.reader.cursor import Cursor
from rules.reader.fixes import replaced
from rules.reader.scene import Scene
from rules.reader.spans import Form, Label, Span
from rules.words.concepts import LINKS, STATS, C
from rules.words.tokens import parse_name


@dataclass(slots=True)
class Item:
    """Holds one effect while it is being read."""

    phrase: range = range(0)
    features: list[str] = field(default_factory=list)
    other_bonuses: list[tuple[str, int]] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)  # of its `Change`


def set_field(cursor: Cursor, items: list[Item], name: str, value: object, first: int) -> None:
    """Gives the last effect a bonus or a duration, refusing a second of one kind."""
    items[:] = items or [Item()]
    fields = items[-1].fields
    if name in fields or {name, *fields} >= {"rounds", "until"}:
        raise cursor.error(Problem.REPEATED, first)
    fields[name] = value


def sees_signed(cursor: Cursor) -> bool:
    return sees_bonus(cursor) or (cursor.sees(Label.SIGN) and sees_amount(cursor, 1))


def take_signed(cursor: Cursor, scene: Scene, items: list[Item]) -> None:
    """Takes a bonus for the last effect, with the features before or after it."""
    first = cursor.at
    is_attached = items and items[-1].phrase.stop == first and not cursor.is_parted()
    if sees_bonus(cursor) and cursor.peek(2).label is not Label.SYMBOL:
        bonus = str(take_bonus(cursor))
    else:
        bonus = f"-{bracketed(take_amount(cursor))}" if cursor.take().key == "-" else take_amount(cursor)
    if bonus == "0":
        raise cursor.error(Problem.UNREAD, first)
    features = _features_before(cursor, scene, items) if is_attached else []
    items[:] = items or [Item()]
    item, last = items[-1], cursor.span(first - 1)
    if not features:
        features, last = _take_features_after(cursor, scene, item), cursor.peek(-1)
    if not (features and item.features):
        set_field(cursor, items, "amount", bonus, first)
    elif item.fields["amount"] != bonus:  # str +2, agi -1
        if not (is_number(bonus) and _is_feature(scene, last)):
            raise cursor.error(Problem.REPEATED, first)
        item.other_bonuses += ((parse_name(each), int(bonus)) for each in features)
        return
    item.features += features


def _is_feature(scene: Scene, span: Span) -> bool:
    if span.label is not Label.ENTRY:
        return span.has_any(STATS)
    return all(span.names[0] not in each for each in (scene.effects, *(s.weapons for s in scene.sheets)))


def _features_before(cursor: Cursor, scene: Scene, items: list[Item]) -> list[str]:
    """Splits the feature off `blessed VO +8`. After a name and a comma, the whole phrase is one."""
    phrase, last = items[-1].phrase, cursor.span(items[-1].phrase.stop - 1)
    is_feature = _is_feature(scene, last)
    is_apart = cursor.is_parted(phrase.start) or (is_feature and cursor.span(phrase.start - 1).has(C.AND))
    if items[1:] and is_apart and (len(phrase) == 1 or not is_feature):
        found = [] if last.has(C.EVERYTHING) else [cursor.name_of(phrase)]
        items.pop()
        while items[1:] and len(items[-1].phrase) == 1 and not items[-1].fields:  # agi and str -2
            if not _is_feature(scene, cursor.span(items[-1].phrase.start)):
                break
            found.insert(0, cursor.name_of(items.pop().phrase))
        return found
    if not is_feature or (last.form is Form.LOOSE and len(last.key) < 3):
        return []
    if last.form is Form.LOOSE:
        error = cursor.error(Problem.MIXED_NAME, phrase.start, stop=phrase.stop)
        meant = replaced(cursor.text, cursor.bounds(phrase.stop - 1, phrase.stop), last.names[0])
        error.fixes = meant, cursor.quoted(phrase)
        raise error
    stop = phrase.stop - 1
    while stop > phrase.start and cursor.span(stop - 1).has_any(LINKS):
        stop -= 1
    items[-1].phrase = range(phrase.start, stop)
    return [cursor.name_of(range(phrase.stop - 1, phrase.stop))]


def _take_features_after(cursor: Cursor, scene: Scene, item: Item) -> list[str]:
    """Takes the end of `+2 to agi and str`."""
    if cursor.is_parted() or sees_duration(cursor):
        return []
    following = cursor.past(LINKS | {C.THEIR, C.SELF})
    span = cursor.span(following)
    if span.has(C.EVERYTHING, C.ROLLS):
        cursor.at = following + 1 + cursor.span(following + 1).has(C.ROLLS)
        return []
    is_cause = any(each.has(C.FROM, C.BY, C.FOR) for each in cursor.spans[cursor.at : following])
    is_unknown = span.label is Label.WORD and not is_cause and bool(item.phrase or following > cursor.at)
    if not (_is_feature(scene, span) or is_unknown) or (is_cause and span.form is Form.LOOSE):
        return []
    cursor.at = following
    found = [cursor.name_of(cursor.phrase() if is_unknown else range(following, following + 1))]
    cursor.at = max(cursor.at, following + 1)
    while (
        cursor.peek().has(C.AND, C.OR) or cursor.is_parted() or cursor.peek().key == "/"
    ) and not cursor.done:
        following = cursor.past(LINKS | {C.AND, C.OR}, cursor.at + (cursor.peek().key == "/"))
        if not _is_feature(scene, cursor.span(following)) or cursor.span(following + 1).label in (
            Label.SIGN,
            Label.WORD,
        ):
            break
        cursor.at = following + 1
        found.append(cursor.name_of(range(following, cursor.at)))
    cursor.at += cursor.peek().has(C.ROLLS) and not cursor.is_parted()
    return found
