"""The programs that the manual tells its readers to save."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def files_to_save(page):
    text = page.read_text(encoding="utf-8")
    return dict(re.findall(r"(?s)Save this as `(\w+\.py)`.*?```python\n(.*?)```", text))
