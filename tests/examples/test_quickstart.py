from random import Random

import quickstart


def test_it_plays_both_games_to_a_winner(capsys):
    quickstart.play_freeze_tag()
    assert capsys.readouterr().out.endswith("Winner: nickel, by freezing every penny.\n")
    quickstart.play_black_ice(Random(1))
    narration = capsys.readouterr().out
    assert "The teams place 74 tokens." in narration
    assert narration.splitlines()[-1].startswith("Winner: ")
