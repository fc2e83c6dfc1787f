"""A sweep's results, a row for each run: as text, or as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..._tools.reports import describe_models
from ...core._sentences import visible
from ...simulation import Difference, Report
from ...simulation._compare import figure, means_of, verdict
from ...simulation._report import REMATCHES
from ...simulation._sweep import SoFar

_FORMULA = re.compile(r"[-+=@](?![0-9.]+$)")


class _Row(NamedTuple):
    values: Mapping[str, str]
    report: Report
    means: Mapping[str, float]
    tests: Mapping[str, Difference]  # The first row has none.


def _rows(values: Sequence[Mapping[str, str]], results: SoFar) -> list[_Row]:
    reports = [results.first, *(each.second for each in results.comparisons)]
    tests = [{}, *({d.measure: d for d in each.differences} for each in results.comparisons)]
    return list(map(_Row, values, reports, means_of(reports), tests))


def as_text(values: Sequence[Mapping[str, str]], results: SoFar) -> str:
    """`values` has a mapping for each row, in order, from each swept name to the row's value."""
    rows = _rows(values, results)
    columns = [["", name, *(visible(row.values[name]) for row in rows)] for name in values[0]]
    for measure in rows[0].means:
        marked = [measure in row.tests and row.tests[measure].beyond_noise for row in rows]
        figures = (format(row.means[measure], figure(measure)) for row in rows)
        cells = (text + " *"[mark] for text, mark in zip(figures, marked, strict=True))
        columns.append([*(f"{word} " for word in measure.split(maxsplit=1)), *cells])
    lines = [f"{results.first.games:,} games a row. The first row is the run without --versus."]
    lines.append(describe_models(results.first.models))
    if any(row.report.models != results.first.models for row in rows):
        lines.append("The other rows change that as they show.")
    lines += ["", *_aligned(columns), ""]
    if any(row.report.rematches for row in rows):
        lines.append(f"{REMATCHES}, by row: {', '.join(f'{r.report.rematches:,}' for r in rows)}.")
    if any(each.beyond_noise for each in results.comparisons):
        return "\n".join([*lines, "* differs from the first row beyond noise."])
    return "\n".join([*lines, verdict(results.comparisons)])


def _aligned(columns: Sequence[Sequence[str]]) -> Iterator[str]:
    padded = ([cell.rjust(max(map(len, column))) for cell in column] for column in columns)
    return ("  ".join(cells).rstrip() for cells in zip(*padded, strict=True))


def as_csv(values: Sequence[Mapping[str, str]], results: SoFar) -> str:
    rows, text = _rows(values, results), io.StringIO()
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
