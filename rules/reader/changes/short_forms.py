"""Tells a feature's short form from a preposition of the same spelling: `-2 to per`, but `-2 per round`."""

from rules.reader.cursor import Cursor
from rules.reader.entries import EntryNames
from rules.reader.scene import Scene
from rules.reader.spans import Label, Span
from rules.words.concepts import C


def with_short_forms(cursor: Cursor, scene: Scene, entries: EntryNames) -> Cursor:
    """Labels as an entry, or as an unknown word, each one that cannot be a preposition where it stands."""
    text, found = cursor.text, cursor.part(0, len(cursor.spans))
    for index, span in enumerate(cursor.spans):
        at = span.first
        if span.label is Label.KEYWORD and span.stop == at + 1 and text.means(at, C.SHORT_FORM):
            entry = entries.short(text, at) or entries.loose(text, at, span.stop, by_any_word=False)
            if _is_a_feature(found, index, is_on_a_sheet=bool(entry and scene.has_entry(entry.names[0]))):
                found.spans[index] = entry or Span(Label.WORD, at, span.stop, span.key)
    return found


def _is_a_feature(cursor: Cursor, index: int, is_on_a_sheet: bool) -> bool:
    text, before, following = cursor.text, cursor.span(index - 1), cursor.span(index + 1)
    if cursor.typed(index, index + 1).isupper() and not text.body.isupper():
        return True
    if before.has(C.TO, C.ON) and cursor.span(index - 2).label in (Label.NUMBER, Label.DICE):
        return True
    is_last = following.label is Label.END or text.is_parted(following.first)
    is_set = "=" in text.gap(following.first) + text.gap(following.stop)[:1]
    is_before_link = text.means(following.first, C.AND, C.BY, C.TO, C.FOR, C.UNTIL)
    if is_last or is_set or (is_before_link and not following.has(C.ARTICLE)):  # the Italian `a` means to
        return True
    is_first = not index or cursor.is_parted(index) or before.has(C.AND)
    is_signed = following.label is Label.SIGN and not cursor.span(index).has(C.WITH)  # con +2
    return is_signed and (is_first or is_on_a_sheet)
