"""Cuts a line of changes at its commas, and has each stretch read as scores or as effects."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, groupby

from rules import limits
from rules.errors import Problem, RulesError
from rules.reader import lists
from rules.reader.amounts import sees_amount
from rules.reader.bonus import sees_bonus
from rules.reader.changes import effects, score_parts, scores
from rules.reader.changes.clause import Clause, Kind, Line
from rules.reader.changes.durations import each_round_ahead, sees_duration
from rules.reader.changes.sheet_lists import read_list
from rules.reader.changes.short_forms import with_short_forms
from rules.reader.classifier import Grammar
from rules.reader.cursor import Cursor
from rules.reader.deciding import checking_fixes, decide
from rules.reader.entries import entry_names
from rules.reader.name_lists import read_names
from rules.reader.scene import Scene
from rules.reader.sheets.entries import split_name
from rules.reader.spans import Form, Label, Span, Text
from rules.sheets.stats import stat_served_by
from rules.words.concepts import SMALL, C
from rules.words.tokens import split_note

_OF_A_LIST = (Problem.NO_SCORE, Problem.NO_NAME, Problem.UNREAD, Problem.UNCLEAR_SIGN, Problem.MIXED_NAME)
_MOST_WORDS = 2  # in an effect that nothing else shows to be one


def read_changes(typed: str, scene: Scene, kind: Kind) -> Line:
    """Reads a line of changes, or raises `RulesError`. Each clause of the result has its names."""
    names = (name for sheet in scene.sheets for name in sheet if not stat_served_by(name))
    entries = entry_names(chain(scene.effects, names), has_published=True)
    grammar = Grammar(score_parts.CONCEPTS | effects.CONCEPTS, scene.roster, entries, has_formulas=True)
    line = checking_fixes(partial(_read, scene=scene, kind=kind, grammar=grammar), typed)
    lists.within_limit(name for each in line.clauses if each.change for name in each.names or ())
    return line


def _read(typed: str, scene: Scene, kind: Kind, grammar: Grammar) -> Line:
    def said() -> Line:
        return decide(Text(*split_note(typed)), grammar, lambda cursor: _line(cursor, scene, kind, grammar))

    if kind is not Kind.ENTRY:
        return said()
    who, listed = split_name(typed)
    try:
        names = read_names(who, scene.roster, scene.own) if who else ()
    except RulesError as error:
        error.fixes = tuple(f"{fix}: {listed.strip()}" for fix in error.fixes)
        raise
    if names[1:] and len(listed) > limits.TEXT_LENGTH:
        raise RulesError(Problem.TEXT_TOO_LONG)
    try:
        return Line(tuple(each._replace(names=names) for each in read_list(listed, scene, grammar)))
    except RulesError as error:
        error.fixes = tuple(f"{who}: {fix}" if who else fix for fix in error.fixes)
        try:
            return said()
        except RulesError as other:
            raise _likelier(error, other) from None


def _likelier(as_listed: RulesError, as_said: RulesError) -> RulesError:
    """Picks the error that says more about a line that is neither a list nor a sentence."""
    is_about_names = as_said.problem in (Problem.UNKNOWN_NAME, Problem.AMBIGUOUS, Problem.WHO_IS_EVERYONE)
    if as_listed.problem not in _OF_A_LIST or as_said.problem is Problem.TEXT_TOO_LONG:
        return as_listed
    if as_listed.problem is Problem.NO_SCORE and as_said.problem in (Problem.UNREAD, Problem.MAY_ALTER):
        return as_listed
    error = as_said if as_said.fixes or is_about_names or not as_listed.fixes else as_listed
    error.fixes = (*as_said.fixes, *([] if is_about_names else as_listed.fixes))
    return error


def _line(cursor: Cursor, scene: Scene, kind: Kind, grammar: Grammar) -> Line:
    cursor = with_short_forms(cursor, scene, grammar.entries)
    clauses, notes = list[Clause](), [cursor.text.note]
    for reading, group in groupby(_stretches(cursor, scene, kind, grammar), key=lambda each: each[1]):
        stretches = [stretch for stretch, _reading in group]
        part = cursor.part(stretches[0].start, stretches[-1].stop)
        if isinstance(reading, list):
            clauses += reading * len(stretches)
        elif reading is Kind.EFFECT:
            clauses += effects.read_effects(
                part, scene, kind, has_subject=bool(clauses and clauses[-1].names)
            )
        else:
            clauses += scores.read_scores(part, scene, kind, notes)
    if not clauses or (clauses[1:] and not all(each.change for each in clauses)):
        raise RulesError(Problem.UNFINISHED, cursor.text.body)
    return Line(tuple(_with_names(clauses)), "; ".join(filter(None, notes)))


def _with_names(clauses: list[Clause]) -> Iterator[Clause]:
    """Gives a clause that names nobody to the characters of the one before it."""
    named = next((each.names for each in clauses if each.names), ())
    if named and clauses[0].names is None:  # `agi 20, Brand str 30` gives the first to nobody
        raise RulesError(Problem.WHO_ACTS, named[0])
    last = Clause((), None)
    for clause in clauses:
        last = last if clause.names is None else clause
        yield clause._replace(names=last.names, is_for_party=last.is_for_party)


def _stretches(
    cursor: Cursor, scene: Scene, kind: Kind, grammar: Grammar
) -> Iterator[tuple[range, Kind | list[Clause]]]:
    """Gives each stretch between commas, with its kind, or its entries if it is written as on a sheet."""
    pieces, start = [*_pieces(cursor)], None
    before: Cursor | None = None
    was_effect = False
    for piece, following in zip(pieces, [*pieces[1:], range(0)], strict=False):
        start = piece.start if start is None else start
        part, after = cursor.part(start, piece.stop), cursor.part(following.start, following.stop)
        if following and _is_only_a_subject(part, kind):
            continue
        is_effect = _is_effect(part, scene, kind, before, was_effect, after)
        is_corrected = after.peek().has(C.NOT, C.IS, C.FROM)  # agi 23, was 21
        listed = (
            None if is_effect or is_corrected or kind is not Kind.ENTRY else _as_listed(part, scene, grammar)
        )
        yield range(start, piece.stop), listed or (Kind.EFFECT if is_effect else Kind.ENTRY)
        start, before, was_effect = None, part, is_effect


def _pieces(cursor: Cursor) -> Iterator[range]:
    """Cuts at each comma or `and` that is not inside a list of characters."""
    start = 0
    while not cursor.done:
        is_cut = cursor.peek().has(C.AND) or (cursor.is_parted() and ":" not in cursor.gap())
        if is_cut and cursor.at > start:
            yield range(start, cursor.at)
            start = cursor.at
        lists.take_mention(cursor) if lists.sees_mention(cursor) else cursor.take()
    yield from [range(start, cursor.at)] if cursor.spans else []


def _as_listed(part: Cursor, scene: Scene, grammar: Grammar) -> list[Clause] | None:
    first = int(part.peek().has(C.AND))
    with suppress(RulesError):
        if not any(span.label is Label.NAME or span.form is Form.QUOTED for span in part.spans):
            return read_list(part.text.body[slice(*part.bounds(first, len(part.spans)))], scene, grammar)
    return None


def _words(part: Cursor) -> list[Span]:
    """Lists the spans that say something other than whom a change is for."""
    linking = SMALL | lists.LIST_WORDS
    return [span for span in part.spans if span.label is not Label.NAME and not span.has_any(linking)]


def _is_only_a_subject(part: Cursor, kind: Kind) -> bool:
    return all(Kind.EFFECT not in kind and span.has_any(score_parts.VERBS) for span in _words(part))


def _is_effect(
    part: Cursor, scene: Scene, kind: Kind, before: Cursor | None, was_effect: bool, after: Cursor
) -> bool:
    """Tells an effect from a score by its own words, and where those do not say, by the command's kind."""
    words, places = _words(part), [*_places(part)]
    if any(map(sees_duration, places)) or each_round_ahead(part) or _is_stacked(part, scene, kind):
        return True
    unknown = [span for span in words if span.label is Label.WORD and not score_parts.is_earned(part, span)]
    if any(span.has(C.FULL) for span in words) and (
        Kind.EFFECT not in kind or not unknown or words[-1].has(C.FULL)
    ):
        return False
    has_subject = any(map(lists.sees_mention, places))
    is_timed = bool(after.spans) and sees_duration(after.part(after.peek().has(C.AND), 99))
    if not any(map(sees_amount, places)):
        if not words:
            return was_effect or (kind is Kind.EFFECT and before is None)
        is_stated = is_timed or any(span.has(C.END, C.NONE, C.IS) for span in part.spans)
        is_shown = is_stated and not any(span.has(C.DOWN, C.DEFENDS, C.SPELL) for span in words)
        return Kind.EFFECT in kind or was_effect or is_shown or _looks_like_a_condition(part, before, kind)
    has_equals = any("=" in each.gap() for each in places)
    last = unknown[-1].first if unknown and kind is Kind.EFFECT else -1  # `experience boost` is an effect
    is_award = any(score_parts.is_earned(part, span) and span.first > last for span in words)
    if has_equals or is_award or any(span.has(C.DAMAGE, C.HP) for span in words):
        return False
    signs = [
        each.at for each in places if sees_bonus(each) or (each.sees(Label.SIGN) and sees_amount(each, 1))
    ]
    if not signs:
        is_number_alone = was_effect and len(words) == 1
        is_a_name = unknown and not any(span.has_any(score_parts.VERBS) or span.key == "/" for span in words)
        return is_number_alone or (Kind.EFFECT in kind and bool(is_a_name))
    if is_timed or (was_effect and not has_subject):
        return True
    is_named_first = bool(unknown) and unknown[0].first < part.span(signs[0]).first
    if kind is Kind.EFFECT:
        return bool(unknown) or not any(scene.is_counter(name) for span in words for name in span.names)
    is_after_colon = has_subject and ":" in part.text.gap(words[0].first)
    return is_named_first and (kind is Kind.STAKE or (kind is Kind.HP and is_after_colon))


def _is_stacked(part: Cursor, scene: Scene, kind: Kind) -> bool:
    """Tells `exhaustion += 1` from a change to an entry, which a stake writes with a capital if it is new."""
    words = _words(part)
    at = next((index for index, span in enumerate(words) if span.label is Label.SIGN), 0)
    if not (at and part.text.gap(words[at].stop).startswith("=") and words[-1].label is Label.NUMBER):
        return False
    name = part.text.typed(words[0].first, words[at - 1].stop)
    if (
        scene.has_entry(name)
        or scene.is_number(name)
        or stat_served_by(name)
        or any(score_parts.is_earned(part, each) for each in words)
    ):
        return False
    return kind is Kind.EFFECT or name in scene.effects or (kind is Kind.STAKE and name.islower())


def _places(part: Cursor) -> Iterator[Cursor]:
    """Gives a cursor at each span."""
    for index in range(len(part.spans)):
        place = part.part(0, len(part.spans))
        place.at = index
        yield place


def _looks_like_a_condition(part: Cursor, before: Cursor | None, kind: Kind) -> bool:
    """Tells the `prone` of `Mira -3, prone` or `Mira: prone` from a note, or an entry that has no score."""
    words, text = _words(part), part.text
    gap, typed = text.gap(words[0].first), text.typed(words[0].first, words[-1].stop)
    is_placed = ":" in gap or (before is not None and "(" not in gap and words[0] in part.spans[:2])
    earlier = before.spans if before else []
    is_after_healing = any(span.key == "+" or span.has(C.HEALS) for span in earlier)
    is_after_entry = before and kind is Kind.ENTRY and not any(span.has(C.HP, C.DAMAGE) for span in earlier)
    is_plain = len(words) <= _MOST_WORDS and all(
        (span.label is Label.WORD or span.form is Form.LOOSE) and not text.means(span.first, C.ALTERS)
        for span in words
    )
    return is_placed and is_plain and typed.islower() and not (is_after_healing or is_after_entry)
