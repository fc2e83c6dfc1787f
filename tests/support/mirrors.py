"""A front end in miniature. It follows a game from `to_dict` data alone, and knows no rule.

It never sees the options, and imports nothing: `follow` only copies what an effect says.
"""


def view_of(game, state):
    """What a front end would draw, from a state's save, prompt and outcome."""
    save, prompt, outcome = (
        value and game.to_dict(value) for value in (state, game.prompt(state), game.outcome(state))
    )
    in_turn = prompt if prompt and prompt["kind"] != "placement" else {}
    view = {"side": in_turn.get("side"), "winner": outcome and outcome["winner"]}
    if "frozen" in save:
        return view | {"frozen": set(save["frozen"])}
    return view | {
        "player": in_turn.get("player"),
        "race": save["race"],
        "turn": sum(save["turns"].values()),
        "tokens": save["tokens"],
        "pieces": {name: {"marks": {}} | piece for name, piece in save["pieces"].items()},
        "trees": save["trees"],
    }


def follow(view, effect):
    if "piece" in effect:
        follow_piece(view["pieces"][effect["piece"]], effect)
    match effect:
        case {"kind": "frozen", "penny": penny}:
            assert penny not in view["frozen"]
            view["frozen"].add(penny)
        case {"kind": "thawed", "penny": penny}:
            view["frozen"].remove(penny)
        case {"kind": "turn-started", "side": side}:
            view["side"] = side
        case {"kind": "turn-started", "team": team, "turn": turn, "player": player}:
            view.update(side=team, turn=turn, player=player)
        case {"kind": "won" | "tied"}:
            view.update(
                dict.fromkeys(view.keys() & {"side", "player"}), winner=effect.get("winner")
            )
        case {"kind": "placed" | "token-added", "token": token, "block": block}:
            assert block not in view["tokens"]
            view["tokens"][block] = token
        case {"kind": "token-removed", "token": token, "block": block}:
            assert view["tokens"].pop(block) == token
        case {"kind": "crashed", "into": into, "block": block}:
            assert view["pieces"][into]["block"] == block
        case {"kind": "stacked" | "stack-allowed", "team": team, "tree": tree}:
            assert view["trees"][team] != tree
            view["trees"][team] = tree
        case {"kind": "board-cleared", "race": race, "blocks": blocks}:
            view.update(race=race, turn=0, tokens={}, trees=dict.fromkeys(view["trees"], "bare"))
            for name, block in blocks.items():
                view["pieces"][name].update(
                    block=block, condition="clear", finger_locked=False, marks={}
                )


def follow_piece(piece, effect):
    assert piece["block"] == effect.get("block", effect.get("from", piece["block"]))
    match effect:
        case {"kind": "moved", "to": block}:
            assert block != piece["block"]
            piece.update(block=block, condition="clear")
        case {"kind": "caught", "token": token}:
            piece["condition"] = token
        case {"kind": "held", "token": cause, "spent": spent}:
            assert cause in (piece["condition"], effect["rule"])  # A house rule can hold any piece.
            assert not (spent and piece["condition"] == "clear")
            piece["condition"] = "clear" if spent else piece["condition"]
        case {"kind": "released", "token": token}:
            assert piece["condition"] == token
            piece["condition"] = "clear"
        case {"kind": "lock-changed", "locked": locked}:
            assert piece["finger_locked"] != locked
            piece["finger_locked"] = locked
        case {"kind": "crashed" | "wrecked"}:
            piece.update(block=None, condition="wrecked")
        case {"kind": "finished"}:
            piece["condition"] = "home"
        case {"kind": "marked", "count": count, "rule": rule}:
            assert piece["marks"].pop(rule, 0) != count
            piece["marks"] |= {rule: count} if count else {}
