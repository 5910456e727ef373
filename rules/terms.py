"""Reads what a GM adds to a call: its stakes, and the total of a long task.

terms   = (("fail" | "success") ":" stakes | "until" goal ["or" goal])...
goal    = number ("successes" | "Plus" | "failures")
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rules.errors import Problem, RulesError
from rules.reading.classifier import Classifier, Grammar
from rules.reading.concepts import SMALL, C
from rules.reading.cursor import Cursor
from rules.reading.lexicon import phrases
from rules.reading.scene import Scene
from rules.reading.spans import Label, Text
from rules.sheets import amounts
from rules.sheets.stakes import MOST_STAKES, Stake, read_stakes
from rules.tasks import Task

_GOALS = {C.SUCCESSES: "successes", C.MARGIN_OF_SUCCESS: "plus", C.FAILURES: "failures"}
_UNTIL = phrases(C.UNTIL)
_GRAMMAR = Grammar(SMALL | {C.ON_FAILURE, C.ON_SUCCESS, C.UNTIL, C.OR, C.AND, *_GOALS})


@dataclass(frozen=True, slots=True)
class Split:
    call: str
    stakes: tuple[tuple[bool, str], ...] = ()  # each with whether it is for a success
    task: Task | None = None
    stakes_text: str = ""


def stakes_in(split: Split, scene: Scene) -> tuple[Stake, ...]:
    stakes = tuple(_stakes(split.stakes, scene))
    if len(stakes) > MOST_STAKES:
        raise RulesError(Problem.BAD_STAKES, split.stakes_text)
    return stakes


def _stakes(clauses: Iterable[tuple[bool, str]], scene: Scene) -> Iterator[Stake]:
    on_failure: list[Stake] = []
    for on_success, text in sorted(clauses, key=lambda clause: clause[0]):
        found = read_stakes(text, scene, on_failure if on_success else ())
        on_failure += () if on_success else found
        for stake in found:
            # A failure has no Plus and a success no POF, so the other would always be 0.
            if any((amounts.POF if on_success else amounts.PLUS) in each for each in stake.amounts):
                raise RulesError(Problem.WRONG_MARGIN, text)
            yield replace(stake, on_success=on_success)


def split_terms(body: str) -> Split:
    if ":" not in body and _UNTIL.isdisjoint(body.casefold().split()):
        return Split(body)
    text = Text(body)
    cursor = Cursor(text, Classifier(text, _GRAMMAR).spans({}))
    starts = [index for index in range(1, len(cursor.spans)) if _starts_term(cursor, index)]
    stakes, task, typed = list[tuple[bool, str]](), None, list[str]()
    for first, stop in zip(starts, [*starts[1:], len(cursor.spans)], strict=False):
        if cursor.span(first).has(C.UNTIL):
            if task:
                raise cursor.error(Problem.REPEATED, first, stop=stop)
            task = _task(Cursor(text, cursor.spans[first:stop]))
        else:
            end = text.token(cursor.span(stop).first).start
            typed.append(text.body[cursor.bounds(first, first)[0] : end].strip(" ,;."))
            stakes.append((cursor.span(first).has(C.ON_SUCCESS), typed[-1].partition(":")[2].strip()))
    call = text.body[: cursor.bounds(starts[0], starts[0])[0]].rstrip(" ,;.(-–—") if starts else body
    return Split(call, tuple(stakes), task, ", ".join(typed))


def _starts_term(cursor: Cursor, index: int) -> bool:
    span = cursor.span(index)
    if span.has(C.UNTIL):
        number = cursor.past(SMALL, index + 1)
        return cursor.span(number).label is Label.NUMBER and cursor.span(cursor.past(SMALL, number + 1)).has(
            *_GOALS
        )
    return span.has(C.ON_FAILURE, C.ON_SUCCESS) and ":" in cursor.text.gap(span.stop)


def _task(cursor: Cursor) -> Task:
    goals: dict[str, int] = {}
    cursor.take()
    while not (goals and cursor.done):
        cursor.at = first = cursor.past(SMALL | {C.OR, C.UNTIL})
        count = cursor.number()
        cursor.at = cursor.past(SMALL)
        goal = next((name for concept, name in _GOALS.items() if cursor.peek().has(concept)), None)
        if goal is None:
            raise cursor.unread()
        cursor.take()
        if goal in goals or not count or {"successes", "plus"} <= {goal, *goals}:
            raise cursor.error(Problem.REPEATED if count else Problem.UNREAD, first)
        goals[goal] = count
    return Task(**goals)
