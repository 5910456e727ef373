"""Words the deadline of a call or a turn."""

from bot.wording.text import Moment, Text, icon, styled


def deadline(since: int | None, pace: int | None) -> tuple[Text, ...]:
    """Gives its line, at a table that has a pace."""
    return ((icon("⏰"), styled("Due by {time}", time=Moment(since + pace))),) if since and pace else ()
