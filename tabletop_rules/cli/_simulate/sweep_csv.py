"""A sweep's results as CSV, with a row for each run."""

import csv
import io
import re
from collections.abc import Sequence

from ...simulation._table import Row

_FORMULA = re.compile(r"[-+=@](?![0-9.]+$)")


def as_csv(rows: Sequence[Row]) -> str:
    measures, text = list(rows[0].means), io.StringIO()
    tested = measures if rows[1:] else []
    headings = *rows[0].values, "games", *measures, "rematches", *(f"p {each}" for each in tested)
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*map(_plain, headings), *(["beyond noise"] if tested else [])])
    for row in rows:
        cells = [*map(_plain, row.values.values()), row.report.games, *row.means.values()]
        cells += [row.report.rematches]
        cells += [row.tests[each].p_value if each in row.tests else "" for each in tested]
        beyond = "; ".join(name for name, test in row.tests.items() if test.beyond_noise)
        writer.writerow([*cells, *([beyond] if tested else [])])
    return text.getvalue()


def _plain(text: str) -> str:
    """Prefix ``'`` to text that a spreadsheet would read as a formula, such as ``-1 -2 0``."""
    return f"'{text}" if _FORMULA.match(text) else text
