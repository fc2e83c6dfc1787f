"""Helpers for both games' pictures. All text from users goes through them, to be escaped."""

import re
from html import escape
from unicodedata import east_asian_width

from ._messages import printable, wrong_type

COLUMNS = 80
INK = "#1c1c1c"
PAPER = "#faf8f2"
_NEEDS_NO_ESCAPE = re.compile(r"[a-zA-Z0-9 #(),.-]*")


def clip(text: str, columns: int = COLUMNS) -> str:
    """The text made printable, and cut to fit in this many columns of a terminal."""
    text = printable(text)

    def width(part: str) -> int:
        return sum(2 if east_asian_width(char) in "WF" else 1 for char in part)

    if width(text) <= columns:
        return text
    text = text[:columns]
    while width(text) > columns - 3:
        text = text[:-1]
    return text + "..."


def element(tag: str, *children: str, **attributes: object) -> str:
    """An SVG element round other elements. ``stroke_width`` stands for ``stroke-width``."""
    pairs = "".join(
        f' {name.replace("_", "-")}="{_text(value)}"' for name, value in attributes.items()
    )
    return f"<{tag}{pairs}>{''.join(children)}</{tag}>"


def label(text: object, x: float, y: float, size: int = 13, **attributes: object) -> str:
    return element("text", _text(text), x=x, y=y, font_size=size, **{"fill": INK, **attributes})


def tooltip(text: str) -> str:
    return element("title", _text(text))


def prefixed(id_prefix: str, name: str) -> str:
    """An element's id."""
    if not isinstance(id_prefix, str):
        raise wrong_type("id_prefix as text", id_prefix)
    return id_prefix + name.replace(" ", "-")


def picture(width: int, top: int, bottom: int, title: str, *parts: str) -> str:
    """A whole SVG of the parts, cropped at `top` and `bottom`. An empty `title` is left out."""
    height = bottom - top
    return element(
        "svg",
        title and tooltip(title),
        element("rect", y=top, width=width, height=height, fill=PAPER),
        *(f"\n{part}" for part in parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 {top} {width} {height}",
        width=width,
        height=height,
        role="img",
        font_family="Verdana, 'DejaVu Sans', sans-serif",
    )


def _text(value: object) -> str:
    text = f"{value:g}" if isinstance(value, float) else str(value)
    if type(value) is int or _NEEDS_NO_ESCAPE.fullmatch(text):
        return text
    return escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()
