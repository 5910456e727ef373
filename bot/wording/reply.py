"""What a command answers."""

from dataclasses import dataclass
from enum import Enum, StrEnum

from bot.wording.text import Text


class Tone(Enum):
    """A colour, which means the same in every reply and chart."""

    NEUTRAL = 0x5865F2
    GOOD = 0x2DBA78
    EVEN = 0xF0B232
    BAD = 0xE5484D


class Press(StrEnum):
    """What a button or form does. These values stand in messages for years, so they never change."""

    ADD = "add"
    USE = "use"
    REPEAT = "repeat"
    ACCEPT = "accept"
    CALL_ROLL = "call-roll"
    CALL_REST = "call-rest"
    CALL_CLOSE = "call-close"
    CALL_PEEK = "call-peek"
    CALL_REVEAL = "call-reveal"
    CALL_REPEAT = "call-repeat"
    CALL_ACCEPT = "call-accept"
    APPLY = "apply"
    UNDO = "undo"
    NEXT = "next"
    OLDER = "older"
    NEWER = "newer"
    EXPORT = "export"
    EDIT = "edit"
    CHANGE_SHEET = "change-sheet"
    DELETE_CHARACTER = "delete-character"
    IMPORT_TABLE = "import-table"
    ERASE_TABLE = "erase-table"
    FORGET = "forget"
    CANCEL = "cancel"


ID_VERSION = "v1"


def _id(press: Press, numbers: tuple[int, ...]) -> str:
    return ":".join([ID_VERSION, press, *map(str, numbers)])


class Look(Enum):
    PLAIN = "plain"
    MAIN = "main"
    DANGER = "danger"


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    press: Press
    numbers: tuple[int, ...] = ()
    look: Look = Look.PLAIN

    @property
    def id(self) -> str:
        return _id(self.press, self.numbers)


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: bytes
    picture_of: str = ""  # set for a chart, as its description for screen readers


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    lines: tuple[Text, ...]


@dataclass(frozen=True, slots=True)
class Card:
    title: str = ""
    lines: tuple[Text, ...] = ()
    sections: tuple[Section, ...] = ()
    footer: str = ""
    tone: Tone = Tone.NEUTRAL


@dataclass(frozen=True, slots=True)
class Reply:
    line: Text
    card: Card | None = None
    buttons: tuple[Button, ...] = ()
    file: File | None = None
    private: bool = False
    refused: bool = False
    pings: tuple[int, ...] = ()
    replaces: bool = False  # the message whose button was pressed
    gist: Text = ""  # what to say instead if the reply cannot be shown, when that is not its line
    then: "Reply | None" = None


@dataclass(frozen=True, slots=True)
class Form:
    """One box to fill in."""

    title: str
    label: str
    press: Press
    numbers: tuple[int, ...]
    text: str = ""
    hint: str = ""
    multiline: bool = False

    @property
    def id(self) -> str:
        return _id(self.press, self.numbers)


Answer = Reply | Form
