"""Fitting a game in the terminal: whole words, and the whole board still in sight."""

from collections.abc import Iterable
from shutil import get_terminal_size
from sys import maxsize
from textwrap import wrap

from ...records import Record
from .._shared.specifics import text_picture

_PIPE = maxsize, maxsize  # A pipe has no size, so a program that reads it gets whole lines.


def _wrapped(paragraphs: Iterable[str]) -> list[str]:
    """A path or any other long word stays whole."""
    width = get_terminal_size(_PIPE).columns
    return [
        line
        for paragraph in paragraphs
        for line in wrap(
            paragraph, width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
        )
    ]


def say(*paragraphs: str) -> None:
    print(*_wrapped(paragraphs), sep="\n")


def show(record: Record, view: str | None, news: Iterable[str], offer: str = "") -> None:
    """Print the news, then the picture, which drops captions to make room for the news.

    If the screen is still too short, the oldest news scrolls away.
    """
    above, below = _wrapped(news), _wrapped([offer])
    room = get_terminal_size(_PIPE).lines - len(above) - len(below) - 1  # Keep a line for input.
    picture = text_picture(record.game, record.state, view, room)
    print("", *above, picture, *below, sep="\n")
