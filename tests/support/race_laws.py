"""What must be true of every Black Ice transition."""

import attrs

from tabletop_rules import black_ice as bi

OTHER = {"red": "yellow", "yellow": "red", None: None}


def check_transition(before, after):
    pieces = after.pieces
    blocks = [piece.block for piece in pieces.values() if piece.block]
    if getattr(bi.prompt(after), "kind", None) != "choice":
        assert len(set(blocks)) == len(blocks), "no two pieces share a block"
    assert len(blocks) + sum(p.condition == "wrecked" for p in pieces.values()) == 6
    assert after.rules.turn_limit is None or after.turn <= after.rules.turn_limit
    if after.race == before.race:
        placed = int(bi.prompt(before).kind == "placement")
        assert before.tokens.items() <= after.tokens.items(), "tokens never move"
        assert len(after.tokens) == len(before.tokens) + placed
        for name, piece in before.pieces.items():
            if piece.condition in ("home", "wrecked"):
                assert (pieces[name].block, pieces[name].condition) == (
                    piece.block,
                    piece.condition,
                )


def mirrored_rules(rules):
    return attrs.evolve(rules, first_team=OTHER[rules.first_team])


def mirrored_block(state, block):
    return block and state.block_at("yellow", *state.seen_by("red", block))


def mirrored_text(state, text):
    """A fact or an event, with the teams swapped."""
    words = [OTHER.get(word, word) for word in text.split()]
    if words[-1][1:].isdigit() and words[-1][0] in bi.LANES:
        words[-1] = mirrored_block(state, words[-1])
    return " ".join(words)


def check_mirrored(state, mirror):
    for name, piece in state.pieces.items():
        twin = mirror.piece(mirrored_text(state, name))
        assert twin.block == mirrored_block(state, piece.block)
        assert (twin.condition, twin.stacked) == (piece.condition, piece.stacked)
        assert twin.finger_locked == piece.finger_locked
    assert mirror.tokens == {mirrored_block(state, b): token for b, token in state.tokens.items()}
    if outcome := bi.outcome(state):
        assert bi.outcome(mirror) == attrs.evolve(outcome, winner=OTHER[outcome.winner])
    else:
        prompt = bi.prompt(state)
        assert (bi.prompt(mirror).kind, bi.prompt(mirror).side) == (prompt.kind, OTHER[prompt.side])
