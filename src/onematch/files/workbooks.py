"""The sheets of a workbook, with their cells as its author saw them."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from onematch.errors import InputError, is_panic
from onematch.files.cell_formats import shown
from onematch.files.disk import MB, too_large
from onematch.files.text import Row

MAX_CELLS = 2_500_000
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_MOST_UNPACKED = 200 * MB
_MOST_FORMATTED = 5 * MB  # of XML. Formats are slow to read, and no list is so long.
_ODS_MEMBERS = ("mimetype", "META-INF/manifest.xml", "content.xml")
# Such a cell has its text beside its value. A whole number is left as it is, as `shown` explains.
_ODS_VALUE = re.compile(
    rb'office:value-type="(?!float" office:value="-?\d+")\w+"(?: office:currency="\w+")?'
    rb' office:(?:date-|time-)?value="[^"<]*"(?=[^<>]{0,200}><text:p>)'
)


class _Sheet(NamedTuple):
    name: str
    top: int  # the row and the column of its first value, counted from 1
    left: int
    values: Sequence[Sequence[object]]


def too_many_cells(name: str) -> InputError:
    return InputError(
        "{file} has more than {cells} cells. Use a smaller file.", file=name, cells=MAX_CELLS
    )


def unreadable(name: str) -> InputError:
    return InputError(
        "{file} is not a spreadsheet that can be read. Save it as CSV or text.", file=name
    )


def _ods_as_text(archive: zipfile.ZipFile) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as copy:
        for member in _ODS_MEMBERS:
            copy.writestr(
                member, _ODS_VALUE.sub(b'office:value-type="string"', archive.read(member))
            )
    return data.getvalue()


def _values(data: bytes, name: str) -> Iterator[_Sheet]:
    from python_calamine import CalamineWorkbook

    book, cells = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0
    for title in book.sheet_names:
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        cells += sheet.height * sheet.width
        if cells > MAX_CELLS:
            raise too_many_cells(name)
        if start := sheet.start:
            yield _Sheet(sheet.name, start[0] + 1, start[1] + 1, sheet.to_python())


def _xlsx_formats(data: bytes, sheets: list[_Sheet]) -> dict[tuple[str, int, int], str]:
    """By sheet, row and column. Calamine reads none."""
    if all(isinstance(value, str) for sheet in sheets for value in chain(*sheet.values)):
        return {}
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # of what would be lost in saving
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return {
                (name, cell.row, cell.column): cell.number_format
                for name, top, left, values in sheets
                for row in book[name].iter_rows(
                    top, top + len(values) - 1, left, left + len(values[0]) - 1
                )
                for cell in row
                if cell.value is not None
            }
    except Exception:  # it is stricter than calamine, in many ways, and the values are still good
        return {}


def _sheets(data: bytes, name: str) -> Iterator[list[Row]]:
    formatted = False
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        sizes = {member.filename: member.file_size for member in archive.infolist()}
        if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
            raise too_large(name, _MOST_UNPACKED)
        formatted = sum(sizes[part] for part in sizes if part.endswith(".xml")) <= _MOST_FORMATTED
        if formatted and sizes.keys() >= set(_ODS_MEMBERS):
            data, formatted = _ods_as_text(archive), False
    sheets = list(_values(data, name))
    codes = _xlsx_formats(data, sheets) if formatted else {}
    for sheet, top, left, values in sheets:
        rows = (
            Row(
                n, [shown(value, codes.get((sheet, n, c), "")) for c, value in enumerate(row, left)]
            )
            for n, row in enumerate(values, top)
        )
        yield [row for row in rows if any(row.cells)]


def read_sheets(data: bytes, name: str) -> list[list[Row]]:
    """Those that hold something."""
    from python_calamine import CalamineError

    try:
        return list(filter(None, _sheets(data, name)))
    except InputError:
        raise
    except BaseException as error:
        if isinstance(error, (CalamineError, *ZIP_DAMAGE)) or is_panic(error):
            raise unreadable(name) from error
        raise
