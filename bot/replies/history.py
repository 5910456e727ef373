"""Words the log, whichever game each roll belongs to."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.records import AnyRoll, Identity, copy_with
from bot.replies import results
from bot.replies.games import game, game_of
from bot.wording.language import _
from bot.wording.reply import Button, Card, Reply
from bot.wording.text import Moment, Text, bold, code, icon, italic, joined, lines, paragraphs, plain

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


def page(shown: Sequence[AnyRoll], has_newer: bool, has_older: bool, whose: Identity | None) -> Reply:
    """Builds one page. `shown` runs from the newest roll to the oldest."""
    changes = Button(_("Changes"), "changes", (whose.id if whose else 0,))
    if not shown:
        return Reply(_("There are no rolls here to show."), buttons=(changes,), private=True)
    of, id = ("-of", (whose.id,)) if whose else ("", ())
    buttons = [Button(_("Newer"), f"newer{of}", (shown[0].number, *id))] if has_newer else []
    buttons += [Button(_("Older"), f"older{of}", (shown[-1].number, *id))] if has_older else []
    buttons += [Button(_("Export"), f"export{of}", id), changes]
    card = Card(lines=(paragraphs(*map(_entry, shown)),), footer=_("Newest first"))
    title = _("The last rolls by or against {name}", name=whose.name) if whose else _("The last rolls here")
    return Reply((icon("📜"), bold(title)), card, tuple(buttons), private=True)


def original(part: AnyRoll, names_target: bool = False) -> str:
    first = copy_with(part, targets=(copy_with(part.target, amended=None, void=False),))
    return plain(results.verdict(first, names_target))


def csv_row(logged: AnyRoll) -> tuple[str | int, ...]:
    played = game_of(logged.target.result)
    test, die, score, threshold, outcome, margin = played.cells(logged.target)
    faces = " ".join(str(face) for _sides, faces in played.throws(logged.target.result) for face in faces)
    time = datetime.fromtimestamp(logged.at, UTC).isoformat()
    note = "; ".join(filter(None, [logged.note, _was(logged)]))
    outcome = "void" if logged.target.void else outcome
    return logged.number, time, logged.name, test, die, faces, score, threshold, outcome, margin, note


def _entry(logged: AnyRoll) -> Text:
    note = italic(logged.note[:80] + "…" * (len(logged.note) > 80)) if logged.note else ""
    shown = []
    for part in logged.parts:
        details = [
            game_of(part.target.result).summary(part.target),
            *game.marks(part),
            _("in a private thread or channel") if part.audience.private_thread_id else "",
            game.settlement(part),
            _was(part) if part.target.amended else "",
            *([note, Moment(logged.at)] if part.target is logged.targets[-1] else []),
        ]
        verdict = results.verdict(part, names_target=len(logged.targets) > 1)
        shown.append(lines((code(logged.number), " ", verdict), joined(" · ", details)))
    return lines(*shown)


def _was(logged: AnyRoll) -> str:
    return _("was {verdict}", verdict=original(logged)) if logged.target.amended or logged.target.void else ""
