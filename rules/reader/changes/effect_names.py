"""Checks that the words taken for a new effect's name are meant as one."""

from rules.errors import Problem
from rules.reader.cursor import Cursor
from rules.reader.fixes import replaced
from rules.reader.spans import Form, Label
from rules.words.concepts import C


def refuse_mixed_name(cursor: Cursor, phrase: range, has_subject: bool, is_alone: bool) -> None:
    """Lets a new name hold a number or a character only if it is plainly meant to."""
    labels = {cursor.span(each).label for each in phrase}
    if len(phrase) == 1 and Label.NAME in labels and not (has_subject and is_alone):
        raise cursor.error(Problem.WHO_ACTS, phrase.start, stop=phrase.stop)
    for index in phrase if len(phrase) > 1 else ():
        if (fixes := _other_readings(cursor, phrase, index, has_subject)) is None:
            continue
        error = cursor.error(Problem.MIXED_NAME, phrase.start, stop=phrase.stop)
        is_altering = any(cursor.text.means(cursor.span(each).first, C.ALTERS) for each in phrase)
        if not (is_altering or labels >= {Label.ENTRY, Label.NUMBER}):
            error.fixes = (*fixes, cursor.quoted(phrase))
        raise error


def refuse_run_on(cursor: Cursor, phrase: range, skipped: list[int]) -> None:
    """Needs a comma or `and` before a second effect, which the end of `AR +2 vs missiles` is not."""
    first = phrase.start
    while first - 1 in skipped:
        first -= 1
    if not any(cursor.is_parted(at) or cursor.span(at).has(C.AND) for at in range(first, phrase.start + 1)):
        raise cursor.unread_as_note(first, phrase.stop)


def _other_readings(cursor: Cursor, phrase: range, index: int, has_subject: bool) -> list[str] | None:
    """Gives corrected texts for a span that may have a role of its own, and None for one that cannot."""
    span, text = cursor.span(index), cursor.text
    if span.label in (Label.DICE, Label.FORMULA):
        raise cursor.error(Problem.UNREAD, index, stop=index + 1)
    if span.label is Label.NAME and span.form is not Form.LOOSE and not (has_subject or span.key):
        if not cursor.before(index).has(C.BY, C.OF, C.FROM, C.WITH):
            raise cursor.error(Problem.WHO_ACTS, index, stop=index + 1)
    elif span.label is Label.NUMBER and span.form is not Form.LOOSE and not text.means(span.stop, C.UNIT):
        is_last = index + 1 == phrase.stop and all(
            cursor.span(each).label is not Label.ENTRY for each in phrase
        )
        return [replaced(text, cursor.bounds(index, index + 1), f"{span.key} rounds")] if is_last else []
    elif span.has(C.ROUNDS) and any(cursor.span(each).has(C.FOR) for each in phrase):
        return []
    return None
