"""Front ends in miniature: each follows a game from its effects alone."""

from tabletop_rules import black_ice, freeze_tag


def view_of(state):
    """What a front end would draw, read from the state."""
    game = freeze_tag if isinstance(state, freeze_tag.State) else black_ice
    prompt, outcome = game.prompt(state), game.outcome(state)
    placing = prompt and prompt.kind == "placement"
    view = {
        "side": prompt.side if prompt and not placing else None,
        "winner": outcome and outcome.winner,
    }
    if game is freeze_tag:
        return view | {"frozen": set(state.frozen)}
    return view | {
        "race": state.race,
        "turn": state.turn,
        "tokens": state.tokens,
        "blocks": {name: piece.block for name, piece in state.pieces.items()},
        "conditions": {name: piece.condition for name, piece in state.pieces.items()},
        "marks": {name: dict(piece.marks) for name, piece in state.pieces.items()},
        "stacked": {name for name, piece in state.pieces.items() if piece.stacked},
    }


def follow(view, effect, rules):
    match effect:
        case freeze_tag.Frozen(penny):
            assert penny not in view["frozen"]
            view["frozen"].add(penny)
        case freeze_tag.Thawed(penny):
            view["frozen"].remove(penny)
        case freeze_tag.TurnStarted(side):
            view["side"] = side
        case freeze_tag.Won(winner) | black_ice.Won(winner):
            view.update(winner=winner, side=None)
        case black_ice.TurnStarted(team, turn):
            view.update(side=team, turn=turn)
        case black_ice.Tied():
            view["side"] = None
        case black_ice.Placed(_, token, block):
            view["tokens"][block] = token
        case black_ice.Moved(piece, from_block, to_block):
            assert view["blocks"][piece] == from_block != to_block
            view["blocks"][piece], view["conditions"][piece] = to_block, "clear"
        case black_ice.Caught(piece, token, block):
            assert view["blocks"][piece] == block
            assert type(rules) is not black_ice.Rules or view["tokens"][block] == token
            view["conditions"][piece] = token
        case black_ice.Held(piece, cause):
            token = view["conditions"][piece]
            assert cause in (token, effect.rule)  # A house rule can hold any piece.
            view["conditions"][piece] = "clear" if token in rules.distances else token
        case black_ice.Released(piece, token):
            assert view["conditions"][piece] == token
            view["conditions"][piece] = "clear"
        case black_ice.Crashed(piece, block, into):
            assert view["blocks"][piece] == view["blocks"][into] == block
            view["blocks"][piece], view["conditions"][piece] = None, "wrecked"
        case black_ice.Wrecked(piece, block):
            assert view["blocks"][piece] == block
            view["blocks"][piece], view["conditions"][piece] = None, "wrecked"
        case black_ice.Marked(piece, count, rule):
            assert view["marks"][piece].pop(rule, 0) != count
            view["marks"][piece] |= {rule: count} if count else {}
        case black_ice.TokenAdded(token, block):
            assert block not in view["tokens"]
            view["tokens"][block] = token
        case black_ice.TokenRemoved(token, block):
            assert view["tokens"].pop(block) == token
        case black_ice.Finished(piece, block):
            assert view["blocks"][piece] == block
            view["conditions"][piece] = "home"
        case black_ice.Stacked(piece):
            view["stacked"].add(piece)
        case black_ice.BoardCleared(race):
            view.update(view_of(black_ice.new_game(rules)), race=race, side=None, turn=0)
