"""Tells apart the ways in which people lay out sheets in a spreadsheet."""

import re
from collections.abc import Iterable

from bot.files.drafts import DIE_WORDS, NAME_WORDS, Drafts
from bot.files.grid import Row
from bot.files.upload import BadFile
from bot.wording.language import _, quoted
from rules.sheet import is_known
from rules.words import DASHES, cached_for_names, name_key, vocabulary

_FEATURE_WORDS = vocabulary(
    "feature features stat stats skill skills attribute attributes trait caratteristica"
)
_VALUE_WORDS = vocabulary("value values score scores points rating current valore punteggio punti")
_WEAPON_WORDS = vocabulary("weapon weapons arma armi")
_VALUE = re.compile(rf"[{DASHES}+]? ?\d[\d.,]*(?: ?(?:[{DASHES}]|to) ?\d+)?|\d*[dD]\d+")
_STARTS_AS_VALUE = re.compile(r"\W*[dD]?\d")
_HEADINGS = NAME_WORDS | _FEATURE_WORDS | _VALUE_WORDS


@cached_for_names
def _is_value(cell: str) -> bool:
    return bool(_VALUE.fullmatch(cell))


def _has_values(row: Row) -> bool:
    return len(row.cells) > 1 and any(map(_is_value, row.cells))


def _is_headed(row: Row) -> bool:
    """Whether this is a row such as `Name,AGI` or `character,feature,value`."""
    return (
        len(row.cells) > 1 and not _has_values(row) and any(name_key(cell) in _HEADINGS for cell in row.cells)
    )


def is_table(rows: list[Row]) -> bool:
    """In a typed list, by contrast, a name and its score share a cell."""
    return any(_has_values(row) or _is_headed(row) or _is_named_list(row) for row in rows)


def _is_named_list(row: Row) -> bool:
    """`Mira,AGI 19,STR 14`"""
    first, *rest = row.cells
    return (
        bool(rest)
        and not re.search(r"\d|:", first)
        and all(re.search(r"\D \S*\d$", cell) for cell in rest)
        and (not is_known(first))
    )


def read_table(rows: list[Row], drafts: Drafts) -> None:
    header, body = _split(rows, drafts)
    if header is None:
        return _read_unheaded(body, drafts)
    keys = [name_key(cell) for cell in header.cells]
    name, feature, value = (_index(keys, words) for words in (NAME_WORDS, _FEATURE_WORDS, _VALUE_WORDS))
    if value is not None and feature is None and name is None:
        feature = int(value == 0)
    elif value is not None and feature is None and not any(map(is_known, header.cells)):
        name, feature = None, name  # in Name,Value the names are those of features
    if feature is not None and value is not None:
        return read_feature_rows(header, body, drafts, name, feature, value)
    if feature == 0 or (name in (0, None) and _is_upright(header, body, is_named=name == 0)):
        if name is None and len(header.cells) == 2:  # a heading of the scores that we do not know
            drafts.skipped_lines.append(header.line)
            return _read_unheaded(body, drafts)
        return _read_character_columns(header, body, drafts)
    return _read_character_rows(header, body, drafts, name)


def _index(keys: list[str], words: frozenset[str]) -> int | None:
    return next((index for index, key in enumerate(keys) if key in words), None)


def _split(rows: list[Row], drafts: Drafts) -> tuple[Row | None, list[Row]]:
    """The header, if any, and the rows below it. Rows above the table are titles."""
    start = next((n for n, row in enumerate(rows) if _has_values(row) or _is_named_list(row)), len(rows))
    headed = [n for n, row in enumerate(rows[:start]) if _is_headed(row)]
    header = None
    if headed:
        start = max(headed, key=lambda n: (len(rows[n].cells), n))
        header = rows[start]
    elif start and _is_broken_entry(rows[start - 1]) and not _is_value(rows[start].cells[0]):
        start -= 1
    elif start and len(rows[start - 1].cells) > 1 and not _is_named_list(rows[start]):
        start -= 1
        header = rows[start]
    drafts.skipped_lines += [row.line for row in rows[:start]]
    body = [row for row in rows[start:] if not (header and row.cells == header.cells)]
    asides = {row.line for row in body if row.is_comment or (row is body[-1] and _is_total(row, body))}
    drafts.skipped_lines += sorted(asides)
    return header, [row for row in body if row.line not in asides]


def _is_broken_entry(row: Row) -> bool:
    """A feature with a bad score, which must not be passed over as a title."""
    return is_known(row.cells[0].partition(" ")[0]) or (len(row.cells) == 2 and row.cells[1][0].isdigit())


def _is_total(row: Row, body: list[Row]) -> bool:
    return len(body) > 2 and name_key(row.cells[0]) in ("total", "totals", "totale")


def _is_upright(header: Row, body: list[Row], is_named: bool) -> bool:
    """Whether the features run down the first column rather than along the header."""
    if not body or _is_value(body[0].cells[0]):
        return False
    across, down = any(map(is_known, header.cells[1:])), any(is_known(row.cells[0]) for row in body)
    if across != down:
        return down
    if is_named and (len(header.cells) > 2 or name_key(header.cells[0]) not in ("name", "nome")):
        return False
    raise BadFile(
        _(
            "I cannot tell whether {cell} is a feature or a character. "
            "Head the first column “character” or “feature”.",
            cell=quoted(header.cells[1]),
        ),
        header.line,
    )


def _refuse_unheaded_cells(row: Row, header: Row) -> None:
    for index, cell in enumerate(row.cells):
        if cell and index and not header.cell(index):
            raise BadFile(_("{cell} has no heading above it.", cell=quoted(cell)), row.line)


def read_feature_rows(
    header: Row, body: Iterable[Row], drafts: Drafts, name: int | None, feature: int, value: int
) -> None:
    """`feature,value` or `character,feature,value`, in any order, and perhaps `die`."""
    die = _index([name_key(cell) for cell in header.cells], DIE_WORDS)
    others = [cell for index, cell in enumerate(header.cells) if index not in (name, feature, value, die)]
    drafts.skipped_columns += filter(None, others)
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


def _read_character_rows(header: Row, body: list[Row], drafts: Drafts, name: int | None) -> None:
    """`Name,AGI,STR` above `Mira,19,14`."""
    if name is None and body and not _is_value(body[0].cells[0]):
        name = 0
    skipped = [
        i for i, heading in enumerate(header.cells) if i != name and _holds_no_scores(heading, i, body)
    ]
    drafts.skipped_columns += [header.cells[i] for i in skipped if any(row.cell(i) for row in body)]
    left_out = set(skipped)
    for row in body:
        _refuse_unheaded_cells(row, header)
        draft = drafts.new("" if name is None else row.cell(name), row.line)
        for index, cell in enumerate(row.cells):
            if index == name or index in left_out or cell in DASHES:
                continue
            if name_key(header.cells[index]) in _WEAPON_WORDS and not _is_value(cell):
                drafts.put_typed(draft, cell, row.line)
            else:
                drafts.put(draft, header.cells[index], cell, row.line)


def _holds_no_scores(heading: str, index: int, body: list[Row]) -> bool:
    """A column of row numbers, or of words such as the players' names."""
    if is_known(heading) or name_key(heading) in _WEAPON_WORDS:
        return False
    return name_key(heading) in ("", "id") or not any(_STARTS_AS_VALUE.match(row.cell(index)) for row in body)


def _read_character_columns(header: Row, body: list[Row], drafts: Drafts) -> None:
    """`Feature,Mira,Brand` above `AGI,19,12`."""
    for row in body:
        _refuse_unheaded_cells(row, header)
    for index, name in enumerate(header.cells[1:], 1):
        draft = drafts.new(name, header.line)
        for row in body:
            if row.cell(index) not in DASHES:
                drafts.put(draft, row.cells[0], row.cell(index), row.line)


def _read_unheaded(body: list[Row], drafts: Drafts) -> None:
    """`AGI,19`, `Mira,AGI,19,STR,14` or `Mira,AGI 19,STR 14`."""
    for row in body:
        cells = [cell for cell in row.cells if cell]
        is_named = len(cells) > 1 and len(cells) % 2 == 1 and not _is_value(cells[1])
        if _is_named_list(row):
            drafts.put_typed(drafts.new(cells[0], row.line), "; ".join(cells[1:]), row.line)
            continue
        draft = drafts.named(cells.pop(0) if is_named else "", row.line)
        if any(map(_is_value, cells[::2])) or (len(cells) > 2 and len(cells) % 2):
            raise BadFile(
                _("I cannot tell which feature each number is. Add a header, such as Name,AGI,STR."), row.line
            )
        for feature, cell in zip(cells[::2], [*cells[1::2], ""], strict=False):
            drafts.put(draft, feature, cell, row.line)
