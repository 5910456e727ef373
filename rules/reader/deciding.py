"""Decides what a text means, by one rule for every command.

One reading that uses the whole line is acted on. Two are both offered. One that leaves words over is
offered with those words as its note, by `leftover_words`. With none, the error names the span at fault.
"""

from collections.abc import Callable
from typing import TypeVar

from rules import limits
from rules.errors import Problem, RulesError
from rules.reader.classifier import Classifier, Grammar
from rules.reader.cursor import Cursor
from rules.reader.fixes import replaced
from rules.reader.spans import Label, Span, Text
from rules.words.concepts import C
from rules.words.tokens import split_note

T = TypeVar("T")
Parser = Callable[[Cursor], T]
_MOST_LABELLINGS = 12
_MOST_RIVALS = 2
_START, _END = (0, 0), (0, limits.SHEET_LENGTH)
_MOST_FIXES_TRIED = 8
# The words were understood, so other labels could only misread them. Whoever typed the line must choose.
_FINAL = (Problem.AMBIGUOUS, Problem.WOUND_OR_NAME, Problem.NO_SUCH_EFFECT)


def read(typed: str, grammar: Grammar, parser: Parser[T]) -> T:
    """Reads a typed line, or raises a `RulesError` whose fixes can all be read."""
    return checking_fixes(lambda text: decide(Text(*split_note(text)), grammar, parser), typed)


def checking_fixes(parse: Callable[[str], T], typed: str) -> T:
    """Parses a text. If that fails, keeps the fixes that parse, mending their own faults in turn."""
    try:
        return parse(typed)
    except RulesError as error:
        waiting, working = list(dict.fromkeys(error.fixes)), []
        for tried, fix in enumerate(waiting):
            if tried == _MOST_FIXES_TRIED:
                break
            try:
                parse(fix)
                working.append(fix)
            except RulesError as next_error:
                waiting += [each for each in next_error.fixes if each not in (typed, *waiting)]
        error.fixes = tuple(working)
        raise


def decide(text: Text, grammar: Grammar, parser: Parser[T], weighs_rivals: bool = True) -> T:
    """Tries the likeliest labels first, and then others, one change at a time."""
    classifier, errors = Classifier(text, grammar), list[RulesError]()
    waiting: list[dict[int, int]] = [{}]
    for choices in waiting:
        spans = classifier.spans(choices)
        try:
            record = parser(Cursor(text, spans, grammar.roster))
        except RulesError as error:
            errors.append(error)
            waiting += _relabelled(classifier, spans, choices)[: _MOST_LABELLINGS - len(waiting)]
            if error.problem in _FINAL and not choices:
                break
            continue
        for span in [each for each in spans if each.has_rival][: _MOST_RIVALS if weighs_rivals else 0]:
            _refuse_rival(classifier, choices, span, parser, record)
        return record
    first = errors[0]
    further = (each for each in errors if each.fixes and (each.span or _END)[1] >= (first.span or _START)[0])
    raise first if first.options else next(further, first)


def _relabelled(classifier: Classifier, spans: list[Span], choices: dict[int, int]) -> list[dict[int, int]]:
    changed = max(choices, default=0)
    ranks = {span.first: choices.get(span.first, 0) + 1 for span in spans if span.first >= changed}
    return [choices | {at: rank} for at, rank in ranks.items() if classifier.label(at, rank)]


def _refuse_rival(
    classifier: Classifier, choices: dict[int, int], span: Span, parser: Parser[T], record: T
) -> None:
    text, rank = classifier.text, choices.get(span.first, 0) + 1
    rival = classifier.label(span.first, rank)
    try:
        other = parser(
            Cursor(text, classifier.spans(choices | {span.first: rank}), classifier.grammar.roster)
        )
    except RulesError:
        return
    if rival is None or other == record:
        return
    fixes = []
    for label, meaning in ((span, record), (rival, other)):
        fix = replaced(text, text.bounds(label.first, label.stop), _beyond_doubt(text, label))
        try:
            if decide(Text(*split_note(fix)), classifier.grammar, parser, weighs_rivals=False) == meaning:
                fixes.append(fix)
        except RulesError:
            continue
    raise RulesError(Problem.NAME_OR_WORD, text.typed(span.first, span.stop), fixes=fixes)


def _beyond_doubt(text: Text, span: Span) -> str:
    """Writes a span so that it can have no other label. A small word is left out."""
    if span.label is Label.NAME:
        return ", ".join(span.names)
    if span.label is Label.KEYWORD:
        return "," if span.has(C.AND) else ""
    return f'"{text.typed(span.first, span.stop)}"'
