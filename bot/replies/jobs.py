"""Says how a long job is going, or how it ended."""

from bot.wording.language import _, command_name, ngettext, sentences
from bot.wording.reply import Reply


def progress(command: str, has_begun: bool, entries: int, seconds: int) -> str:
    name = command_name(command)
    if not has_begun:
        return _("Your /{command} has waited {seconds} s for other long jobs.", command=name, seconds=seconds)
    counted = ngettext("{count} entry so far.", "{count} entries so far.", entries) if entries else ""
    return sentences(_("Your /{command} has run for {seconds} s.", command=name, seconds=seconds), counted)


def outcome(command: str, is_done: bool) -> Reply:
    name = command_name(command)
    said = (
        _("Your earlier /{command} took effect, but I could not tell you then.", command=name)
        if is_done
        else _("Your earlier /{command} did not finish, and changed nothing. Try it again.", command=name)
    )
    return Reply(said, private=True)
