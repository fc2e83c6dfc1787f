"""What IPython itself makes of the results, in a terminal and in a notebook."""

from html import escape

import pytest
from optional import need

from tabletop_rules import analysis, freeze_tag
from tabletop_rules.simulation import Simulation, sweep

formatters = need("IPython.core.formatters", "dev")

START = freeze_tag.new_game(freeze_tag.Rules(pennies=1))
RUN = Simulation(freeze_tag.GAME, START)
RESULTS = {
    "report": (lambda: RUN.run(5), "Wins, with 95% intervals"),
    "sweep": (lambda: sweep(RUN, [RUN, RUN], 5), "5 games a row."),
    "comparison": (lambda: sweep(RUN, [RUN], 5)[0], "Nothing differed"),
    "odds": (lambda: analysis.odds(freeze_tag.GAME, START), "100.0000%"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_shows_as_its_table(name):
    make, words = RESULTS[name]
    result = make()
    shown, _ = formatters.DisplayFormatter().format(result)
    assert words in shown["text/plain"]
    assert shown["text/plain"] == str(result)
    assert escape(str(result)) in shown["text/html"]
