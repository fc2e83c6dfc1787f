"""Files as people save them, turned into text."""

import json
from contextlib import suppress

from .._errors import FormatError, wrong_type

MAX_INPUT = 64_000_000


def decode(data: str | bytes) -> str:
    """The text of a script or a save, without any byte-order or end-of-file mark."""
    if not isinstance(data, str | bytes | bytearray):
        raise wrong_type("a file's text or bytes", data)
    if len(data) > MAX_INPUT:
        raise FormatError(f"The input is over the limit of {MAX_INPUT // 1_000_000} MB.")
    text = data if isinstance(data, str) else _decode_bytes(data)
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _decode_bytes(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
        # Invalid UTF-8 is read as Windows-1252, because file format 1 promises to open such files.
        return data.decode("cp1252" if encoding == "utf-8" else encoding)
    except UnicodeDecodeError as error:
        raise FormatError(
            f"This is not UTF-8, UTF-16 or Windows-1252 text: see byte {error.start}."
        ) from None
