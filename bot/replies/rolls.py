"""What the results of every game have in common."""

from bot.records import AnyRoll
from bot.wording.text import Text, italic


def reference(logged: AnyRoll) -> tuple[int, int]:
    """How a button names a roll. The time tells it from a later roll with its number, after an erase."""
    return logged.number, logged.at


def note(logged: AnyRoll) -> tuple[Text, ...]:
    return (italic(logged.note),) if logged.note else ()


def footer(logged: AnyRoll, *more: str) -> str:
    is_anothers = logged.roller_name and logged.roller_id != logged.owner_id
    parts = [
        f"Roll {logged.number}",
        f"repeats {logged.repeats}" if logged.repeats else "",
        f"rolled by {logged.roller_name}" if is_anothers else "",
        *marks(logged),
        *more,
    ]
    return " · ".join(filter(None, parts))


def marks(logged: AnyRoll) -> list[str]:
    flags = {
        "secret": logged.audience.secret,
        "hidden": logged.audience.hidden,
        "amended": logged.target.amended,
        "void": logged.void,
    }
    return [mark for mark, is_set in flags.items() if is_set]
