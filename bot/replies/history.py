"""The log, whichever game each roll belongs to."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.records import AnyRoll
from bot.replies import dice, rolls, two_d10, ventura
from bot.wording.reply import Button, Card, Reply
from bot.wording.text import Text, bold, code, icon, italic, joined, lines, paragraphs, plain, struck
from rules import notation
from rules.two_d10 import Result as TwoD10Result
from rules.ventura import Result as VenturaResult

Result = VenturaResult | TwoD10Result | notation.Result
COLUMNS = (
    "number",
    "time",
    "character",
    "test",
    "die",
    "faces",
    "score",
    "threshold",
    "outcome",
    "margin",
    "note",
)


def page(shown: Sequence[AnyRoll], has_newer: bool, has_older: bool) -> Reply:
    """`shown` runs from the newest roll to the oldest."""
    if not shown:
        return Reply("There are no rolls here to show.", private=True)
    buttons = [Button("Newer", "newer", (shown[0].number,))] if has_newer else []
    buttons += [Button("Older", "older", (shown[-1].number,))] if has_older else []
    buttons.append(Button("Export", "export"))
    card = Card(lines=(paragraphs(*map(_entry, shown)),), footer="Newest first")
    return Reply((icon("📜"), bold("The last rolls here")), card, tuple(buttons), private=True)


def verdict(logged: AnyRoll) -> Text:
    """The verdict as it now stands."""
    standing = _verdict(logged.name, logged.target.current)
    return (icon("🚫"), bold("Void: "), struck(plain(standing))) if logged.void else standing


def original(logged: AnyRoll) -> str:
    return plain(_verdict(logged.name, logged.target.result))


def csv_row(logged: AnyRoll) -> tuple[str | int, ...]:
    result: Result = logged.target.current
    judged: tuple[int | str, ...]
    if isinstance(result, VenturaResult):
        die, faces = f"d{result.roll.die}", result.roll.faces
        judged = result.roll.score, result.challenge.threshold, result.outcome, result.margin
    elif isinstance(result, TwoD10Result):
        die, faces = "2d10", result.faces
        judged = (
            result.total,
            result.action.target,
            two_d10.outcome(result),
            result.total - result.action.target,
        )
    else:
        die = " ".join(dict.fromkeys(f"d{throw.sides}" for throw in result.throws))
        faces = tuple(face for throw in result.throws for face in throw.faces)
        judged = result.total, "", "", ""
    score, threshold, outcome, margin = judged
    time = datetime.fromtimestamp(logged.at, UTC).isoformat()
    note = "; ".join(filter(None, [logged.note, _was(logged)]))
    test, thrown = _reading(logged), " ".join(map(str, faces))
    outcome = "void" if logged.void else outcome
    return logged.number, time, logged.name, test, die, thrown, score, threshold, outcome, margin, note


def _entry(logged: AnyRoll) -> Text:
    result: Result = logged.target.current
    faces = f"d{result.roll.die}: {ventura.faces(result.roll)}" if isinstance(result, VenturaResult) else ""
    details: list[Text] = [
        "" if isinstance(result, notation.Result) else _reading(logged),
        faces,
        *rolls.marks(logged),
        ventura.settlement(logged),
        _was(logged) if logged.target.amended else "",
        italic(logged.note[:80] + "…" * (len(logged.note) > 80)) if logged.note else "",
    ]
    return lines((code(logged.number), " ", verdict(logged)), joined(" · ", details))


def _was(logged: AnyRoll) -> str:
    return f"was {original(logged)}" if logged.target.amended or logged.void else ""


def _verdict(name: str, result: Result) -> Text:
    if isinstance(result, VenturaResult):
        return ventura.verdict(name, result)
    return two_d10.verdict(name, result) if isinstance(result, TwoD10Result) else dice.verdict(name, result)


def _reading(logged: AnyRoll) -> str:
    result: Result = logged.target.current
    if isinstance(result, VenturaResult):
        return ventura.reading(result.challenge, logged.target.name)
    if isinstance(result, TwoD10Result):
        return f"{two_d10.reading(result.action, logged.target.name)}: {two_d10.numbers(result.action)}"
    return result.text
