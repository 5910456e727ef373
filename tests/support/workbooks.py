"""Makes XLSX files, and alters their parts as another program or an unkind member would."""

import io
import zipfile

from openpyxl import Workbook

SHEET = "xl/worksheets/sheet1.xml"


def workbook(*sheets, formats=()):
    """Each sheet is a list of rows. `formats` are pairs of a cell of the last sheet and its format."""
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for cell, number_format in formats:
        sheet[cell].number_format = number_format
    book.save(file)
    return file.getvalue()


def altered(content, part, old, new, encoding="utf-8"):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert old in source.read(part).decode()
        for name in source.namelist():
            text = source.read(name).decode()
            copy.writestr(name, text.replace(old, new, 1).encode(encoding) if name == part else text)
    return file.getvalue()
