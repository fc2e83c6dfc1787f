import runpy

import quickstart


def test_it_plays_both_games_to_a_winner_within_two_screens(capsys):
    runpy.run_path(quickstart.__file__, run_name="__main__")
    lines = capsys.readouterr().out.splitlines()
    tag, race = (line for line in lines if line.startswith("Winner: "))
    assert (tag, race) == ("Winner: nickel, by freezing every penny.", lines[-1])
    assert len(lines) <= 60
    assert max(map(len, lines)) <= 80
