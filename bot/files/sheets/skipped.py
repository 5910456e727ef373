"""Records what was not read as scores in a file, since the report must name it."""

from itertools import islice

from bot.files.sheets.cells import CellKind, kind_of, turned_into_a_date
from bot.wording.language import _, listed, quoted


class Skipped:
    def __init__(self) -> None:
        self.lines: set[int] = set()
        self.columns: dict[str, str] = {}  # each with one of its cells
        self.noted: dict[str, str] = {}  # likewise, those that went to the notes

    def column(self, heading: str, cell: str = "") -> None:
        self.columns.setdefault(heading, cell)

    def remarks(self) -> list[str]:
        remarks = []
        if lines := listed(map(str, sorted(self.lines))):
            remarks.append(_("Skipped as a title or remark: line {lines}.", lines=lines))
        if columns := listed(map(quoted, self.columns)):
            remarks.append(_("Skipped, as it holds no scores: {columns}.", columns=columns))
        if noted := listed(map(quoted, self.noted)):
            remarks.append(_("Kept in the notes, as it holds no scores: {columns}.", columns=noted))
        dates = (cell for cell in (self.columns | self.noted).values() if kind_of(cell) is CellKind.DATE)
        return remarks + [turned_into_a_date(cell) for cell in islice(dates, 1)]
