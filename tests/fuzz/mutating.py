"""Change whole words and numbers too, since most changes to bytes only break the syntax."""

import random


def word_mutator(token, odd_values):
    """Return a mutator for atheris, which swaps one match of `token` for another or for an odd value."""
    import atheris

    def mutate(data, max_size, seed):
        dice, tokens = random.Random(seed), token.findall(data)
        if not tokens or dice.random() < 0.3:
            return atheris.Mutate(data, max_size)
        at = dice.randrange(len(tokens))
        tokens[at] = dice.choice(dice.choice([odd_values, tokens]))
        return b"".join(tokens)[:max_size]

    return mutate
