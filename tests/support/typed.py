"""What keyboards and chat programs do to text."""

# A soft hyphen, spaces and joiners of no width, direction marks, a selector, a filler and a tag.
INVISIBLE = "\u00ad\u200b\u200d\u200f\u202a\u2060\u2068\ufeff\ufe0f\u3164\U000e0001"


def wide(text):
    return "".join(
        "\u3000" if char == " " else chr(ord(char) + 0xFEE0) if "!" <= char <= "~" else char
        for char in text
    )
