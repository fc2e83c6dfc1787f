"""A sweep's results as CSV, with a row for each run."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from ...simulation._sweep import SoFar
from ...simulation._table import rows_of

_FORMULA = re.compile(r"[-+=@](?![0-9.]+$)")


def as_csv(values: Sequence[Mapping[str, str]], results: SoFar) -> str:
    rows, text = rows_of(values, results.first, results.comparisons), io.StringIO()
    measures = list(rows[0].means)
    tested = measures if results.comparisons else []
    headings = *values[0], "games", *measures, "rematches", *(f"p {each}" for each in tested)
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
