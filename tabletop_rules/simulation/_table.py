"""A sweep's results as a table, with a row for each run."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .._tools.reports import describe_models
from ..core._sentences import visible
from ._compare import Comparison, Difference, figure, means_of, verdict
from ._report import REMATCHES, Report


class Row(NamedTuple):
    values: Mapping[str, str]
    report: Report
    means: Mapping[str, float]
    tests: Mapping[str, Difference]  # The first row has none.


def rows_of(
    values: Sequence[Mapping[str, str]], first: Report, comparisons: Sequence[Comparison]
) -> list[Row]:
    reports = [first, *(each.second for each in comparisons)]
    tests = [{}, *({d.measure: d for d in each.differences} for each in comparisons)]
    return list(map(Row, values, reports, means_of(reports), tests))


def as_text(
    values: Sequence[Mapping[str, str]], first: Report, comparisons: Sequence[Comparison]
) -> str:
    """`values` has a mapping for each row, in order, from each swept name to the row's value."""
    rows = rows_of(values, first, comparisons)
    columns = [["", name, *(visible(row.values[name]) for row in rows)] for name in values[0]]
    for measure in rows[0].means:
        marked = [measure in row.tests and row.tests[measure].beyond_noise for row in rows]
        figures = (format(row.means[measure], figure(measure)) for row in rows)
        cells = (text + " *"[mark] for text, mark in zip(figures, marked, strict=True))
        columns.append([*(f"{word} " for word in measure.split(maxsplit=1)), *cells])
    lines = [f"{first.games:,} games a row. Each row is compared with the first."]
    lines.append(describe_models(first.models))
    if any(row.report.models != first.models for row in rows):
        lines.append("The other rows change that as they show.")
    lines += ["", *_aligned(columns), ""]
    if any(row.report.rematches for row in rows):
        lines.append(f"{REMATCHES}, by row: {', '.join(f'{r.report.rematches:,}' for r in rows)}.")
    if any(each.beyond_noise for each in comparisons):
        return "\n".join([*lines, "* differs from the first row beyond noise."])
    return "\n".join([*lines, verdict(comparisons)])


def _aligned(columns: Sequence[Sequence[str]]) -> Iterator[str]:
    padded = ([cell.rjust(max(map(len, column))) for cell in column] for column in columns)
    return ("  ".join(cells).rstrip() for cells in zip(*padded, strict=True))
