"""Reads a typed line as Discord's client would: a command, one text, and options written `name:value`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from bot.commands import COMMANDS
from bot.commands.rolls.trials import trial_or_clash
from bot.engine.declarations import Handler, Option
from bot.files.upload import LARGEST_EXPORT, Upload
from bot.records import Channel, Holder
from bot.wording.language import _, command_name, listed, option_name, quoted
from bot.wording.refusals import Refusal
from bot.wording.text import Example
from rules.reading.matching import suggestions
from rules.reading.tokens import name_key


class Server(Protocol):
    """Looks up the members and channels that a line names."""

    def member_id(self, name: str) -> int: ...

    def channel(self, name: str) -> Channel: ...


_OPTIONS = {option.name for handler in COMMANDS.values() for option in handler.options}
_FLAGS = {"true": True, "yes": True, "sì": True, "si": True, "vero": True} | dict.fromkeys(
    ("false", "no", "falso"), False
)
_MENTION = re.compile(r"(?<![\w<])@(?!everyone\b|here\b)(\w+)")


def read_line(line: str, server: Server) -> tuple[Handler, dict[str, object]]:
    """Reads the command and its options. A line with no slash is a trial or a clash."""
    name, rest = _command_name(line[1:]) if line.startswith("/") else ("trial", line)
    handler = COMMANDS[name] if line.startswith("/") else replace(COMMANDS[name], function=trial_or_clash)
    typed = _options(command_name(name), rest, [option.name for option in handler.options])
    values = {}
    for option in handler.options:
        if text := typed.get(option.name):
            values[option.name] = _value(option, text, server)
        elif option.is_required:
            raise Refusal(
                _(
                    "/{command} needs its option {option} after it.",
                    command=command_name(name),
                    option=quoted(option_name(option.name)),
                ),
                Example("help"),
            )
    return handler, values


def _command_name(text: str) -> tuple[str, str]:
    """Splits off the command's name, typed in English or in the table's language."""
    shown = {command_name(handler.name).lower(): name for name, handler in COMMANDS.items()}
    unaccented = {name_key(typed): name for typed, name in shown.items() if typed.isalpha()}
    names = shown | unaccented | {name: name for name in COMMANDS}
    for count in (3, 2, 1):
        words = text.split(maxsplit=count)
        if (name := " ".join(words[:count]).lower()) in names:
            return names[name], "".join(words[count:])
    first = "".join(text.split()[:1]).lower()
    if family := [name.split()[1] for name in sorted(names) if name.startswith(f"{first} ")]:
        raise Refusal(
            _("/{group} is followed by {names}.", group=first, names=listed(family, "or", most=len(family)))
        )
    near = [f"/{name}" for name in suggestions(first, shown)]
    raise Refusal(_("There is no command {first}.", first=quoted("/" + first)), Example("help"), near=near)


def _options(command: str, text: str, names: list[str]) -> dict[str, str]:
    known = {typed: name for name in _OPTIONS for typed in (name, option_name(name))}
    first, *rest = re.split(rf"(?:^|\s)({'|'.join(known)}):", text)
    pairs = list(zip((known[name] for name in rest[::2]), rest[1::2], strict=True))
    if first.strip():
        pairs.insert(0, (names[0] if names else _("text"), first))
    typed: dict[str, str] = {}
    for name, value in pairs:
        if name not in names or name in typed:
            raise Refusal(
                _("/{command} takes no second {option}.", command=command, option=quoted(option_name(name)))
                if name in typed
                else _("/{command} takes no {option}.", command=command, option=quoted(option_name(name))),
                Example("help"),
            )
        typed[name] = value.strip()
    return typed


def _value(option: Option, text: str, server: Server) -> object:
    if option.kind is bool:
        if text.lower() not in _FLAGS:
            raise Refusal(
                _("Write {option}:true or {option}:false, after the text.", option=option_name(option.name))
            )
        return _FLAGS[text.lower()]
    if option.kind is Holder:
        return Holder(server.member_id(text.removeprefix("@")))
    if option.kind is Channel:
        return server.channel(text)
    if option.kind is Upload:
        return _upload(Path(text.strip("\"'")))
    return (
        _MENTION.sub(lambda match: f"<@{server.member_id(match[1])}>", text) if option.has_mentions else text
    )


def _upload(path: Path) -> Upload:
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(LARGEST_EXPORT + 1)
    except (OSError, ValueError, RuntimeError):
        raise Refusal(_("I cannot read the file {path}.", path=quoted(str(path)))) from None
    return Upload(path.name, len(content), lambda: content)
