"""The log, whichever game each roll belongs to."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.games import game, game_of, ventura
from bot.records import AnyRoll
from bot.wording.language import _
from bot.wording.reply import Button, Card, Reply
from bot.wording.text import Text, bold, code, icon, italic, joined, lines, paragraphs, plain, struck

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
        return Reply(_("There are no rolls here to show."), private=True)
    buttons = [Button(_("Newer"), "newer", (shown[0].number,))] if has_newer else []
    buttons += [Button(_("Older"), "older", (shown[-1].number,))] if has_older else []
    buttons.append(Button(_("Export"), "export"))
    card = Card(lines=(paragraphs(*map(_entry, shown)),), footer=_("Newest first"))
    return Reply((icon("📜"), bold(_("The last rolls here"))), card, tuple(buttons), private=True)


def verdict(logged: AnyRoll) -> Text:
    """The verdict as it now stands."""
    standing = _verdict(logged.name, logged.target.current)
    return (icon("🚫"), bold(_("Void:")), " ", struck(plain(standing))) if logged.void else standing


def original(logged: AnyRoll) -> str:
    return plain(_verdict(logged.name, logged.target.result))


def csv_row(logged: AnyRoll) -> tuple[str | int, ...]:
    played = game_of(logged.target.result)
    test, die, score, threshold, outcome, margin = played.cells(logged.target)
    faces = " ".join(str(face) for _sides, faces in played.throws(logged.target.result) for face in faces)
    time = datetime.fromtimestamp(logged.at, UTC).isoformat()
    note = "; ".join(filter(None, [logged.note, _was(logged)]))
    outcome = "void" if logged.void else outcome
    return logged.number, time, logged.name, test, die, faces, score, threshold, outcome, margin, note


def _entry(logged: AnyRoll) -> Text:
    details: list[Text] = [
        game_of(logged.target.result).summary(logged.target),
        *game.marks(logged),
        _("in a private thread") if logged.audience.private_thread_id else "",
        ventura.settlement(logged),
        _was(logged) if logged.target.amended else "",
        italic(logged.note[:80] + "…" * (len(logged.note) > 80)) if logged.note else "",
    ]
    return lines((code(logged.number), " ", verdict(logged)), joined(" · ", details))


def _was(logged: AnyRoll) -> str:
    return _("was {verdict}", verdict=original(logged)) if logged.target.amended or logged.void else ""


def _verdict(name: str, result: object) -> Text:
    return game_of(result).verdict(name, result)
