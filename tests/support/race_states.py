"""Black Ice positions that several test files start from."""

from tabletop_rules import black_ice as bi

HOME = ["red small home", "red medium home", "red large home"]
TROLL = ["troll at a3", "red small at a3"]
PLAIN = (1, 2, 3, 4, 5, 6)

RACING = bi.new_game(given="empty board")
ON_ROADKILL = bi.apply(bi.new_game(given=["roadkill at f42", "turn yellow"]), "rolled 1,1,1")
AT_TREE = bi.new_game(given=HOME)
TIED = bi.apply(bi.new_game(bi.Rules(turn_limit=1), given="empty board"), "rolled 1,1,1")
WON = bi.new_game(bi.Rules(small_piece="free"), given=[*HOME, "red medium stacked"])

EACH_PHASE = {
    "placing": bi.new_game(),
    "troll-flip": bi.new_game(given=TROLL),
    "roll": bi.new_game(
        given=["red small wrecked", "red medium home", "toll at c3", "red large at c3"]
    ),
    "lane-roll": ON_ROADKILL,
    "tree-flip": AT_TREE,
    "tree-roll": bi.apply(AT_TREE, "flipped no"),
    "tie": TIED,
    "over": WON,
}
