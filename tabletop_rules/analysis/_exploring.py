"""Choosing what counts as one position, and whether a turn limit is far enough to leave out."""

from collections import defaultdict

from ._chain import Chain, Excess, Question, Search, too_many
from ._loops import is_closed, loops

# A turn limit is left out if the chance of reaching it is below this. Even if the game then went on
# for a million events, no figure would change by 1e-9.
_FAR = 1e-15
_SPECK = 1e-24  # A chance too small to be worth following.
# Play is followed toward the limit for _TURNS turns, and then while it has taken fewer steps than
# _STEPS times `max_states`, which is a few seconds' worth.
_TURNS, _STEPS = 1000, 100
_TOO_LONG = (
    "Play from here can last so long that the turn limit may matter, and the limit is too high to "
    "play out. Try it with no turn limit."
)


def explore(question: Question) -> tuple[Chain, bool]:
    """The smallest chain that gives the right answer, and whether it leaves a turn limit out."""
    key, turns_left = question.game.position_key, question.game.turns_left
    left = turns_left(question.start) if key and turns_left else None
    if key and turns_left and left is not None:
        search = Search(question, key, turns_left)
        if chain := search.run():
            # A predicate that looks ahead meets the limit sooner than play does.
            left -= search.watch.turns_ahead
            if question.within is not None and question.within <= left:
                return chain, False
            if (reached := _chance_of_lasting(chain, left, question)) < _FAR:
                return chain, reached > 0
            if left > question.max_states:
                raise too_many(Excess(_TOO_LONG))
        chain = Search(question, lambda state: (key(state), turns_left(state))).run()
    else:
        chain = Search(question, key).run()
    chain = chain or Search(question, None).run()
    assert chain
    return chain, False


def _chance_of_lasting(chain: Chain, turns: int, question: Question) -> float:
    """An upper bound on the chance that play is still going once `turns` more turns have begun."""
    if any(is_closed(loop, chain.targets) for loop in loops(chain.targets)):
        return 1  # However rarely play enters a closed loop, only the turn limit can end it there.
    floats = {each: tuple(map(float, each)) for each in {*chain.chances}}
    chances = [floats[each] for each in chain.chances]
    now, specks, steps = {0: 1.0}, 0.0, 0
    for turn in range(turns):
        if turn > _TURNS and steps > _STEPS * question.max_states:
            break
        later = defaultdict[int, float](float)
        while now:
            position, share = now.popitem()
            if share < _SPECK:
                specks += share
                continue
            steps += len(chances[position])
            events = chain.targets[position], chances[position], chain.new_turns[position]
            for target, chance, new_turn in zip(*events, strict=True):
                if chain.targets[target]:
                    into = later if new_turn else now
                    into[target] = into.get(target, 0) + share * chance
        if not (now := later):
            break
    return specks + sum(now.values())
