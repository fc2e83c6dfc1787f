"""What the game is made of: the board, the tokens, the options, and the values that hosts see."""
