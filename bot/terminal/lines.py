"""Reads a typed line as Discord's client would: a command, one text, and options written `name:value`."""

import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.commands.rolls import trials as ventura
from bot.files.upload import LARGEST_EXPORT, Upload
from bot.records import Holder
from bot.terminal.catalogue import COMMANDS
from bot.wording.refusals import Refusal
from bot.wording.text import Example, listed, quoted
from rules.matching import suggestions

MemberId = Callable[[str], int]
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_MENTION = re.compile(r"(?<![\w<])@(?!everyone\b|here\b)(\w+)")


def read_line(line: str, member_id: MemberId) -> tuple[Callable[..., Any], tuple[object, ...]]:
    """The command and its arguments. A line with no slash is a trial or a clash."""
    name, rest = _command_name(line[1:]) if line.startswith("/") else ("trial", line)
    command = COMMANDS[name] if line.startswith("/") else ventura.trial_or_clash
    parameters = list(inspect.signature(command).parameters.values())[1:]
    typed = _options(name, rest, [parameter.name for parameter in parameters])
    arguments = []
    for parameter in parameters:
        if text := typed.get(parameter.name):
            arguments.append(_value(name, parameter.name, text, member_id))
        elif parameter.default is inspect.Parameter.empty:
            raise Refusal(f"/{name} needs its option {quoted(parameter.name)} after it.", Example("help"))
        else:
            arguments.append(parameter.default)
    return command, tuple(arguments)


def _command_name(text: str) -> tuple[str, str]:
    for count in (3, 2, 1):
        words = text.split(maxsplit=count)
        if (name := " ".join(words[:count]).lower()) in COMMANDS:
            return name, "".join(words[count:])
    first = "".join(text.split()[:1]).lower()
    if family := [name.split()[1] for name in COMMANDS if name.startswith(f"{first} ")]:
        raise Refusal(f"/{first} is followed by {listed(family, 'or', most=len(family))}.")
    raise Refusal(
        f"There is no command {quoted('/' + first)}.", *map(Example, suggestions(first, COMMANDS) or ["help"])
    )


def _options(command: str, text: str, names: list[str]) -> dict[str, str]:
    first, *rest = re.split(r"(?:^|\s)(what|character|secret|hidden|file|who):", text)
    pairs = list(zip(rest[::2], rest[1::2], strict=True))
    if first.strip():
        pairs.insert(0, (names[0] if names else "text", first))
    typed: dict[str, str] = {}
    for name, value in pairs:
        if name not in names or name in typed:
            raise Refusal(
                f"/{command} takes no {'second ' * (name in typed)}{quoted(name)}.", Example("help")
            )
        typed[name] = value.strip()
    return typed


def _value(command: str, option: str, text: str, member_id: MemberId) -> object:
    if option in ("secret", "hidden"):
        if text.lower() not in _FLAGS:
            raise Refusal(f"Write {option}:true or {option}:false, after the text.")
        return _FLAGS[text.lower()]
    if option == "who":
        return Holder(member_id(text.removeprefix("@")))
    if option == "file":
        return _upload(Path(text.strip("\"'")))
    return _MENTION.sub(lambda match: f"<@{member_id(match[1])}>", text) if command == "call" else text


def _upload(path: Path) -> Upload:
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(LARGEST_EXPORT + 1)
    except (OSError, ValueError, RuntimeError):
        raise Refusal(f"I cannot read the file {quoted(str(path))}.") from None
    return Upload(path.name, len(content), content)
