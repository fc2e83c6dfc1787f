from svg import marked, words

from tabletop_rules import freeze_tag


def test_coins_show_heads_and_tails():
    state = freeze_tag.apply(freeze_tag.new_game(), "penny 2 hit nickel")
    assert "".join(freeze_tag.render_text(state).splitlines()[3].split()) == "(N)(H)(T)(H)"
    coins = marked(freeze_tag.render_svg(state), "data-coin")
    assert list(coins) == ["nickel", "penny 1", "penny 2", "penny 3"]
    assert ["tails" in words(coin) for coin in coins.values()] == [False, False, True, False]
    assert ["may be flicked" in words(coin) for coin in coins.values()] == [
        False,
        True,
        False,
        True,
    ]
