"""Finds the names and the features in a grid. The kinds of its cells tell where the header is.

one entry a row       [character,] feature, value
one character a row   the header holds features
one feature a row     the header holds characters
no header             AGI,19   or   Mira,AGI,19,STR,14   or   Mira,AGI 19,STR 14
"""

import re
from collections.abc import Callable, Iterable

from bot.files.grid import Row
from bot.files.sheets.cells import CellKind, is_number, kind_of
from bot.files.sheets.draft import NOTE_WORDS, PORTRAIT_WORDS, Draft
from bot.files.sheets.drafts import DIE_WORDS, NAME_WORDS, Cell, Drafts, heads_names
from bot.files.sheets.titles import name_in
from bot.files.upload import BadFile
from bot.wording.language import _, quoted
from rules.reading.concepts import C
from rules.reading.lexicon import phrases
from rules.reading.tokens import name_key
from rules.sheets.sheet import is_known

_FEATURE_WORDS = phrases(C.FEATURE_HEADING)
_VALUE_WORDS = phrases(C.VALUE_HEADING)
_TOTALS = phrases(C.TOTAL_HEADING)
_HEADINGS = NAME_WORDS | _FEATURE_WORDS | _VALUE_WORDS


def is_table(rows: list[Row]) -> bool:
    """Tells whether rows form a table. In a typed list, by contrast, a name and its score share a cell."""
    return any(_holds_data(row) or _is_headed(row) for row in rows if not row.is_comment)


def is_one_table(rows: list[Row]) -> bool:
    """Tells whether rows form one table, rather than several sheets that are each under a name."""
    header, start = _find_header(rows)
    if header is None:
        return not any(row.cells[0].startswith("#") for row in rows)
    has_names = any(heads_names(name_key(cell)) for cell in header.cells)
    is_divided = any(row.is_comment and name_in(row.cells[0]) for row in rows[start:])
    has_title = any(name_in(row.cells[0]) for row in rows[:start])
    return has_names or not (has_title and is_divided)


def read_table(rows: list[Row], drafts: Drafts) -> None:
    header, start = _find_header(rows)
    for row in rows[:start]:
        drafts.skip_line(
            row.line, ", ".join(row.cells), is_title=len(row.cells) == 1 or drafts.is_character(row.cells[0])
        )
    body = _body(rows[start:], header, drafts)
    if header is None:
        return _read_unheaded(body, drafts)
    keys = [name_key(cell) for cell in header.cells]
    name, feature, value = (
        _index(keys, words.__contains__) for words in (NAME_WORDS, _FEATURE_WORDS, _VALUE_WORDS)
    )
    if value is None and feature is not None:  # Skill,Base,Bonus,Total
        value = _index(keys, _TOTALS.__contains__)
    if value is not None and feature is None and name is None:
        feature = int(value == 0)
    elif value is not None and feature is None and not any(map(is_known, header.cells)):
        name, feature = None, name  # in Name,Value the names are those of features
    if name is None and feature != 0 and not any(key in NAME_WORDS for key in keys):
        name = _index(keys, heads_names)
    if feature is not None and value is not None:
        return read_entry_rows(header, body, drafts, None if name == feature else name, feature, value)
    if feature == 0 or (name in (0, None) and _features_run_down(header, body, drafts)):
        if name is None and len(header.cells) == 2 and not drafts.name_in(header.cells[1]):
            drafts.skip_line(header.line)  # a heading of the scores that we do not know
            return _read_unheaded(body, drafts)
        return _read_feature_rows(header, body, drafts)
    return _read_character_rows(header, body, drafts, _name_column(header, body) if name is None else name)


def _index(keys: list[str], is_sought: Callable[[str], bool]) -> int | None:
    return next((index for index, key in enumerate(keys) if is_sought(key)), None)


def _holds_data(row: Row) -> bool:
    return len(row.cells) > 1 and (any(map(is_number, row.cells)) or _is_named_list(row))


def _is_headed(row: Row) -> bool:
    """Tells whether a row is a header such as `Name,AGI` or `character,feature,value`."""
    return len(row.cells) > 1 and not _holds_data(row) and not _HEADINGS.isdisjoint(map(name_key, row.cells))


def _is_named_list(row: Row) -> bool:
    """Tells whether a row is a name followed by entries, as in `Mira,AGI 19,STR 14`."""
    first, *rest = row.cells
    is_name = not (re.search(r"\d|:", first) or is_known(first))
    return is_name and bool(rest) and all(re.search(r"\D \S*\d$", cell) for cell in rest)


def _find_header(rows: list[Row]) -> tuple[Row | None, int]:
    """Finds the header, if any, and where the table starts. Rows above that are titles."""
    start = next((n for n, row in enumerate(rows) if _holds_data(row)), len(rows))
    if headed := [n for n, row in enumerate(rows[:start]) if _is_headed(row)]:
        start = max(headed, key=lambda n: (len(rows[n].cells), n))
        return rows[start], start
    if not 0 < start < len(rows):
        return None, start
    above = rows[start - 1]
    if _is_broken_entry(above) and not is_number(rows[start].cells[0]):
        return None, start - 1
    return (above, start - 1) if len(above.cells) > 1 and not _is_named_list(rows[start]) else (None, start)


def _is_broken_entry(row: Row) -> bool:
    """Tells whether a row is a feature with a bad score, which must not be passed over as a title."""
    return is_known(row.cells[0].partition(" ")[0]) or (len(row.cells) == 2 and row.cells[1][0].isdigit())


def _body(rows: list[Row], header: Row | None, drafts: Drafts) -> list[Row]:
    """Gives the rows without the header, its repeats, comments and a closing total."""
    body = [row for row in rows if not (header and row.cells == header.cells)]
    has_total = len(body) > 2 and name_key(body[-1].cells[0]) in _TOTALS
    asides = {row.line: row for row in body if row.is_comment or (has_total and row is body[-1])}
    for row in asides.values():
        drafts.skip_line(row.line, row.cells[0])
    return [row for row in body if row.line not in asides]


def _features_run_down(header: Row, body: list[Row], drafts: Drafts) -> bool:
    """Tells whether the first column holds features.

    Words there are taken for names, unless they are features or the header holds the names.
    """
    if not body or is_number(body[0].cells[0]):
        return False
    across, down = header.cells[1:], [row.cells[0] for row in body]
    for is_of_the_side, one, other in (
        (is_known, down, across),
        (drafts.is_character, across, down),
        (drafts.is_feature, down, across),
    ):
        if (found := any(map(is_of_the_side, one))) != any(map(is_of_the_side, other)):
            return found
    corner = name_key(header.cells[0])
    if corner and (len(header.cells) > 2 or corner not in ("name", "nome")):
        return False
    raise BadFile(
        _(
            "I cannot tell whether {cell} is a feature or a character. "
            "Head the first column “character” or “feature”.",
            cell=quoted(header.cells[1]),
        ),
        header.line,
    )


def _name_column(header: Row, body: list[Row]) -> int | None:
    """Finds an unlabelled name column: the first if it holds words or, with several rows, any that does."""
    for index in range(len(header.cells) if len(body) > 1 else len(body)):
        if kind_of(body[0].cell(index)) is CellKind.TEXT and not (index and is_known(header.cells[index])):
            return index
    return None


def _refuse_unheaded_cells(row: Row, header: Row) -> None:
    for index, cell in enumerate(row.cells):
        if cell and index and not header.cell(index):
            raise BadFile(_("{cell} has no heading above it.", cell=quoted(cell)), row.line)


def read_entry_rows(
    header: Row, body: Iterable[Row], drafts: Drafts, name: int | None, feature: int, value: int
) -> None:
    """Reads `feature,value` or `character,feature,value`, in any order, and perhaps `die` and notes."""
    die = _index([name_key(cell) for cell in header.cells], DIE_WORDS.__contains__)
    others = {index for index, cell in enumerate(header.cells) if cell} - {name, feature, value, die}
    draft = None
    for row in body:
        _refuse_unheaded_cells(row, header)
        whose = "" if name is None else row.cell(name)
        if whose or draft is None:  # merged cells name a character once
            draft = drafts.named(whose, row.line)
        if row.cell(feature) or row.cell(value):
            put = drafts.put if name is None else drafts.put_score
            put(draft, row.cell(feature), row.cell(value), row.line)
        if die is not None and row.cell(die):
            drafts.put(draft, "die", row.cell(die), row.line)
        for index, cell in enumerate(row.cells):
            if cell and index in others:
                _put_beside(draft, row.cell(feature), header.cells[index], cell, drafts)


def _put_beside(draft: Draft, feature: str, heading: str, cell: str, drafts: Drafts) -> None:
    """Reads a further cell of an entry's row. An export's notes and portrait have rows with no feature."""
    if not feature and name_key(heading) in NOTE_WORDS | PORTRAIT_WORDS:
        draft.note(heading, cell)
    elif kind_of(cell) is CellKind.TEXT:
        drafts.put_note(draft, heading, f"{cell} ({feature})" if feature else cell)
    else:
        drafts.skipped.column(heading)


def _read_character_rows(header: Row, body: list[Row], drafts: Drafts, name: int | None) -> None:
    """Reads one character a row: `Name,AGI,STR` above `Mira,19,14`."""
    owners = []
    for row in body:
        _refuse_unheaded_cells(row, header)
        is_alone = name is None and len(body) == 1
        owners.append(
            (drafts.named if is_alone else drafts.new)("" if name is None else row.cell(name), row.line)
        )
    for index, heading in enumerate(header.cells):
        if index != name:
            cells = (Cell(draft, row.cell(index), row.line) for draft, row in zip(owners, body, strict=True))
            drafts.put_column(heading, cells)


def _read_feature_rows(header: Row, body: list[Row], drafts: Drafts) -> None:
    """Reads one feature a row: `Feature,Mira,Brand` above `AGI,19,12`."""
    owners = [drafts.new(name, header.line) for name in header.cells[1:]]
    for row in body:
        _refuse_unheaded_cells(row, header)
        cells = (Cell(draft, cell, row.line) for draft, cell in zip(owners, row.cells[1:], strict=False))
        drafts.put_column(row.cells[0], cells)


def _read_unheaded(body: list[Row], drafts: Drafts) -> None:
    for row in body:
        cells = [cell for cell in row.cells if cell]
        if _is_named_list(row):
            drafts.put_typed(drafts.new(cells[0], row.line), "; ".join(cells[1:]), row.line)
            continue
        is_named = len(cells) > 1 and len(cells) % 2 == 1 and not is_number(cells[1])
        draft = drafts.named(cells.pop(0) if is_named else "", row.line)
        if any(map(is_number, cells[::2])) or (len(cells) > 2 and len(cells) % 2):
            raise BadFile(
                _("I cannot tell which feature each number is. Add a header, such as Name,AGI,STR."), row.line
            )
        for feature, cell in zip(cells[::2], [*cells[1::2], ""], strict=False):
            drafts.refuse_character_as_feature(draft, feature, row.line)
            drafts.put(draft, feature, cell, row.line)
