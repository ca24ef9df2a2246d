"""A saved table as text, whichever way the editor or spreadsheet encoded it."""

import codecs
from pathlib import Path

from pgnet.errors import BadInput

#: Ten times the largest map that the rules allow.
MAX_FILE = 1_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_END_OF_FILE = "\x1a"


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE + 1)
    except OSError as error:
        raise BadInput(f"{path}: Cannot read it: {error.strerror}. Check the name.") from None
    except ValueError:
        raise BadInput(f"{str(path)!r} cannot be the name of a file.") from None
    if len(data) > MAX_FILE:
        raise BadInput(f"{path}: It is too large for a component, at over {MAX_FILE:,} bytes.")
    if data.startswith(_WORKBOOKS):
        raise BadInput(f"{path}: This is a workbook. Save the sheet as CSV, and name that file.")
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding).rstrip(_END_OF_FILE + "\0")
        except UnicodeDecodeError as error:
            line = data[: error.start].count(b"\n") + 1
    raise BadInput(f"{path}, line {line}: This is not readable text. Save it as CSV in UTF-8.")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKED:
        if data.startswith(mark):
            return [encoding]
    # Digits, separators and the header are ASCII, which in UTF-16 is half zeros.
    start = data[:200].rstrip(b"\0")
    if start.count(0) > len(start) // 4:
        return ["utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"]
    return ["utf-8", "cp1252"]
