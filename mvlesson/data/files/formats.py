"""What kind of file this is, by its contents."""

import os
import re
from pathlib import Path

from bs4.dammit import UnicodeDammit

from mvlesson.common.names import quoted
from mvlesson.data import limits
from mvlesson.errors import LessonError

EXCEL, ODS = "an Excel workbook", "an OpenDocument spreadsheet"
STATA, SPSS = "a Stata file", "an SPSS file"
WORKBOOKS = (EXCEL, ODS)
# The first pattern that matches the start of a file names its kind.
_KINDS = {
    "a Word document": rb"PK\x03\x04.*word/document|\xd0\xcf.*W\0o\0r\0d\0D\0o\0c\0u\0m",
    ODS: rb"PK\x03\x04.{26}mimetype.{,200}?opendocument\.spreadsheet",
    "an OpenDocument file": rb"PK\x03\x04.{26}mimetype",
    "an Apple Numbers file": rb"PK\x03\x04.*Index/Document\.iwa",
    EXCEL: rb"PK\x03\x04.*workbook\.xml|\xd0\xcf\x11\xe0",
    STATA: rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01",
    SPSS: rb"\$FL[23]",
    "a SAS file": rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*",
    "an R data file or a compressed file": rb"RD[XA]\d\n|X\n\0|\x1f\x8b|BZh\d1AY|\xfd7zXZ",
    "a zip archive, or a damaged workbook": rb"PK\x03\x04",
    "a PDF": rb"%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(heic|avif)",
    "a Parquet file": rb"PAR1\x15",
    "a web page or XML": rb"(\xef\xbb\xbf)?\s*<(?i:!doctype|html|table|\?xml)",
    "JSON or rich text": rb"(\xef\xbb\xbf)?\s*(\[\s*[\[{]|\{\s*[\"\\])",
    "not text in UTF-8, UTF-16 or Windows-1252": rb"(?!\xff\xfe|\xfe\xff).{,9999}\0",
}
OPENS = "The files that open are text (CSV, TSV), workbooks (.xlsx, .xls, .ods), Stata and SPSS."


def contents(source: str | os.PathLike[str] | bytes) -> bytes:
    """The bytes of a file that is within the limit."""
    if not isinstance(source, bytes):
        try:
            with Path(source).expanduser().open("rb") as file:
                source = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise LessonError(f"{quoted(source)} cannot be opened: {error.strerror}.") from None
    limits.check_file(len(source))
    return source


def kind_of(data: bytes) -> str:
    """The kind of file in words, or "text"."""
    for kind, pattern in _KINDS.items():
        if re.match(pattern, data, re.DOTALL):
            return kind
    return "text"


def read_text(source: str | os.PathLike[str] | bytes) -> str:
    """A text file's text, or "" for any other file."""
    if kind_of(data := contents(source)) != "text":
        return ""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
