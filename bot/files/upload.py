"""Reads a file that someone attached."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain

from bot.wording.language import _, quoted, sentences
from bot.wording.refusals import Refusal

MIB = 2**20
LARGEST_FILE = MIB
LARGEST_EXPORT = 10 * MIB  # what Discord lets every server attach
LARGEST_UNPACKED = 100 * MIB
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around text copied from a chat


class BadFile(Refusal):
    def __init__(self, why: str, line: int | None = None) -> None:
        located = _("Line {line}: {why}", line=line, why=why) if line else why
        super().__init__(sentences(located, _("Nothing was changed.")))


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    download: Callable[[], bytes]

    def read(self, limit: int) -> bytes:
        if self.size > limit:
            raise BadFile(_("{name} is larger than {limit} MiB.", name=quoted(self.name), limit=limit // MIB))
        return self.download()


def unpacked(content: bytes, limit: int) -> Iterator[bytes]:
    """Yields the content a piece at a time, uncompressed if it is gzip. Up to 1 MiB comes as one piece."""
    packed = io.BytesIO(content)
    file = gzip.GzipFile(fileobj=packed) if content.startswith(b"\x1f\x8b") else packed
    while True:
        try:
            piece = file.read(LARGEST_FILE + 1)
        except (EOFError, OSError, zlib.error):
            raise BadFile(_("That compressed file is damaged.")) from None
        if file.tell() > limit:
            raise BadFile(_("That file unpacks to more than {limit} MiB.", limit=limit // MIB))
        yield piece
        if len(piece) <= LARGEST_FILE:
            return


def large_text(content: bytes) -> Iterator[str]:
    """Yields an export's text, a piece at a time."""
    pieces = unpacked(content, LARGEST_UNPACKED)
    first = next(pieces)
    if len(first) <= LARGEST_FILE:
        yield decode(first)
        return
    try:
        yield from codecs.iterdecode(chain([first], pieces), json.detect_encoding(first))
    except UnicodeError:
        raise BadFile(_("That file's text cannot be read: save it in UTF-8.")) from None


def decode(content: bytes) -> str:
    """Decodes UTF-8, UTF-16 or Windows-1252, with any line ending. Every line keeps its number."""
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff")):
        raise BadFile(_("That kind of file cannot be read: save it as XLSX or CSV."))
    for encoding in _likely_encodings(content):
        try:
            text = content.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
            return _CODE_FENCE.sub("", text)
    raise BadFile(_("That file's text cannot be read: save it as CSV in UTF-8."))


def _likely_encodings(content: bytes) -> tuple[str, ...]:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if content.count(0) > len(content) / 4:
        return ("utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be",)
    return "utf-8", "cp1252"
