"""Files for people to download."""

import csv
import gzip
import io
import re
from collections.abc import Iterable, Sequence

from bot.files.upload import LARGEST_EXPORT, LARGEST_FILE, MIB
from bot.wording.language import _
from bot.wording.refusals import Refusal
from bot.wording.reply import File


def too_large() -> Refusal:
    return Refusal(
        _(
            "That export would be over {limit} MiB. Whoever hosts the bot can back it up instead.",
            limit=LARGEST_EXPORT // MIB,
        )
    )


def write_csv(name: str, header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> File:
    content = io.BytesIO()
    # Without a byte-order mark Excel would garble accents.
    with io.TextIOWrapper(content, encoding="utf-8-sig", newline="") as text:
        writer = csv.writer(text)
        writer.writerow(header)
        writer.writerows([_guarded(cell) for cell in row] for row in rows)
        text.flush()
        return packed(f"{name}.csv", content.getvalue())


def packed(name: str, content: bytes) -> File:
    """The file as it is, or compressed when it is large."""
    if len(content) > LARGEST_FILE:
        name, content = f"{name}.gz", gzip.compress(content, compresslevel=6, mtime=0)
    if len(content) > LARGEST_EXPORT:
        raise too_large()
    return File(name, content)


def _guarded(cell: str | int) -> str | int:
    """An apostrophe stops a spreadsheet from running text as a formula. Numbers stay numbers."""
    if isinstance(cell, int):
        return cell
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    return re.sub(r"(^|;)(?= *['=+\-@])", r"\1'", cell)
