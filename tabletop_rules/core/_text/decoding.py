"""Files as people save them, turned into text."""

import json

from .._errors import FormatError, wrong_type

MAX_INPUT = 64_000_000


def decode(data: str | bytes) -> str:
    """The text of a script or a save, without any byte-order or end-of-file mark."""
    if not isinstance(data, str | bytes | bytearray):
        raise wrong_type("a file's text or bytes", data)
    if len(data) > MAX_INPUT:
        raise FormatError(f"The input is over the limit of {MAX_INPUT // 1_000_000} MB.")
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FormatError(
            f"Line {line}: This is not UTF-8 or UTF-16 text. Save the file as UTF-8."
        ) from None
    return text.lstrip("\ufeff").removesuffix("\x1a")
