"""Files as people save them, turned into text."""

import codecs

from ._errors import FormatError, wrong_type

MAX_INPUT = 64_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it starts with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def decode(data: str | bytes) -> str:
    """The text of a script or a save, less any byte-order or end-of-file mark."""
    if not isinstance(data, str | bytes | bytearray):
        raise wrong_type("a file's text or bytes", data)
    if len(data) > MAX_INPUT:
        raise FormatError(f"The input is over the limit of {MAX_INPUT // 1_000_000} MB.")
    text = data if isinstance(data, str) else _decode_bytes(data)
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _decode_bytes(data: bytes) -> str:
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and 0 in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            offset = error.start
    raise FormatError(f"This is not UTF-8, UTF-16 or Windows-1252 text: see byte {offset}.")
